"""What beds, cabinets and shelves share: real sizes, cases, fronts with handles, bases, and the words for them."""

from abc import abstractmethod
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import SIZE, Design, Part, Wording
from t2s_lab.data.furniture.finishes import Finish, draw_finish
from t2s_lab.data.furniture.solids import Bounds, Point, Rod, Slab, Solid, intersect
from t2s_lab.data.furniture.support_words import COUNTS, SUPPORT_WORDINGS
from t2s_lab.data.furniture.supports import SUPPORTS, Space

BOARD = 2.2  # the thickness of a board. Much less would break in a grid of 64
PROUD = 1.8  # how far a door or drawer stands out from its case
GAP = 0.85  # half the groove between two fronts
GRIP = 2.0  # how far a handle stands out from its front


@dataclass(frozen=True)
class Joinery(Design):
    """A piece that is designed in metres, and scaled so that its longest side is SIZE."""

    main_part = "frame"

    @abstractmethod
    def dimensions(self) -> tuple[float, float, float]:
        """Width, height and depth in metres."""

    def metres(self) -> float:
        return max(self.dimensions())

    def units(self, metres: float) -> float:
        return metres * SIZE / self.metres()

    def space(self) -> Space:
        width, height, depth = map(self.units, self.dimensions())
        return Space(width / 2, depth / 2, height)


# Phrases

BODY = Part("frame:8|body:3|case|sides:0.6|exterior:0.6|carcass:0.2", 1.5)
DOORS = Part("doors:8|door fronts|cabinet doors", 3, optional=True)
DRAWERS = Part("drawers:8|drawer fronts:2", 3, optional=True)
HANDLES = Part("handles:6|hardware:2|pulls:2", 1)
FEET = Part("legs:8|feet:2|base", 1.5)
LEG_WORDINGS = {name: words for name, words in SUPPORT_WORDINGS.items() if name.startswith(("leg ", "wheels"))}
BASE_WORDINGS = LEG_WORDINGS | {
    "support=legs": Wording(0.15, "raised:0.3", "legs", "", "legs:6|feet:2|four legs|legs underneath", whole_odds=0.3),
    "support=plinth": Wording(0.15, "", "legs", "", "a plinth|a solid base|a plinth base|a toe kick", "legs:5|feet"),
    "support=sled": Wording(0.6, "", "legs", "", "a sled base:2|sled legs|u shaped legs|an open frame base"),
    "support=wall": Wording(0.97, "floating:4|wall mounted:4|wall-mounted:2|hanging|wall hung|wall"),
}


def counted(name: str, noun: str, plural: str, part: str, most: int, implies: str = "") -> dict[str, Wording]:
    """The wordings of a count: "a three drawer ___" and "___ with 3 drawers"."""
    wordings = {}
    for count in range(1, most + 1):
        word = COUNTS[str(count)].partition(":")[0] if str(count) in COUNTS else str(count)
        whole = f"{count} {noun}:3|{word} {noun}:2|{count}-{noun}:2|{word}-{noun}"
        feature = f"{word} {plural}:3|{count} {plural}:2" if count > 1 else f"one {noun}:2|a single {noun}|1 {noun}"
        wordings[f"{name}={count}"] = Wording(0.45, whole, part, "", feature, whole_odds=4, implies=implies)
    return wordings


# Finishes


def painted_or_plain(rng: Chance, colors: str) -> Finish:
    return draw_finish(rng, "wood", colors or "brown:5|white:3|black:1.5|grey:1.5|beige:0.5|vivid:1.5")


def hardware(rng: Chance, front: Finish) -> Finish:
    """Handles that stand out from what they are fixed to."""
    dark = max(front.rgb) < 125
    odds = "gold:3|grey:3" if dark else "black:6|gold" if front.color in ("grey", "brown") else "black:4|gold:2|grey:2"
    while (finish := draw_finish(rng, "metal", odds)).color == front.color or (dark and finish.shade == "dark"):
        pass
    return finish


# Geometry


class Cell(NamedTuple):
    """A rectangle on the front of a case."""

    left: float
    right: float
    bottom: float
    top: float

    def grown(self, margin: float) -> "Cell":
        return Cell(self.left - margin, self.right + margin, self.bottom - margin, self.top + margin)

    def slab(self, part: str, back: float, front: float, wall: float = 0, outline: str = "rectangular") -> Slab:
        """The rectangle, given depth. With a wall it is a picture frame or, if deep, an open box."""
        return Slab(part, (self.left, self.bottom, back), (self.right, self.top, front), outline, "z", wall=wall)

    def columns(self, count: int) -> list["Cell"]:
        edges = np.linspace(self.left, self.right, count + 1).tolist()
        return [self._replace(left=left, right=right) for left, right in pairwise(edges)]

    def rows(self, weights: list[float]) -> list["Cell"]:
        """From the top down, with heights in these proportions."""
        edges = (self.top - np.cumsum([0, *weights]) / sum(weights) * (self.top - self.bottom)).tolist()
        return [self._replace(top=top, bottom=bottom) for top, bottom in pairwise(edges)]


@dataclass(frozen=True)
class Clipped:
    """The part of a solid that lies in a box."""

    solid: Solid
    low: Point
    high: Point

    @property
    def part(self) -> str:
        return self.solid.part

    def bounds(self) -> Bounds:
        low, high = self.solid.bounds()
        return np.maximum(low, self.low), np.minimum(high, self.high)

    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
        return intersect(self.solid.distance(x, y, z), Slab("", self.low, self.high).distance(x, y, z), 0)


def front(part: str, cell: Cell, face: float, paneled: bool = False, pane: bool = False) -> list[Solid]:
    """A door or drawer that covers a cell, with its face at z = `face`."""
    cell, back = cell.grown(-GAP), face - PROUD - 1
    if not (pane or (paneled and min(cell.right - cell.left, cell.top - cell.bottom) > 7.5)):
        return [cell.slab(part, back, face)]
    inner = cell.grown(-1.2).slab("glass" if pane else part, back, face - 1.2)
    return [cell.slab(part, back, face, wall=1.9 if pane else 2.3), inner]


def handle(kind: str, x: float, y: float, face: float, reach: tuple[float, float]) -> list[Solid]:
    """A knob, or a bar that reaches this far across and up from its middle."""
    if kind == "none":
        return []
    if kind == "knobs":
        return [Rod("handles", (x, y, face - 1), (x, y, face + GRIP - 1.45), 1.45)]
    across, up = reach
    low, high = (x - across - 1.05, y - up - 1.05, face - 1.6), (x + across + 1.05, y + up + 1.05, face + GRIP)
    return [Slab("handles", low, high, faces="z", corner=1, soft=0.7)]


def drawer(cell: Cell, face: float, handles: str, paneled: bool = False) -> list[Solid]:
    x, y = (cell.left + cell.right) / 2, (cell.bottom + cell.top) / 2
    return front("drawers", cell, face, paneled) + handle(handles, x, y, face, (0.13 * (cell.right - cell.left), 0))


def door(cell: Cell, face: float, handles: str, hinge: int, paneled: bool = False, pane: bool = False) -> list[Solid]:
    """`hinge` is -1 for a door that is hung on its left, and 1 on its right."""
    x = cell.right - 2.4 if hinge < 0 else cell.left + 2.4
    y, reach = 0.45 * cell.bottom + 0.55 * cell.top, (0, min(0.1 * (cell.top - cell.bottom), 3.5))
    return front("doors", cell, face, paneled, pane) + handle(handles, x, y, face, reach)


def base(design: Design, space: Space) -> list[Solid]:
    """What a case stands on. `space.top` is its underside."""
    a, b, top = space.a, space.b, space.top + 1.2
    match design.support:
        case "wall":
            return []
        case "plinth":
            return [Slab("frame", (1.2 - a, 0, -b), (a - 1.2, top, b - 1.6))]
        case "sled":
            places = ((1 - a, 3.4 - a), (a - 3.4, a - 1))
            return [Slab("legs", (x0, 0, 0.5 - b), (x1, top + 0.8, b - 0.5), faces="x", wall=2.2) for x0, x1 in places]
    return SUPPORTS["legs"](design, Space(a - 0.6, b - 0.4, top))


def base_attributes(design: Design) -> dict[str, str]:
    if design.wheels:
        return {"support": "legs", "wheels": "yes"}
    attributes = {"support": design.support, "wheels": "no"}
    if design.support == "legs":
        attributes |= {"leg style": design.leg_style, "leg section": "round" if design.round_legs else "square"}
    return attributes
