"""The studio itself. Each control changes a recipe, and a worker draws the newest recipe in the background."""

import sys
from numbers import Integral, Real
from typing import Any, cast

from PIL.Image import Image

from t2s_lab.geometry.grid import DATA_RESOLUTION, check_resolution
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.model import Model, check_number
from t2s_lab.shape import RESOLUTION, Shape
from t2s_lab.widgets import lifetime
from t2s_lab.widgets.frame import Frame
from t2s_lab.widgets.studio.controls import SEEDS, Controls
from t2s_lab.widgets.studio.downloads import Downloads
from t2s_lab.widgets.studio.history import History
from t2s_lab.widgets.studio.paint import Picture
from t2s_lab.widgets.studio.pane import HEIGHT, Pane
from t2s_lab.widgets.studio.recipe import Maker, Recipe
from t2s_lab.widgets.studio.variations import Variations, page_of
from t2s_lab.widgets.studio.words import bare_words
from t2s_lab.widgets.studio.worker import InlineWorker, Job, Worker
from t2s_lab.zoo.loading import load

LULL = 0.4  # seconds without a key before the slow work starts, as a key has to wait for the step in hand


def studio(
    text: str | Shape = "a red wooden chair with four legs",
    model: Model | None = None,
    *,
    seed: int = 0,
    diversity: float = 1.0,
    resolution: int = RESOLUTION,
    debounce: float = 0.08,
) -> "Studio":
    """An app for a notebook: type a sentence, pin its shape, and edit the shape by editing the sentence.

    Args:
        text: the sentence to start from, or a shape, which starts pinned.
        model: by default the shape's own, or else the shipped one.
        resolution: of the finished mesh and of downloads. A draft of at most 64 comes first.
        debounce: the seconds to wait for another key before drawing.
    """
    check_number("seed", seed, Integral, 0, SEEDS - 1)
    check_number("diversity", diversity, Real, 0, 2)
    check_number("debounce", debounce, Real, 0, 10)
    if isinstance(text, Shape):
        model, recipe = model or cast(Model, text.model), Recipe(text.caption, int(seed), diversity, before=text)
    else:
        model, recipe = model or load(), Recipe(text, int(seed), diversity)
    return Studio(Maker(model), recipe, check_resolution(resolution), debounce)


class Studio:
    """Made by `studio`. End a cell with it to show it, and read `shape` to take the result back into code."""

    def __init__(self, maker: Maker, recipe: Recipe, resolution: int, debounce: float) -> None:
        self.maker, self.history, self.debounce = maker, History(recipe), debounce
        self.drawn, self.word = maker.make(recipe), ""
        self.captioned = self.drawn  # what a pin or a word takes: see `Maker.captioned`
        self.pictured: list[Shape] = []  # the shapes in the still picture
        self.controls = controls = Controls()
        in_colab = "google.colab" in sys.modules
        self.worker = (InlineWorker if in_colab else Worker)(controls.show_phase, controls.show_error)
        if in_colab:
            controls.report_on_release()

        draft = min(resolution, DATA_RESOLUTION)
        self.left, self.right = (Pane(title, draft, resolution, self.paint_word) for title in ("Before", "After"))
        self.variations = Variations(maker, draft, lambda seed: self.change(seed=seed))
        self.downloads = Downloads(lambda: self.shape, resolution, controls.show_error)
        controls.arrange(self.left.box, self.right.box, self.variations.row, self.downloads)
        self.frame = Frame(controls.page, self.still)

        controls.text.observe(lambda event: self.change("typing", text=event.new), "value")
        controls.seed.observe(lambda event: self.change(seed=event.new), "value")
        controls.diversity.observe(lambda event: self.change("diversity", diversity=event.new), "value")
        controls.blend.observe(lambda event: self.change("blend", blend=event.new), "value")
        controls.moved.observe(lambda event: self.paint_word("" if event.new else self.word), "value")
        controls.more.on_click(lambda _: self.change(seed=page_of(self.recipe.seed).stop % SEEDS))
        controls.pin.on_click(lambda _: self.pin())
        controls.unpin.on_click(lambda _: self.unpin())
        controls.undo.on_click(lambda _: self.undo())
        controls.redo.on_click(lambda _: self.redo())
        self.refresh()

    @property
    def recipe(self) -> Recipe:
        return self.history.present

    @property
    def text(self) -> str:
        """The sentence. Setting it is the same as typing it."""
        return self.recipe.text

    @text.setter
    def text(self, text: str) -> None:
        self.controls.text.value = text

    @property
    def shape(self) -> Shape:
        """The shape on the right. It waits until the latest change has been drawn."""
        self.worker.wait_for("polishing", "idle")
        return self.drawn

    def wait(self) -> None:
        """Wait for the fine meshes and the variations too."""
        self.worker.wait_for("idle")

    def pin(self) -> None:
        """Keep the shape as "before", so that the sentence edits it."""
        self.worker.wait_for("polishing", "idle")
        if self.recipe.blend > 0:  # at 0 it is "before" already
            self.change(before=self.captioned, text=self.captioned.caption)

    def unpin(self) -> None:
        self.change(before=None)

    def undo(self) -> None:
        self.history.undo()
        self.refresh()

    def redo(self) -> None:
        self.history.redo()
        self.refresh()

    def close(self) -> None:
        """Stop the worker, and free the widgets and their two WebGL contexts."""
        self.worker.close()
        lifetime.close(self.frame.widget)

    def change(self, gesture: str = "", **fields: Any) -> None:
        if self.recipe._replace(**fields) != self.recipe:  # they are equal when a control has just followed the recipe
            self.history.record(self.recipe._replace(**{"blend": 1.0, **fields}), gesture)
            self.refresh(self.debounce if gesture == "typing" else 0)

    def paint_word(self, word: str) -> None:
        self.word = word
        if word:
            self.controls.moved.value = False
        self.refresh()

    def refresh(self, delay: float = 0) -> None:
        recipe = self.recipe
        old_text = recipe.before.caption if recipe.before else recipe.text
        if self.word not in bare_words(f"{old_text} {recipe.text}"):
            self.word = ""
        self.controls.show(self.history)
        self.left.write(old_text, recipe.text, self.word)
        self.right.write(recipe.text, old_text, self.word)
        self.worker.submit(self.draw(recipe, self.word, self.controls.moved.value), delay)

    def draw(self, recipe: Recipe, word: str, moved: bool) -> Job:
        """The most wanted first: at each `yield`, a newer change drops all that is left."""
        objection, unused = self.maker.model.understanding(recipe.text)
        if objection and not recipe.before:
            self.controls.say(f"This {objection}. The last shape stays.", "warning")
            return
        if unused and recipe == self.recipe:
            self.right.write(recipe.text, recipe.before.caption if recipe.before else recipe.text, word, unused)
        shape, captioned, before = self.maker(recipe), self.maker.captioned(recipe), recipe.before
        if word in bare_words(captioned.caption):
            pictures = {self.right: Picture(captioned, word)}
        else:
            pictures = {self.right: Picture(shape, "", before if moved else None)}
        self.right.sketch(pictures[self.right])
        self.drawn, self.captioned = shape, captioned
        self.variations.show(recipe)
        self.controls.say(*self.advice(recipe, word))
        yield 0
        if before:
            pictures[self.left] = Picture(before, word, shape if moved else None)
            self.left.sketch(pictures[self.left])
        yield LULL
        for pane, picture in pictures.items():
            pane.finish(picture)
            yield 0
        yield from self.variations.draw(recipe)
        if self.on_show() != self.pictured:
            self.frame.update_still()

    def advice(self, recipe: Recipe, word: str) -> tuple[str, str]:
        if objection := self.maker.model.understanding(recipe.text).objection:
            return f"This {objection}, so the edit may not match it.", "warning"
        if unused := self.maker.model.unused_words(recipe.text):
            return f"The model could not use “{'” or “'.join(unused)}”.", "warning"
        if not len(self.right.viewer.mesh.vertices):
            return "This shape came out empty. Try another seed, or less diversity.", "warning"
        if word:
            return f"The brighter a part, the more it attends to “{word}”. Click the word again for colours.", "hint"
        if recipe.before is None:
            return "Type a sentence and drag to turn its shape. Pin the shape to edit it.", "hint"
        if recipe.text == recipe.before.caption:
            return "Now change a word of the sentence, or add some, such as “with arms”.", "hint"
        return "Click a word to see where it acts. Pin this edit to build on it.", "hint"

    def on_show(self) -> list[Shape]:
        return [self.recipe.before, self.captioned] if self.recipe.before else [self.captioned]

    def still(self) -> tuple[Image, str]:
        self.pictured = shapes = self.on_show()
        surfaces = [shape.surface(self.right.resolution) for shape in shapes]
        return contact_sheet(surfaces, [shape.caption for shape in shapes], size=HEIGHT), repr(self)

    def __repr__(self) -> str:
        return f"Studio({self.text!r}, seed={self.recipe.seed})"

    def _ipython_display_(self) -> None:
        self.worker.wait_for("polishing", "idle")
        self.frame.show()
