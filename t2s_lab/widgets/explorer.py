"""The lessons' widgets: a few controls, and what a function draws for their values."""

import html
import warnings
from collections.abc import Callable
from typing import Any

import ipywidgets
from matplotlib import pyplot
from matplotlib.figure import Figure
from PIL.Image import Image

from t2s_lab.errors import InputError, UnfamiliarTextWarning
from t2s_lab.geometry.render import BACKGROUND
from t2s_lab.geometry.sheet import contact_sheet, png_bytes
from t2s_lab.geometry.surface import Surface
from t2s_lab.geometry.viewer import Viewer, link_cameras
from t2s_lab.widgets.explorer_controls import describe_control, make_control, read_control
from t2s_lab.widgets.frame import Frame
from t2s_lab.widgets.messages import error_message
from t2s_lab.widgets.pictures import Picture, as_image, stacked, written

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
.t2s-explorer .t2s-note, .t2s-explorer .t2s-error { line-height: 1.5; white-space: pre-line; overflow-wrap: anywhere; }
.t2s-explorer .t2s-error { padding-left: 0.8em; border-left: 4px solid var(--jp-error-color1, #d32f2f); }
.t2s-explorer .t2s-views { gap: 8px; }
.t2s-explorer .t2s-views > * { flex: 1 1 0; min-width: 0; }
.t2s-explorer .t2s-label { padding-top: 4px; line-height: 1.4; text-align: center; overflow-wrap: anywhere; }
.t2s-explorer .widget-image { align-self: flex-start; max-width: 100%; height: auto; border-radius: 6px; }
.t2s-explorer.t2s-drawing { cursor: progress; }
.t2s-explorer:is(.t2s-drawing, :has(.t2s-error)) :is(.t2s-views, .widget-image) {
  opacity: 0.45; transition: opacity 0.2s 0.4s;
}
"""
)


class Explorer:
    """Calls `draw` with the controls' values, at first and whenever one changes.

    `draw` returns any of these, or a tuple of them: a figure or a picture, some text, and a dict from labels to
    surfaces, which stand side by side in 3D views that turn together. A control is a widget, or one of the short
    forms that `ipywidgets.interact` takes, such as a list of choices.
    """

    def __init__(self, draw: Callable[..., Any], /, **controls: Any) -> None:
        self.draw = draw
        self.controls = {name: make_control(name, given, self.respond) for name, given in controls.items()}
        self.values: dict[str, Any] | None = None  # those that were last drawn
        self.views: list[tuple[ipywidgets.HTML, Viewer]] = []
        self.surfaces: dict[str, Surface] = {}
        self.images: list[Image] = []
        self.text = ""
        self.row = ipywidgets.HBox().add_class("t2s-views")
        self.note, self.image = ipywidgets.HTML(), ipywidgets.Image()
        style = ipywidgets.HTML(f"<style>{STYLE}</style>", layout={"display": "none"})
        panel = ipywidgets.HBox(list(self.controls.values())).add_class("t2s-controls")
        self.widget = ipywidgets.VBox([style, panel, self.note, self.row, self.image]).add_class("t2s-explorer")
        self.frame = Frame(self.widget, self.still)
        self.redraw()

    def respond(self) -> None:
        """A notebook would swallow an error in a callback, so it is shown here, over the last drawing dimmed."""
        self.widget.add_class("t2s-drawing")
        open_figures = set(pyplot.get_fignums())
        try:
            if self.redraw():
                self.frame.update_still()
        except Exception as error:
            self.values = None
            self.say(error_message(error), "t2s-error")
            for number in set(pyplot.get_fignums()) - open_figures:
                pyplot.close(number)  # or the next cell to run would show it
        finally:
            self.widget.remove_class("t2s-drawing")

    def redraw(self) -> bool:
        """False if there was nothing new to draw, as when one control has changed another."""
        values = {name: read_control(control) for name, control in self.controls.items()}
        if values == self.values:
            return False
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UnfamiliarTextWarning)
            drawn = self.draw(**values)
        parts = [part for part in (drawn if type(drawn) is tuple else (drawn,)) if part is not None]
        for part in parts:
            if not isinstance(part, str | dict | Figure | Image | Picture):
                raise InputError(f"cannot show a {type(part).__name__}: return text, pictures or a dict of surfaces")

        cautions = dict.fromkeys(str(each.message) for each in caught if each.category is UnfamiliarTextWarning)
        self.text = "\n".join([*(part for part in parts if isinstance(part, str)), *cautions])
        self.say(self.text, "t2s-note")
        self.images = [as_image(part) for part in parts if isinstance(part, Figure | Image | Picture)]
        self.image.layout.display = None if self.images else "none"
        if self.images:
            self.image.value = png_bytes(stacked(self.images))
        self.show({label: each for part in parts if isinstance(part, dict) for label, each in part.items()})
        self.values = values
        return True

    def say(self, text: str, kind: str) -> None:
        self.note.value = f'<div class="{kind}">{html.escape(text)}</div>'
        self.note.layout.display = None if text else "none"

    def show(self, surfaces: dict[str, Surface]) -> None:
        """Views are kept and filled again, which keeps their cameras."""
        self.surfaces = surfaces
        for (_, viewer), surface in zip(self.views, surfaces.values()):
            viewer.show(surface)
        for surface in list(surfaces.values())[len(self.views) :]:
            label, viewer = ipywidgets.HTML(), Viewer(surface, HEIGHT)  # a `Label` would take $...$ for a formula
            link_cameras(viewer, "t2s-explorer")
            self.views.append((label, viewer))
            self.row.children += (ipywidgets.VBox([viewer.plot, label]),)
        for (label, _), text in zip(self.views, surfaces):
            label.value = f'<div class="t2s-label">{html.escape(text)}</div>'
        for number, column in enumerate(self.row.children):
            column.layout.visibility = None if number < len(surfaces) else "hidden"
        self.row.layout.display = None if self.views else "none"

    def still(self) -> tuple[Image, str]:
        """The controls' values, and what was drawn for them."""
        sheets = [contact_sheet(self.surfaces.values(), self.surfaces, size=220)] if self.surfaces else []
        width = max([640, *(picture.width for picture in sheets + self.images)])
        settings = "; ".join(map(describe_control, self.controls.values()))
        notes = written(f"{settings}\n{self.text}", width)
        return stacked([notes, *sheets, *self.images]), f"Explorer({', '.join(self.controls)})"

    def _ipython_display_(self) -> None:
        self.frame.show()
