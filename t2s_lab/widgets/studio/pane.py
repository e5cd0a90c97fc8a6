"""One side of the studio: a 3D view above its sentence, each word of which is a button."""

from collections.abc import Callable, Collection

import numpy as np
from ipywidgets import Label, VBox

from t2s_lab.geometry.surface import Surface
from t2s_lab.geometry.viewer import Viewer, link_cameras
from t2s_lab.widgets.studio.choices import Choices
from t2s_lab.widgets.studio.paint import Picture
from t2s_lab.widgets.studio.words import bare_words, changed_words, split_words

HEIGHT = 360
NOTHING = Surface(np.zeros((0, 3), np.float32), np.zeros((0, 3), int), np.zeros((0, 3), np.uint8))


class Pane:
    def __init__(self, title: str, draft: int, resolution: int, on_word: Callable[[str], None]) -> None:
        self.draft, self.resolution = draft, resolution
        self.viewer, self.words = Viewer(NOTHING, HEIGHT), Choices(on_word).add_class("t2s-words")
        link_cameras(self.viewer, "t2s-studio")
        self.box = VBox([Label(title).add_class("t2s-title"), self.viewer.plot, self.words])
        self.box.add_class("t2s-pane").add_class(f"t2s-{title.lower()}")
        self.showing: tuple[Picture, int] | None = None

    def write(self, text: str, other: str, chosen: str, unused: Collection[int] = ()) -> None:
        """Show a sentence, with the words marked that `other` lacks, and those at the `unused` places."""
        words = zip(split_words(text), bare_words(text), changed_words(text, other))
        self.words.items = [
            {
                "label": word,
                "tooltip": "The model cannot use this word" if place in unused else "Paint where this word acts",
                "value": "" if bare == chosen else bare,  # a second click puts the colours back
                "chosen": bare == chosen,
                "marked": changed,
                "unused": place in unused,
            }
            for place, (word, bare, changed) in enumerate(words)
        ]

    def sketch(self, picture: Picture) -> None:
        """Show the picture as soon as can be. After a colour edit, the fine mesh is there already."""
        self.show(picture, self.resolution if self.resolution in picture.shape.geometry else self.draft)

    def finish(self, picture: Picture) -> None:
        self.show(picture, self.resolution)

    def show(self, picture: Picture, resolution: int) -> None:
        if self.showing not in ((picture, resolution), (picture, self.resolution)):
            self.viewer.show(picture.surface(resolution))
            self.showing = picture, resolution
