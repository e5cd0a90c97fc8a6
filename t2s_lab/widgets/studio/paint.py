"""What a view shows: a shape in its own colours, or painted to explain it."""

from typing import NamedTuple

import numpy as np

from t2s_lab.geometry.surface import Surface
from t2s_lab.shape import Shape
from t2s_lab.widgets.studio.words import bare_words

KEPT, MOVED, RECOLORED = (150, 154, 162), (245, 110, 20), (40, 120, 235)
MOVED_LOGITS = (1.5, 4.0)  # the paint fades in between these differences: from about one voxel to two
RECOLORED_DISTANCE = (25, 60)  # and between these, in sRGB


class Picture(NamedTuple):
    shape: Shape
    word: str = ""  # to paint the attention of
    other: Shape | None = None  # to paint the differences from

    def surface(self, resolution: int) -> Surface:
        if self.other:
            return differences(self.shape, self.other, resolution)
        if self.word in bare_words(self.shape.caption):
            return self.shape.highlight(self.word, resolution)
        return self.shape.surface(resolution)


def differences(shape: Shape, other: Shape, resolution: int) -> Surface:
    """The mesh of `shape`, painted where `other` has no surface, and where it has one of another colour."""
    vertices, faces, colors = surface = shape.surface(resolution)
    if not len(vertices):
        return surface
    moved = np.abs(other.decoded.logits(vertices) - shape.decoded.logits(vertices))
    recolored = np.linalg.norm(other.decoded.colors(vertices) - colors.astype(float), axis=1)
    paint = np.full(colors.shape, KEPT, float)
    for color, amount, fade in (RECOLORED, recolored, RECOLORED_DISTANCE), (MOVED, moved, MOVED_LOGITS):
        paint += (color - paint) * np.interp(amount, fade, (0, 1))[:, None]
    return Surface(vertices, faces, paint.round().astype(np.uint8))
