"""Rough measurements of a voxel grid, and whether they bear a claim out. They cannot tell handsome from ugly."""

import colorsys
from collections import Counter
from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import ndimage
from scipy.spatial import Delaunay

from t2s_lab.evaluation.claims.parsing import Claim
from t2s_lab.geometry.grid import filled as filled_voxels


def color_names(rgb: tuple[int, int, int]) -> set[str]:
    """The basic colour words that a person could fairly use for this colour."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb))
    hue *= 360
    if value < 0.16 or (value < 0.26 and saturation < 0.35):
        return {"black"}
    if saturation < 0.14:
        return {"white"} if value > 0.88 else {"white", "grey"} if value > 0.8 else {"grey"}
    reddish = hue < 14 or hue >= 335
    rules = {
        "red": reddish and saturation > 0.55,
        "pink": (reddish or hue > 300) and value > 0.7 and (saturation < 0.65 or 300 < hue < 345),
        "brown": 8 <= hue < 48 and (value < 0.75 or saturation < 0.6),
        "orange": 14 <= hue < 43 and value >= 0.72 and saturation >= 0.6,
        "yellow": 42 <= hue < 70 and value > 0.6 and saturation > 0.35,
        "green": 66 <= hue < 178,
        "grey": saturation < 0.35 and value < 0.4,
        "white": saturation < 0.22 and value > 0.88,
        "blue": 178 <= hue < 258,
        "purple": 255 <= hue < 325,
    }
    return {name for name, holds in rules.items() if holds}


class Solid:
    """A grid cropped to its bounding box, with the measurements that the claims need."""

    def __init__(self, grid: np.ndarray) -> None:
        filled = filled_voxels(grid)
        (box,) = ndimage.find_objects(filled.astype(np.uint8))
        self.rgb, self.filled = grid[box][..., :3], filled[box]
        self.width, self.height, self.depth = self.filled.shape
        self.roof = (self.filled * np.arange(1, self.height + 1, dtype=np.int16)[:, None]).max(axis=1)

    @cached_property
    def skin(self) -> np.ndarray:
        return self.filled & ~ndimage.binary_erosion(self.filled)

    @cached_property
    def footprint(self) -> np.ndarray:
        return ndimage.binary_fill_holes(self.filled.any(axis=1))

    @cached_property
    def body(self) -> np.ndarray:
        """The largest connected piece."""
        labels, _ = ndimage.label(self.filled, np.ones((3, 3, 3)))
        return labels == np.bincount(labels[self.filled]).argmax()

    def in_one_piece(self) -> bool:
        """Specks under 0.5% aside."""
        return bool(self.body.sum() >= 0.995 * self.filled.sum())

    def whole(self) -> bool:
        """One piece that is raised off the floor and would not tip over, as a seat or a table must be."""
        if not self.in_one_piece() or self.deck_height() < 0.17 * max(self.filled.shape):
            return False
        body = np.argwhere(self.body)
        feet = body[body[:, 1] <= body[:, 1].min() + 2][:, ::2]
        corners = (feet[:, None] + np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])).reshape(-1, 2)
        return bool(Delaunay(corners).find_simplex(body[:, ::2].mean(axis=0)) >= 0)

    def deck_height(self) -> int:
        """Height of the seat or table top: the upper surface in the middle, towards the front."""
        middle = self.roof[span(self.width, 0.35, 0.65), span(self.depth, 0.5, 0.8)]
        return int(np.median(middle[middle > 0])) if middle.any() else self.height

    def kind(self) -> str:
        rear = self.roof[span(self.width, 0.35, 0.65), span(self.depth, 0, 0.45)].max()
        if rear - self.deck_height() > 0.2 * self.height:
            return "chair"
        level = self.roof >= self.deck_height() - 2
        is_table = self.deck_height() > 0.7 * self.height and level.sum() > 0.45 * self.footprint.sum()
        return "table" if is_table else "neither"

    def has_arms(self) -> bool:
        ahead = self.roof[:, span(self.depth, 0.5, 0.75)]
        sides = ahead[span(self.width, 0, 0.25)].max(axis=0), ahead[span(self.width, 0.75, 1)].max(axis=0)
        return all(np.quantile(side, 0.7) - self.deck_height() > 0.09 * self.height for side in sides)

    def legs(self) -> int:
        """The commonest number of separate pieces in level cuts below the seat or top."""
        levels = range(self.height)[span(self.deck_height(), 0.05, 0.6)]
        cuts = Counter(ndimage.label(self.filled[:, y], np.ones((3, 3)))[1] for y in levels)
        return cuts.most_common(1)[0][0]

    def outline(self) -> str:
        top = ndimage.binary_fill_holes(self.roof >= 0.85 * self.deck_height())
        (box,) = ndimage.find_objects(top.astype(np.uint8))
        fill, aspect = top[box].mean(), max(top[box].shape) / min(top[box].shape)
        if fill > 0.9:
            return "square" if aspect < 1.15 else "rectangular"
        return ("round" if aspect < 1.15 else "oval") if fill > 0.72 else "other"

    def has_shelf(self) -> bool:
        """Over a quarter of the footprint there is a gap and then a second surface under the top."""
        surfaces = (self.filled[:, :-1] & ~self.filled[:, 1:])[:, 4 : max(5, int(0.85 * self.deck_height()))]
        if not surfaces.size:
            return False
        band = ndimage.maximum_filter1d(surfaces, 3, axis=1)
        return bool(band.sum(axis=(0, 2)).max() > 0.25 * self.footprint.sum())

    def region(self, part: str) -> np.ndarray:
        level = np.arange(1, self.height + 1)[None, :, None]
        if part == "legs":
            return self.skin & (level < 0.5 * self.deck_height())
        if part in ("seat", "top"):
            middle = np.zeros_like(self.filled)
            middle[span(self.width, 0.3, 0.7), :, span(self.depth, 0.45, 0.75)] = True
            return self.skin & middle & (level == self.roof[:, None, :])
        return self.skin

    def share(self, color: str, part: str = "") -> float:
        shades, counts = np.unique(self.rgb[self.region(part)] // 8 * 8 + 4, axis=0, return_counts=True)
        named = sum(n for shade, n in zip(shades.tolist(), counts) if color in color_names(shade))
        return named / max(counts.sum(), 1)

    def bears_out(self, claim: Claim) -> bool:
        group, value, part, least = claim
        if group in ("colour", "wood", "part colour"):
            return self.share(value, part) >= least
        if group == "height":
            slenderness = self.height / max(self.width, self.depth)
            return slenderness > 0.8 if value == "tall" else slenderness < 0.6
        measure: dict[str, Callable[[], str]] = {
            "kind": self.kind,
            "arms": lambda: "yes" if self.has_arms() else "no",
            "legs": lambda: str(self.legs()),
            "outline": self.outline,
            "shelf": lambda: "yes" if self.has_shelf() else "no",
        }
        return measure[group]() == value


def span(length: int, start: float, stop: float) -> slice:
    first = int(start * length)
    return slice(first, max(first + 1, round(stop * length)))
