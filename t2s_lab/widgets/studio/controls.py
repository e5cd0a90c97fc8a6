"""The studio's boxes, buttons and sliders, and where each one sits."""

import html

from ipywidgets import HTML, BoundedIntText, Box, Button, Checkbox, FloatSlider, Label, Text, Widget

from t2s_lab.widgets.messages import error_message
from t2s_lab.widgets.studio.history import History
from t2s_lab.widgets.studio.style import STYLE
from t2s_lab.widgets.studio.worker import Phase

SEEDS = 1_000_000


def group(name: str, *children: Widget) -> Box:
    return Box(children).add_class(f"t2s-{name}")


class Controls:
    def __init__(self) -> None:
        self.text = Text(placeholder="Describe a chair or a table").add_class("t2s-text")
        self.pin = Button(icon="thumb-tack", button_style="primary", tooltip="Keep this shape, and edit its sentence")
        self.unpin = Button(description="Unpin", tooltip="Make a new shape from the sentence").add_class("t2s-unpin")
        self.undo, self.redo = Button(icon="undo", tooltip="Undo"), Button(icon="repeat", tooltip="Redo")
        self.blend = FloatSlider(1, min=0, max=1, step=0.05, description="Before", readout=False).add_class("t2s-blend")
        self.moved = Checkbox(description="Show what moved", indent=False)
        self.more = Button(description="More", tooltip="Show the next seeds")
        self.seed = BoundedIntText(min=0, max=SEEDS - 1, description="Seed")
        self.diversity = FloatSlider(1, min=0, max=2, step=0.1, description="Diversity", readout_format=".1f")
        self.message, self.spinner = HTML().add_class("t2s-message"), HTML().add_class("t2s-spinner")
        self.page = group("studio")
        self.pin.on_click(lambda _: self.text.send({"do": "focus"}))  # ipywidgets 7 has no `focus`

    def report_on_release(self) -> None:
        """Wait for Enter, or for a slider to be let go, where changes would otherwise queue up."""
        for control in self.text, self.blend, self.diversity:
            control.continuous_update = False
        self.text.placeholder += ", and press Enter"

    def arrange(self, before: Widget, after: Widget, variations: Widget, downloads: Widget) -> None:
        key = HTML('<span class="t2s-moved">moved</span><span class="t2s-recolored">recoloured</span>')
        self.page.children = [
            HTML(f"<style>{STYLE}</style>").add_class("t2s-style"),
            group("top", self.text, self.pin, self.unpin, self.undo, self.redo),
            self.message,  # under the box, where no length of text can push it out of sight
            group("panes", before, after, self.spinner),
            group("compare", self.blend, Label("After"), key.add_class("t2s-key"), self.moved),
            group("explore", variations, self.more, group("dials", self.seed, self.diversity)),
            downloads.add_class("t2s-downloads"),
        ]

    def show(self, history: History) -> None:
        recipe = history.present
        pinned = recipe.before is not None
        self.text.value, self.seed.value = recipe.text, recipe.seed
        self.diversity.value, self.blend.value = recipe.diversity, recipe.blend
        self.undo.disabled, self.redo.disabled = not history.past, not history.future
        self.pin.description = "Pin this edit" if pinned else "Pin and edit"
        self.pin.disabled = recipe.before is not None and (recipe.text == recipe.before.caption or recipe.blend == 0)
        self.diversity.disabled = pinned  # an edit takes its variety from the pinned shape
        (self.page.add_class if pinned else self.page.remove_class)("t2s-pinned")

    def show_phase(self, phase: Phase) -> None:
        self.spinner.value = f'<span role="status" class="t2s-{phase}" aria-label="{phase}"></span>'

    def say(self, message: str, kind: str = "hint") -> None:
        self.message.value = f'<span class="t2s-{kind}">{html.escape(message)}</span>'

    def show_error(self, error: Exception) -> None:
        self.say(error_message(error), "error")
