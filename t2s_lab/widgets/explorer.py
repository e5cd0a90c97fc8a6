"""The lessons' widgets: a few controls, and what a function draws for their values."""

import html
from collections.abc import Callable
from typing import Any

import ipywidgets
from matplotlib.figure import Figure
from PIL.Image import Image

from t2s_lab.geometry.sheet import contact_sheet, png_bytes
from t2s_lab.geometry.surface import Surface
from t2s_lab.widgets.pictures import as_image, stacked
from t2s_lab.widgets.viewer import Viewer, link_cameras, widget_bundle

HEIGHT = 300


class Explorer:
    """Calls `draw` with the controls' values, at first and whenever one changes.

    `draw` returns any of these, or a tuple of them: a figure or a picture, a line of text, and a dict from labels to
    surfaces, which stand side by side in 3D views that turn together. A control is a widget, or one of the short
    forms that `ipywidgets.interact` takes, such as a list of choices.
    """

    def __init__(self, draw: Callable[..., Any], /, **controls: Any) -> None:
        self.draw, self.controls = draw, {name: make_control(name, given) for name, given in controls.items()}
        self.views: list[tuple[ipywidgets.Label, Viewer]] = []
        self.surfaces: dict[str, Surface] = {}
        self.images: list[Image] = []
        self.row, self.note = ipywidgets.HBox(), ipywidgets.HTML()
        self.image = ipywidgets.Image(layout={"max_width": "100%", "align_self": "flex-start"})
        panel = ipywidgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        self.widget = ipywidgets.VBox([panel, self.note, self.row, self.image]).add_class("t2s-explorer")
        self.redraw()
        for control in self.controls.values():
            control.observe(self.respond, "value")

    def respond(self, _: Any) -> None:
        """A notebook would swallow an error in a callback, so it is shown here."""
        self.widget.layout.cursor = "progress"
        try:
            self.redraw()
        except Exception as error:
            self.say(f"{type(error).__name__}: {error}", "t2s-error")
        finally:
            self.widget.layout.cursor = None

    def redraw(self) -> None:
        drawn = self.draw(**{name: control.value for name, control in self.controls.items()})
        parts = drawn if type(drawn) is tuple else (drawn,)
        self.say(" ".join(part for part in parts if isinstance(part, str)), "t2s-note")
        self.images = [as_image(part) for part in parts if isinstance(part, Figure | Image)]
        self.image.layout.display = None if self.images else "none"
        if self.images:
            self.image.value = png_bytes(stacked(self.images))
        self.show(next((part for part in parts if isinstance(part, dict)), {}))

    def say(self, text: str, kind: str) -> None:
        self.note.value = f'<div class="{kind}" style="line-height:1.5">{html.escape(text)}</div>'

    def show(self, surfaces: dict[str, Surface]) -> None:
        """Views are kept and filled again, which keeps their cameras."""
        self.surfaces = surfaces
        for (label, viewer), (text, surface) in zip(self.views, surfaces.items()):
            label.value = text
            viewer.show(surface)
        for text, surface in list(surfaces.items())[len(self.views) :]:
            label, viewer = ipywidgets.Label(text), Viewer(surface, HEIGHT)
            link_cameras(viewer, "t2s-explorer")
            self.views.append((label, viewer))
            self.row.children += (ipywidgets.VBox([label, viewer.plot], layout={"flex": "1 1 0", "min_width": "0"}),)
        for number, column in enumerate(self.row.children):
            column.layout.visibility = None if number < len(surfaces) else "hidden"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        sheets = [contact_sheet(self.surfaces.values(), self.surfaces, size=220)] if self.surfaces else []
        return widget_bundle(self.widget, stacked(sheets + self.images), f"Explorer({', '.join(self.controls)})")


def make_control(name: str, given: Any) -> ipywidgets.ValueWidget:
    """Sliders and text boxes report when they are let go, so that slow drawings do not queue up."""
    control = given if isinstance(given, ipywidgets.ValueWidget) else ipywidgets.interactive.widget_from_abbrev(given)
    control.description = control.description or name.replace("_", " ")
    control.style.description_width = "initial"
    if control.has_trait("continuous_update"):
        control.continuous_update = False
    if isinstance(control, ipywidgets.Text):
        control.layout.width = "95%"
    return control
