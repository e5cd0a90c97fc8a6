"""The lessons' widgets: a few controls, and what a function draws for their values."""

import html
from collections.abc import Callable
from typing import Any

import ipywidgets
from matplotlib.figure import Figure
from PIL.Image import Image

from t2s_lab.errors import InputError
from t2s_lab.geometry.render import BACKGROUND
from t2s_lab.geometry.sheet import contact_sheet, png_bytes
from t2s_lab.geometry.surface import Surface
from t2s_lab.geometry.viewer import Viewer, link_cameras, widget_bundle
from t2s_lab.widgets.pictures import as_image, stacked, written

HEIGHT = 300
STYLE = (
    f".t2s-explorer .k3d-plot {{ background: rgb{BACKGROUND}; border-radius: 8px; overflow: hidden; cursor: grab; }}"
    """
.t2s-explorer {
  gap: 8px; max-width: 1100px; padding: 12px; border: 1px solid var(--jp-border-color2, #ddd); border-radius: 10px;
}
.t2s-explorer .jupyter-widgets { margin: 0; }
.t2s-explorer .t2s-controls { flex-wrap: wrap; gap: 6px 20px; }
.t2s-explorer .widget-readout { min-width: 44px; margin-left: 6px; text-align: left; }
.t2s-explorer .widget-checkbox { width: auto; }
.t2s-explorer .t2s-note, .t2s-explorer .t2s-error { line-height: 1.5; white-space: pre-line; }
.t2s-explorer .t2s-error { padding-left: 0.8em; border-left: 4px solid var(--jp-error-color1, #d32f2f); }
.t2s-explorer .t2s-views { gap: 8px; }
.t2s-explorer .t2s-views > * { flex: 1 1 0; min-width: 0; }
.t2s-explorer .t2s-views .widget-label { height: auto; padding-top: 4px; line-height: 1.4; white-space: normal;
  justify-content: center; text-align: center; }
.t2s-explorer .widget-image { align-self: flex-start; max-width: 100%; height: auto; border-radius: 6px; }
.t2s-explorer.t2s-drawing { cursor: progress; }
.t2s-drawing :is(.t2s-views, .widget-image) { opacity: 0.45; transition: opacity 0.2s 0.4s; }
"""
)


class Explorer:
    """Calls `draw` with the controls' values, at first and whenever one changes.

    `draw` returns any of these, or a tuple of them: a figure or a picture, some text, and a dict from labels to
    surfaces, which stand side by side in 3D views that turn together. A control is a widget, or one of the short
    forms that `ipywidgets.interact` takes, such as a list of choices.
    """

    def __init__(self, draw: Callable[..., Any], /, **controls: Any) -> None:
        self.draw, self.controls = draw, {name: make_control(name, given) for name, given in controls.items()}
        self.views: list[tuple[ipywidgets.Label, Viewer]] = []
        self.surfaces: dict[str, Surface] = {}
        self.images: list[Image] = []
        self.text = ""
        self.row, self.note, self.image = (
            ipywidgets.HBox().add_class("t2s-views"),
            ipywidgets.HTML(),
            ipywidgets.Image(),
        )
        style = ipywidgets.HTML(f"<style>{STYLE}</style>", layout={"display": "none"})
        panel = ipywidgets.HBox(list(self.controls.values())).add_class("t2s-controls")
        self.widget = ipywidgets.VBox([style, panel, self.note, self.row, self.image]).add_class("t2s-explorer")
        self.redraw()
        for control in self.controls.values():
            control.observe(self.respond, "value")

    def respond(self, _: Any) -> None:
        """A notebook would swallow an error in a callback, so it is shown here."""
        self.widget.add_class("t2s-drawing")
        try:
            self.redraw()
        except Exception as error:
            self.say(f"{type(error).__name__}: {error}", "t2s-error")
        finally:
            self.widget.remove_class("t2s-drawing")

    def redraw(self) -> None:
        drawn = self.draw(**{name: control.value for name, control in self.controls.items()})
        parts = drawn if type(drawn) is tuple else (drawn,)
        self.say("\n".join(part for part in parts if isinstance(part, str)), "t2s-note")
        self.images = [as_image(part) for part in parts if isinstance(part, Figure | Image)]
        self.image.layout.display = None if self.images else "none"
        if self.images:
            self.image.value = png_bytes(stacked(self.images))
        self.show(next((part for part in parts if isinstance(part, dict)), {}))

    def say(self, text: str, kind: str) -> None:
        self.text, self.note.value = text, f'<div class="{kind}">{html.escape(text)}</div>'
        self.note.layout.display = None if text else "none"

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
            self.row.children += (ipywidgets.VBox([viewer.plot, label]),)
        for number, column in enumerate(self.row.children):
            column.layout.visibility = None if number < len(surfaces) else "hidden"
        self.row.layout.display = None if self.views else "none"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        sheets = [contact_sheet(self.surfaces.values(), self.surfaces, size=220)] if self.surfaces else []
        width = max([640, *(picture.width for picture in sheets + self.images)])
        notes = [written(self.text, width)] if self.text else []
        return widget_bundle(
            self.widget, stacked(notes + sheets + self.images), f"Explorer({', '.join(self.controls)})"
        )


def make_control(name: str, given: Any) -> ipywidgets.ValueWidget:
    """Sliders and text boxes report when they are let go, so that slow drawings do not queue up."""
    control = given if isinstance(given, ipywidgets.ValueWidget) else ipywidgets.interactive.widget_from_abbrev(given)
    if control is None:
        raise InputError(f"cannot make a control for {name} from {given!r}: give a widget, a list, a range or a text")
    control.description = control.description or name.replace("_", " ")
    control.style.description_width = "initial"
    if control.has_trait("continuous_update"):
        control.continuous_update = False
    if isinstance(control, ipywidgets.Text):
        control.layout.width, control.placeholder = "100%", "type, and press Enter"
    return control
