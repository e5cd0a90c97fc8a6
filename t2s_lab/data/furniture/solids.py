"""Simple solids, each a signed distance function: negative inside, and zero on the surface.

`distance` takes x, y and z as arrays that broadcast against each other, so a whole block of voxels costs one call.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

import numpy as np

Point = Sequence[float]
Bounds = tuple[np.ndarray, np.ndarray]


class Solid(Protocol):
    @property
    def part(self) -> str: ...
    def bounds(self) -> Bounds: ...
    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray: ...


def intersect(a: np.ndarray, b: np.ndarray, rounding: float) -> np.ndarray:
    """Inside both `a` and `b`, which meet at a right angle, with the edge rounded to this radius."""
    a, b = a + rounding, b + rounding
    outside = np.sqrt(np.maximum(a, 0) ** 2 + np.maximum(b, 0) ** 2)
    return outside + np.minimum(np.maximum(a, b), 0) - rounding


def outline_distance(outline: str, u: np.ndarray, v: np.ndarray, a: float, b: float, corner: float) -> np.ndarray:
    """The distance to a flat figure that fills the rectangle |u| ≤ a, |v| ≤ b."""
    match outline:
        case "round" | "oval":
            radius = np.sqrt((u / a) ** 2 + (v / b) ** 2 + 1e-9)
            return (radius - 1) * radius / np.sqrt((u / a**2) ** 2 + (v / b**2) ** 2 + 1e-9 / min(a, b) ** 2)
        case "semicircular":
            return np.maximum(outline_distance("oval", u, v + b, a, 2 * b, 0), -v - b)
        case "triangular":
            return np.maximum((2 * b * abs(u) + a * (v - b)) / float(np.hypot(a, 2 * b)), -v - b)
        case "hexagonal":
            return np.maximum((b * (abs(u) - a) + a / 2 * abs(v)) / float(np.hypot(b, a / 2)), abs(v) - b)
        case _:
            return intersect(abs(u) - a, abs(v) - b, min(corner, a, b))


@dataclass(frozen=True)
class Slab:
    """A flat figure given thickness along the axis that it faces: a board, a cushion or, with a wall, a hoop."""

    part: str
    low: Point
    high: Point
    outline: str = "rectangular"
    faces: str = "y"
    corner: float = 0.3  # radius of the figure's corners
    soft: float = 0.3  # radius of the edges around it
    wall: float = 0  # if given, only this much of the figure's rim is solid

    def bounds(self) -> Bounds:
        return np.array(self.low), np.array(self.high)

    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
        axes = [(p - float(lo + hi) / 2, float(hi - lo) / 2) for p, lo, hi in zip((x, y, z), self.low, self.high)]
        w, thickness = axes.pop("xyz".index(self.faces))
        (u, a), (v, b) = axes
        flat = outline_distance(self.outline, u, v, a, b, self.corner)
        if self.wall:
            flat = abs(flat + self.wall / 2) - self.wall / 2
        return intersect(flat, abs(w) - thickness, min(self.soft, thickness, (self.wall or 1e9) / 2))


@dataclass(frozen=True)
class Post:
    """An upright whose centre and radius vary with height: a leg of any style, a spindle or a pedestal."""

    part: str
    knots: np.ndarray  # (n, 4): x, y, z and radius, from the bottom up
    round: bool = True

    def at(self, y: float) -> np.ndarray:
        """The knot that would stand at this height."""
        return np.array([np.interp(y, self.knots[:, 1], column) for column in self.knots.T])

    def bounds(self) -> Bounds:
        reach = self.knots[:, 3:] * [1, 0, 1]
        return (self.knots[:, :3] - reach).min(0), (self.knots[:, :3] + reach).max(0)

    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
        heights, columns = self.knots[:, 1], self.knots[:, [0, 2, 3]].T
        stretch = np.hypot(1, np.diff(columns) / np.diff(heights))  # a slanted post is wider in a level cut
        stretch = stretch[:, np.searchsorted(heights[1:-1], y)].astype(np.float32)
        cx, cz, radius = (np.interp(y, heights, column).astype(np.float32) for column in columns)
        u, v = (x - cx) / stretch[0], (z - cz) / stretch[1]
        flat = np.sqrt(u**2 + v**2) - radius if self.round else intersect(abs(u) - radius, abs(v) - radius, 0.3)
        return intersect(flat / stretch[2], np.maximum(float(heights[0]) - y, y - float(heights[-1])), 0.3)


@dataclass(frozen=True)
class Rod:
    """A round bar with round ends. With both ends in one place, it is a ball."""

    part: str
    start: Point
    end: Point
    radius: float

    def bounds(self) -> Bounds:
        return np.minimum(self.start, self.end) - self.radius, np.maximum(self.start, self.end) + self.radius

    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
        x, y, z = (p - float(start) for p, start in zip((x, y, z), self.start))
        a, b, c = np.subtract(self.end, self.start).tolist()
        along = np.clip((x * a + y * b + z * c) / (a * a + b * b + c * c + 1e-9), 0, 1)
        return np.sqrt((x - along * a) ** 2 + (y - along * b) ** 2 + (z - along * c) ** 2) - float(self.radius)


@dataclass(frozen=True)
class Leaning:
    """A solid that leans back from a height upwards, with its sides bent forwards."""

    solid: Solid
    pivot: float
    lean: float
    bend: float

    @property
    def part(self) -> str:
        return self.solid.part

    def bounds(self) -> Bounds:
        low, high = self.solid.bounds()
        nearest, farthest = np.clip(0, low[0], high[0]), max(-low[0], high[0])
        back = self.bend * nearest**2 - self.lean * max(high[1] - self.pivot, 0)
        forth = self.bend * farthest**2 - self.lean * max(low[1] - self.pivot, 0)
        return low + np.array([0, 0, back]), high + np.array([0, 0, forth])

    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
        return self.solid.distance(x, y, z + self.lean * np.maximum(y - self.pivot, 0) - self.bend * x**2)


@dataclass(frozen=True)
class Cut:
    """What is left of a solid where normal · point ≤ offset. The cut must not be an outermost face of the design."""

    solid: Solid
    normal: Point
    offset: float

    @property
    def part(self) -> str:
        return self.solid.part

    def bounds(self) -> Bounds:
        return self.solid.bounds()

    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
        a, b, c = self.normal
        beyond = (a * x + b * y + c * z - self.offset) / float(np.linalg.norm(self.normal))
        return intersect(self.solid.distance(x, y, z), beyond, 0.8)


def tube(part: str, points: Sequence[Point], radius: float) -> list[Solid]:
    return [Rod(part, start, end, radius) for start, end in pairwise(points)]


def upright(part: str, x: float, z: float, bottom: float, top: float, radius: float, round: bool = True) -> Post:
    return Post(part, np.array([[x, bottom, z, radius], [x, top, z, radius]]), round)


def bar(part: str, start: Point, end: Point, radius: float, round: bool) -> Solid:
    """A bar between two points: square if that is asked for and it runs along an axis, else round."""
    if round or np.count_nonzero(abs(np.subtract(start, end)) > 0.01) > 1:
        return Rod(part, start, end, radius)
    return Slab(part, (np.minimum(start, end) - radius).tolist(), (np.maximum(start, end) + radius).tolist())
