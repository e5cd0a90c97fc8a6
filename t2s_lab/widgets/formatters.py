"""Tells IPython how to show a surface or a shape, so that neither has to know of widgets."""

import sys
from typing import Any

SHOWN_IN_3D = [("t2s_lab.geometry.surface", "Surface"), ("t2s_lab.shape", "Shape")]  # by name, to import nothing yet


def register_formatters() -> None:
    if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        for module, name in SHOWN_IN_3D:
            shell.display_formatter.ipython_display_formatter.for_type_by_name(module, name, show_in_3d)


def show_in_3d(thing: Any) -> None:
    """Show a `Surface`, or anything that has a `surface()`."""
    from t2s_lab.geometry.render import render  # these take a second to import
    from t2s_lab.geometry.viewer import Viewer
    from t2s_lab.widgets.frame import Frame

    surface = thing.surface() if hasattr(thing, "surface") else thing
    Frame(Viewer(surface).plot, lambda: (render(surface), repr(thing))).show()
