"""Beds, from cribs to bunks: their phrases, odds and edits, then the family, and then its geometry.

Every bed is built with its head at -Z. Those that stand along a wall are then turned, to show their long side.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Change, Part, Style, Wording, yes_or_no
from t2s_lab.data.furniture.edits.changes import flip, one_of
from t2s_lab.data.furniture.families import joinery
from t2s_lab.data.furniture.families.joinery import BOARD, Cell, Clipped, Joinery
from t2s_lab.data.furniture.finishes import Finish, draw_finish
from t2s_lab.data.furniture.solids import Bounds, Rod, Slab, Solid, bar, intersect, upright
from t2s_lab.data.furniture.supports import SIDES

# Phrases

WOOD_OR_METAL = "wood:3|metal"
STYLES = {
    "panel bed": Style(11, "panel bed:3|standard bed:2|bedstead|farmhouse bed:0.5", 0.15, "wood"),
    "platform bed": Style(
        8,
        "platform bed:10|platform bed frame:3|low platform bed|japanese style bed:0.5|futon bed frame:0.3",
        0.6,
        "wood:8|metal",
    ),
    "upholstered bed": Style(
        8,
        "upholstered bed:10|padded bed|upholstered bed frame:2|upholstered platform bed:2|divan:0.5",
        0.6,
        "fabric:5|leather",
    ),
    "metal bed": Style(4.5, "metal bed:4|metal bed frame:3|iron bed:2|iron bedstead:0.5", 0.4, "metal"),
    "sleigh bed": Style(2, "sleigh bed:8|sleigh bed frame|scroll bed:0.4", 0.95, "wood:8|leather"),
    "four-poster bed": Style(
        2, "four poster bed:5|four-poster bed:3|poster bed:2|4 poster bed:2|four poster", 0.97, "wood"
    ),
    "canopy bed": Style(2.5, "canopy bed:10|canopy bed frame:2|tester bed:0.3", 0.97, "wood|metal"),
    "house bed": Style(1, "house bed:5|montessori bed:2|house frame bed|kids house bed:2|playhouse bed", 0.99, "wood"),
    "bunk bed": Style(
        4.5, "bunk bed:12|bunk beds:3|bunkbed:2|bunk|double decker bed|kids bunk bed:2", 0.99, WOOD_OR_METAL
    ),
    "loft bed": Style(
        2.5, "loft bed:10|high sleeper|lofted bed|cabin bed:0.6|kids loft bed|raised bed:0.4", 0.99, WOOD_OR_METAL
    ),
    "daybed": Style(3.5, "daybed:10|day bed:5|daybed frame|guest daybed:0.5", 0.99, "wood:3|metal:2|fabric:2"),
    "crib": Style(
        2.5, "crib:10|baby crib:4|cot:2|baby bed:2|convertible crib:2|baby cot|nursery crib|mini crib:0.5", 0.99, "wood"
    ),
}
NAMEABLE = {
    "frame": Part("frame:10|bed frame:3|base|bedstead:0.3", 4),
    "headboard": Part("headboard:10|head board:2|bed head:0.5", 3, said_once=True),
    "legs": joinery.FEET,
    "blanket": Part("blanket:5|duvet:3|bedding:4|comforter:2|quilt:2|cover|bedspread", 4, optional=True),
    "pillows": Part("pillows:8|cushions", 2),
    "mattress": Part("mattress:6|sheets:2|sheet", 1),
    "drawers": joinery.DRAWERS,
    "handles": joinery.HANDLES,
    "top": Part("desk:3|desktop", 0.5),
}
WORDINGS = {
    "bed size=toddler": Wording(0.95, "toddler:6|toddler size|child's|small kids|junior"),
    "bed size=twin": Wording(0.6, "twin:8|single:5|twin size:3|kids:1.5|twin xl:0.6|small|narrow:0.6|one person:0.4"),
    "bed size=full": Wording(0.65, "full:4|full size:5|double:6|full-size"),
    "bed size=queen": Wording(0.55, "queen:8|queen size:5|queen-size|queen sized"),
    "bed size=king": Wording(
        0.8, "king:8|king size:5|king-size|california king|king sized|large|big|wide:0.6|huge:0.4"
    ),
    "headboard=none": Wording(0.8, "headboardless:0.2", "headboard", "", "", "headboard:6|head board", whole_odds=0.1),
    "headboard=panel": Wording(
        0.25, "", "headboard", "solid:3|panel:2|flat|plain|rectangular", "a headboard:2|headboard"
    ),
    "headboard=framed": Wording(0.4, "", "headboard", "paneled:3|framed:2|shaker|recessed panel"),
    "headboard=slatted": Wording(
        0.6, "slat:2|mission|slatted", "headboard", "slatted:5|slat:2|vertical slat|mission style"
    ),
    "headboard=planks": Wording(0.5, "", "headboard", "plank:3|horizontal slat:2|ladder|horizontal rail"),
    "headboard=spindles": Wording(0.5, "spindle:3|victorian", "headboard", "spindle:4|barred|open|curved bar"),
    "headboard=arched": Wording(0.75, "arched", "headboard", "arched:5|curved:4|rounded:3|round|camelback:0.5"),
    "headboard=padded": Wording(0.4, "", "headboard", "padded:4|upholstered:4|cushioned:2|soft"),
    "headboard=tufted": Wording(
        0.8, "tufted:4|channel tufted", "headboard", "tufted:5|channel tufted:2|channeled|ribbed"
    ),
    "headboard=wingback": Wording(0.9, "wingback:4|winged", "headboard", "wingback:4|winged:2|wing"),
    "headboard=bookcase": Wording(
        0.95, "bookcase:2", "headboard", "bookcase:4|storage:2|shelf", "shelves in the headboard"
    ),
    "headboard height=tall": Wording(0.6, "", "headboard", "tall:5|high:4|large|oversized|big"),
    "headboard height=low": Wording(0.3, "low profile", "headboard", "low:5|short:2|small"),
    "footboard=yes": Wording(0.35, "", "frame", "", "a footboard:5|footboard:2|a foot board|a matching footboard"),
    "footboard=no": Wording(0.1, "", "frame", "", "", "footboard:4|foot board"),
    "drawers=yes": Wording(
        0.95,
        "storage:6|captain's",
        "drawers",
        "",
        "drawers:5|storage:4|storage drawers:3|drawers underneath:2|under bed storage",
        whole_odds=2,
    ),
    "drawers=no": Wording(0.05, "", "drawers", "", "", "drawers:2|storage"),
    "trundle=yes": Wording(
        0.95,
        "trundle",
        "drawers",
        "",
        "a trundle:4|trundle:4|a pull out bed|a pull-out trundle",
        whole_odds=2,
        implies="drawers",
    ),
    "desk=yes": Wording(0.92, "", "top", "", "a desk:4|desk:3|a desk underneath:2|a workspace below"),
    "desk=no": Wording(0.12, "", "top", "", "", "desk"),
    "access=ladder": Wording(0.25, "", "frame", "", "a ladder:4|ladder|a ladder on the side"),
    "access=stairs": Wording(0.92, "staircase", "frame", "", "stairs:5|steps:2|a staircase:2"),
    "mattress=yes": Wording(0.06, "", "mattress", "", "a mattress:3|mattress"),
    "mattress=no": Wording(0.99, "bare|empty", "mattress", "", "exposed slats|bare slats", "mattress:6|bedding"),
    "blanket=yes": Wording(0.08, "made up:0.3", "blanket", "", "a blanket:2|a duvet|bedding:2|a comforter|a quilt"),
    "blanket=no": Wording(0.1, "", "blanket", "", "", "blanket:2|duvet|covers"),
    "pillows=1": Wording(0.08, "", "pillows", "", "a pillow:3|one pillow"),
    "pillows=2": Wording(0.1, "", "pillows", "", "two pillows:3|pillows:3|2 pillows"),
    "pillows=none": Wording(0.15, "", "pillows", "", "", "pillows:3|pillow"),
    "support=legs": joinery.BASE_WORDINGS["support=legs"]._replace(salience=0.06),
    "support=plinth": Wording(0.25, "floating:0.6", "legs", "", "a solid base|a plinth|a box base", "legs"),
    "height=low": Wording(0.35, "low:5|low profile:3|floor:0.6"),
}

# Odds


class Sort(NamedTuple):
    """How a style is made."""

    headboards: str
    sizes: str = "twin:2|full:2|queen:4|king:3"
    footboard: float = 0  # the chance of one
    storage: float = 0  # the chance of drawers
    height: float = 0  # in metres, where the headboard does not set it


GROWN_UP, CHILDREN = "twin:0.5|full|queen:4|king:3", "twin:4|full"
SORTS = {
    "panel bed": Sort(
        "panel:3|framed:3|slatted:3|planks:2|arched:2|bookcase:1.5|padded",
        "toddler:0.7|twin:3|full:2|queen:4|king:3",
        0.6,
        0.2,
    ),
    "platform bed": Sort("none:4|panel:4|planks:2|slatted|padded", storage=0.2),
    "upholstered bed": Sort("padded:3|tufted:4|wingback:2.5|arched:2", footboard=0.15, storage=0.15),
    "metal bed": Sort("spindles:5|slatted:3|planks:1.5", footboard=0.85),
    "sleigh bed": Sort("panel", GROWN_UP, 1, 0.15),
    "four-poster bed": Sort("panel|framed|arched:2|slatted", GROWN_UP, 0.6, height=1.9),
    "canopy bed": Sort("panel:2|slatted|planks|padded:2", footboard=0.25, height=2.05),
    "house bed": Sort("planks|slatted", "toddler|twin:3|full", 1, height=1.6),
    "bunk bed": Sort("planks:3|slatted:2|panel", CHILDREN, 1, 0.2, 1.68),
    "loft bed": Sort("planks:3|slatted:2|panel", CHILDREN, 1, 0, 1.8),
    "daybed": Sort("slatted:3|panel:2|planks", "twin:6|full", 1, 0.45, 0.92),
    "crib": Sort("slatted:3|panel:2|arched", "crib", 1, 0.15, 0.98),
}
MATTRESSES = {  # width and length in metres
    "crib": (0.7, 1.3), "toddler": (0.72, 1.36), "twin": (0.98, 1.9),
    "full": (1.36, 1.9), "queen": (1.54, 2.02), "king": (1.94, 2.02),
}  # fmt: skip
HEADBOARD_HEIGHTS = {"low": 0.88, "medium": 1.12, "tall": 1.42}
SIDEWAYS = ("bunk bed", "loft bed", "daybed", "crib", "house bed")
RAISED = ("bunk bed", "loft bed")
SOFT = ("padded", "tufted", "wingback")

# Edits


def of_its_sort(name: str, odds: str) -> Callable[[Chance, Bed], dict[str, Any]]:
    return lambda rng, bed: {name: rng.pick(getattr(SORTS[bed.style], odds))}


def is_plain(bed: Bed) -> bool:
    return bed.style not in SIDEWAYS


def new_storage(rng: Chance, bed: Bed) -> dict[str, Any]:
    return {"storage": rng.pick("none|drawers|trundle" if bed.style in ("daybed", "bunk bed") else "none|drawers")}


CHANGES = (
    Change(5, ("bed size",), lambda d: d.style != "crib", of_its_sort("size", "sizes")),
    Change(6, ("headboard",), lambda d: d.style != "sleigh bed", of_its_sort("headboard", "headboards")),
    Change(3, ("headboard height",), is_plain, one_of("headboard_height", "low|medium|tall")),
    Change(3, ("footboard",), lambda d: 0 < SORTS[d.style].footboard < 1, flip("footboard")),
    Change(3, ("drawers", "trundle"), lambda d: SORTS[d.style].storage > 0, new_storage),
    Change(2, ("blanket",), lambda d: d.style != "crib", flip("blanket")),
    Change(1.5, ("pillows",), lambda d: d.style != "crib", flip("pillows")),
    Change(1, ("mattress",), is_plain, flip("mattress")),
    Change(
        1.5, ("support",), lambda d: d.style in ("platform bed", "upholstered bed"), one_of("support", "legs|plinth")
    ),
    Change(4, ("desk",), lambda d: d.style == "loft bed", flip("desk")),
    Change(3, ("access",), lambda d: d.style in RAISED, flip("stairs")),
)


@dataclass(frozen=True)
class Bed(Joinery):
    kind = "bed"
    nouns = "bed:30|bed frame:5|beds:0.4|bedframe:0.5|guest bed:0.4"
    uses = "sleeping:4|the bedroom:2|a guest room|a good night's sleep|resting|naps|a master bedroom|a small room"
    styles, parts, wordings, changes = STYLES, NAMEABLE, WORDINGS, CHANGES

    size: str = "queen"
    headboard: str = "panel"  # of a bed that stands sideways: what fills its ends
    headboard_height: str = "medium"
    footboard: bool = False
    storage: str = "none"
    mattress: bool = True
    blanket: bool = True
    pillows: bool = True
    desk: bool = False
    stairs: bool = False

    @property
    def pillow_count(self) -> int:
        return (self.pillows and self.mattress) * (1 if MATTRESSES[self.size][0] < 1.2 else 2)

    def draw(self, rng: Chance) -> Self:
        style, sort = self.style, SORTS[self.style]
        stored = rng.happens(sort.storage)
        return replace(
            self,
            size=rng.pick(sort.sizes),
            headboard=rng.pick(sort.headboards),
            headboard_height=rng.pick("low:3|medium" if style == "platform bed" else "low|medium:5|tall:2"),
            footboard=rng.happens(sort.footboard),
            storage=rng.pick("drawers|trundle" if style in ("daybed", "bunk bed") else "drawers") if stored else "none",
            mattress=style in SIDEWAYS or rng.happens(0.95),
            blanket=style != "crib" and rng.happens(0.8),
            pillows=style != "crib" and rng.happens(0.93),
            desk=style == "loft bed" and rng.happens(0.55),
            stairs=style in RAISED and rng.happens(0.22),
            support=rng.pick("legs:2|plinth") if style in ("platform bed", "upholstered bed") else "legs",
        )

    def draw_trim(self, rng: Chance, frame: Finish, colors: str) -> dict[str, Finish]:
        if not colors:
            usual = {"wood": "brown:6|white:2.5|black|grey|vivid:0.4", "metal": "black:6|white:2|gold:1.5|grey:1.5"}
            usual["fabric"] = "grey:5|beige:4|white|black|vivid:4"
            frame = draw_finish(rng, frame.material, usual.get(frame.material, ""))
        finishes = dict.fromkeys(("frame", "headboard", "legs", "drawers", "top"), frame)
        if frame.material in ("fabric", "leather"):
            finishes["legs"] = draw_finish(rng, "wood:3|metal", "brown:3|black:3|gold:0.5")
        elif self.headboard in SOFT:
            finishes["headboard"] = draw_finish(rng, "fabric:4|leather", colors or "grey:3|beige:3|black|vivid:2")
        elif colors and rng.happens(0.3):
            finishes["headboard"] = draw_finish(rng, frame.material, colors)
        white = draw_finish(rng, "fabric", "white")
        blanket = draw_finish(rng, "fabric", colors or "grey:5|beige:3|white:1.5|vivid:3")
        pillows = (
            draw_finish(rng, "fabric", colors)
            if colors and rng.happens(0.3)
            else blanket
            if rng.happens(0.2)
            else white
        )
        return finishes | {
            "mattress": white,
            "blanket": blanket,
            "pillows": pillows,
            "handles": joinery.hardware(rng, frame),
        }

    def describe(self) -> dict[str, str]:
        style = self.style
        attributes = {"bed size": self.size, "drawers": yes_or_no(self.storage != "none")}
        attributes |= {"mattress": yes_or_no(self.mattress), "blanket": yes_or_no(self.blanket and self.mattress)}
        attributes["pillows"] = str(self.pillow_count or "none")
        if style in SIDEWAYS:
            attributes["ends"] = self.headboard
        else:
            attributes |= {"headboard": self.headboard, "footboard": yes_or_no(self.footboard)}
            attributes |= {"headboard height": self.headboard_height} if self.headboard != "none" else {}
            attributes |= {"support": self.support} if self.storage == "none" else {}
        if style in ("daybed", "bunk bed"):
            attributes["trundle"] = yes_or_no(self.storage == "trundle")
        if style in RAISED:
            attributes["access"] = "stairs" if self.stairs else "ladder"
        return attributes | {"loft bed": {"desk": yes_or_no(self.desk)}, "platform bed": {"height": "low"}}.get(
            style, {}
        )

    def idle_features(self) -> str:
        return "a sturdy frame:2|slat support|room to sleep|side rails|a center support|no need for a box spring"

    def dimensions(self) -> tuple[float, float, float]:
        width, length = MATTRESSES[self.size]
        length += 0.14 + 0.4 * self.stairs + 0.2 * (self.headboard == "bookcase") + 0.3 * (self.style == "sleigh bed")
        height = SORTS[self.style].height or (
            0.62 if self.headboard == "none" else HEADBOARD_HEIGHTS[self.headboard_height]
        )
        height *= self.vary("height", 0.96, 1.04) * (0.75 if self.size == "toddler" else 1)
        return (length, height, width + 0.12) if self.style in SIDEWAYS else (width + 0.12, height, length)

    def solids(self) -> list[Solid]:
        width, length = MATTRESSES[self.size]
        a, b, top = self.units(width + 0.12) / 2, self.units(length + 0.14) / 2, self.space().top
        if self.style not in SIDEWAYS:
            return plain_bed(self, a, b, top)
        build = {"daybed": daybed, "crib": crib, "house bed": house}.get(self.style, raised_bed)
        return [turned(solid) for solid in build(self, a, b, top)]


# Geometry: a is half the bed's width, and b half its length


@dataclass(frozen=True)
class Turned:
    """A solid with its x and z swapped."""

    solid: Solid

    @property
    def part(self) -> str:
        return self.solid.part

    def bounds(self) -> Bounds:
        low, high = self.solid.bounds()
        return low[::-1], high[::-1]

    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
        return self.solid.distance(z, y, x)


@dataclass(frozen=True)
class Board:
    """A board across the bed, whose side view is the line between two points (y, z)."""

    part: str
    a: float
    start: tuple[float, float]
    stop: tuple[float, float]

    @property
    def edge(self) -> Rod:
        return Rod(self.part, (0, *self.start), (0, *self.stop), 1.4)

    def bounds(self) -> Bounds:
        low, high = self.edge.bounds()
        return np.array([-self.a, *low[1:]]), np.array([self.a, *high[1:]])

    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
        return intersect(self.edge.distance(np.zeros(1, np.float32), y, z), abs(x) - self.a, 0.3)


def turned(solid: Solid) -> Solid:
    return solid.solid if isinstance(solid, Turned) else Turned(solid)


def post_radius(bed: Bed) -> float:
    return 1.2 if bed.style == "metal bed" else 1.5


def posts(bed: Bed, a: float, z: float, top: float, part: str = "frame") -> list[Solid]:
    radius = post_radius(bed)
    return [upright(part, side * (a - radius), z, 0, top, radius, bed.style == "metal bed") for side in SIDES]


def berth(bed: Bed, a: float, b: float, deck: float, rail: float = 4.5) -> list[Solid]:
    """The rails, whose top is at `deck`, and all that lies on them."""
    low, high = (0.3 - a, deck - rail, 0.3 - b), (a - 0.3, deck, b - 0.3)
    if not bed.mattress:
        slats = [
            Slab("frame", (1 - a, deck - 2.6, z - 1.5), (a - 1, deck - 0.4, z + 1.5))
            for z in np.linspace(7 - b, b - 7, 8)
        ]
        return [Slab("frame", low, high, wall=2.4), *slats]
    a, b, top = a - 1.9, b - 2.4, deck + bed.units(0.13 if bed.style in (*RAISED, "crib") else 0.2)
    solids: list[Solid] = [
        Slab("frame", low, high),
        Slab("mattress", (-a, deck - 1, -b), (a, top, b), corner=2, soft=1.4),
    ]
    if bed.blanket:
        fold = bed.vary("fold", 15.5, 19) * b / 28 - b
        solids.append(Slab("blanket", (-a - 1, deck - 0.2, fold), (a + 1, top + 1.1, b + 0.9), corner=2, soft=1.8))
        solids.append(Slab("blanket", (-a - 1.2, deck + 1, fold), (a + 1.2, top + 2.1, fold + 6), corner=1, soft=1.8))
    for cell in Cell(1 - a, a - 1, 0, 0).columns(bed.pillow_count):
        x, half = (cell.left + cell.right) / 2, min((cell.right - cell.left) / 2 - 1.2, bed.units(0.34))
        solids.append(
            Slab("pillows", (x - half, top - 1.2, 1.6 - b), (x + half, top + 3.6, 1.6 - 0.62 * b), corner=3, soft=2.3)
        )
    return solids


def screen(kind: str, part: str, cell: Cell, z: float, bars: int = 0) -> list[Solid]:
    """What fills a headboard or a guard rail, about the plane at `z`. `bars` is how many slats it has."""
    left, right, bottom, top = cell
    back, front = z - BOARD / 2, z + BOARD / 2
    if kind == "panel":
        return [cell.slab(part, back, front)]
    if kind == "framed":
        panels = cell.grown(-1.4).columns(2 if right - left < 36 else 3)
        return [
            cell.slab(part, back - 0.4, front - 0.7),
            *(panel.grown(1.4).slab(part, back, front + 0.7, 2.8) for panel in panels),
        ]
    if kind == "planks":
        heights = np.linspace(top - 1.5, bottom + 1.5, 3 if top - bottom > 13 else 2)
        half = max(1.2, (top - bottom) / 11)
        return [cell._replace(bottom=y + 1.5 - 2 * half, top=y + 1.5).slab(part, back, front) for y in heights]
    rise = min(0.4 * (top - bottom), 0.17 * (right - left)) * (kind in ("arched", "spindles"))
    dome = cell._replace(bottom=top - 2 * rise)
    if kind == "arched":
        return [
            cell._replace(top=top - rise).slab(part, back, front + 0.4),
            dome.slab(part, back, front + 0.4, outline="oval"),
        ]
    solids: list[Solid] = [cell._replace(top=bottom + 2.4).slab(part, back, front)]
    if kind == "spindles":
        hoop = dome.slab(part, back, front, 2.3, "oval")
        solids.append(Clipped(hoop, (left, top - rise - 1, back - 1), (right, top + 1, front + 1)))
    else:
        solids.append(cell._replace(bottom=top - 2.6).slab(part, back, front))
    for x in np.linspace(left + 1, right - 1, bars + 2)[1:-1]:
        reach = top - rise * (1 - np.sqrt(1 - (2 * (x - left) / (right - left) - 1) ** 2))
        solids.append(upright(part, x, z, bottom + 1, reach - 1, 1.1, kind == "spindles"))
    return solids


def bar_count(bed: Bed) -> int:
    """Slats across the bed: one to about 20 cm, which is the closest that 64 voxels can keep apart."""
    return {"crib": 4, "toddler": 4, "twin": 4, "full": 6, "queen": 6, "king": 8}[bed.size]


def soft_board(kind: str, part: str, cell: Cell, z: float) -> list[Solid]:
    """An upholstered headboard whose front is a little ahead of `z`."""
    low, high = (cell.left, cell.bottom, z - 1.5), (cell.right, cell.top, z + 2)
    if kind == "arched":
        spring = cell.top - 0.18 * (cell.right - cell.left)
        dome = Slab(part, (cell.left, 2 * spring - cell.top, low[2]), high, "oval", "z", soft=1.2)
        return [dome, Slab(part, low, (cell.right, spring + 1, high[2]), faces="z", soft=1.2)]
    if kind == "tufted":
        channels = cell.columns(max(4, round((cell.right - cell.left) / 7.2)))
        ribs = [
            Slab(part, (c.left, c.bottom, z - 1.5), (c.right, c.top, z + 3.2), corner=2.6, soft=1.5) for c in channels
        ]
        return [cell.grown(-0.8).slab(part, z - 1.5, z + 0.8), *ribs]
    solids: list[Solid] = [Slab(part, low, high, faces="z", corner=2.2, soft=1.4)]
    if kind == "wingback":
        for x in cell.left + 1.2, cell.right - 1.2:
            solids.append(
                Slab(
                    part, (x - 1.5, cell.bottom, z - 1.5), (x + 1.5, cell.top, z + 7.5), faces="x", corner=2.5, soft=1.2
                )
            )
    return solids


def bed_end(bed: Bed, a: float, z: float, deck: float, top: float, head: bool) -> list[Solid]:
    """The headboard or the footboard, with its posts."""
    kind, part = bed.headboard, "headboard" if head else "frame"
    if bed.style == "sleigh bed":
        y, roll = top - 2.3, z + 4 * np.sign(z)
        curve = [(3, z), (deck + 0.3 * (y - deck), z), (deck + 0.7 * (y - deck), 0.7 * z + 0.3 * roll), (y, roll)]
        return [
            *(Board(part, a, start, stop) for start, stop in pairwise(curve)),
            Slab(part, (-a, y - 2.3, roll - 2.3), (a, top, roll + 2.3), "round", "x", soft=0.8),
            *posts(bed, a, z, deck),
        ]
    if bed.style == "upholstered bed":
        return soft_board(kind if head else "padded", part, Cell(-a, a, deck - 6, top), z - 0.5 * (not head))
    if kind == "bookcase" and head:
        case, back = Cell(-a, a, 0, top), z - bed.units(0.2) - 1.5
        shelf = case._replace(bottom=min(deck + bed.units(0.3), top - 8))
        cubbies = [
            cell.grown(BOARD / 2).slab(part, back, z + 1.5, BOARD) for cell in shelf.grown(-BOARD / 2).columns(3)
        ]
        return [
            case._replace(top=shelf.bottom + 1).slab(part, back, z + 1.5),
            case.slab(part, back, back + BOARD),
            *cubbies,
        ]
    if kind in SOFT and head:
        return [*soft_board(kind, part, Cell(1 - a, a - 1, deck - 2, top), z), *posts(bed, a, z, deck)]
    kind = "panel" if kind in (*SOFT, "bookcase") else kind
    open_work = kind in ("slatted", "planks", "spindles")
    cell = Cell(0.3 - a, a - 0.3, deck + (bed.units(0.12) if head else -2.4) if open_work else deck - 3, top - 0.8)
    shoulder = min(0.4 * (cell.top - cell.bottom), 0.34 * a) * (kind in ("arched", "spindles"))
    return screen(kind, part, cell, z, bar_count(bed)) + posts(bed, a, z, top - shoulder)


def under_bed(bed: Bed, a: float, b: float, deck: float, sides: tuple[int, ...]) -> list[Solid]:
    """A box from the floor to the rails, with drawers or a trundle in its long sides."""
    solids: list[Solid] = [Slab("frame", (2 - a, 0, 0.6 - b), (a - 2, deck - 1, b - 0.6))]
    cells = Cell(3 - b, b - 3, 0, deck - 2.4).columns(1 if bed.storage == "trundle" else 2)
    fronts = [solid for cell in cells for solid in joinery.drawer(cell, a - 0.2, "bars")]
    return solids + [Turned(solid if side > 0 else mirrored(solid)) for solid in fronts for side in sides]


def mirrored(solid: Solid) -> Solid:
    """A slab's image in the plane z = 0."""
    assert isinstance(solid, Slab)
    (x0, y0, z0), (x1, y1, z1) = solid.low, solid.high
    return replace(solid, low=(x0, y0, -z1), high=(x1, y1, -z0))


def plain_bed(bed: Bed, a: float, b: float, top: float) -> list[Solid]:
    style, stored, small = bed.style, bed.storage != "none", 0.75 if bed.size == "toddler" else 1
    deck = bed.units(small * (0.38 if stored else 0.27 if style == "platform bed" else 0.35))
    rail = 2.6 if stored or style == "metal bed" else deck - 3.4 if style in ("upholstered bed", "sleigh bed") else 4.4
    solids, end = berth(bed, a, b, deck, rail), b - 1.5
    if stored:
        solids += under_bed(bed, a, b, deck, SIDES)
    elif bed.support == "plinth":
        solids.append(Slab("frame", (3 - a, 0, 0.3 - b), (a - 3, deck - rail + 1, b - 3), wall=2.4))
    else:
        framed = style not in ("platform bed", "upholstered bed")
        for z in -end, end:
            solids += posts(bed, a, z, deck) if framed else posts(bed, a - 1, z - np.sign(z), deck - rail + 1, "legs")
    if bed.headboard != "none":
        head = bed.units(HEADBOARD_HEIGHTS[bed.headboard_height]) if SORTS[style].height else top
        solids += bed_end(bed, a, -end, deck, head, head=True)
    if bed.footboard:
        open_work = bed.headboard in ("slatted", "planks", "spindles") or style == "sleigh bed"
        solids += bed_end(bed, a, end, deck, deck + bed.units(small * (0.42 if open_work else 0.3)), head=False)
    if style == "canopy bed":
        solids += [
            *posts(bed, a, -end, top),
            *posts(bed, a, end, top),
            Slab("frame", (-a, top - 2.6, -b), (a, top, b), wall=2.8),
        ]
    if style == "four-poster bed":
        solids += posts(bed, a, -end, top - 5) + posts(bed, a, end, top - 5)
        for x, z in ((x * (a - 1.5), z * end) for x in SIDES for z in SIDES):
            solids += [upright("frame", x, z, top - 6, top - 2, 1.1), Rod("frame", (x, top - 2, z), (x, top - 2, z), 2)]
    return solids


def long_side(kind: str, x: float, start: float, stop: float, bottom: float, top: float, bars: int) -> list[Solid]:
    """A screen along the bed, from z = `start` to `stop`."""
    return [Turned(solid) for solid in screen(kind, "frame", Cell(start, stop, bottom, top), x, bars)]


def both_ends(bed: Bed, a: float, b: float, bottom: float, top: float, kind: str = "") -> list[Solid]:
    cell = Cell(0.3 - a, a - 0.3, bottom, top)
    return [
        solid for z in (1.5 - b, b - 1.5) for solid in screen(kind or bed.headboard, "frame", cell, z, bar_count(bed))
    ]


def corner_posts(bed: Bed, a: float, b: float, top: float) -> list[Solid]:
    return posts(bed, a, 1.5 - b, top) + posts(bed, a, b - 1.5, top)


def lower_berth(bed: Bed, a: float, b: float, deck: float) -> list[Solid]:
    if bed.storage == "none":
        return berth(bed, a, b, deck, 3.6)
    return berth(bed, a, b, deck, 2.6) + under_bed(bed, a, b, deck, (1,))


def daybed(bed: Bed, a: float, b: float, top: float) -> list[Solid]:
    deck = bed.units(0.36)
    solids = lower_berth(bed, a, b, deck) + corner_posts(bed, a, b, top) + both_ends(bed, a, b, deck - 2, top - 0.8)
    return solids + long_side(bed.headboard, 1.5 - a, 0.3 - b, b - 0.3, deck - 2, top - 0.8, 8)


def crib(bed: Bed, a: float, b: float, top: float) -> list[Solid]:
    deck, rim = bed.units(0.3), top - 5 * (bed.headboard == "arched")
    solids = lower_berth(bed, a, b, deck) + corner_posts(bed, a, b, rim) + both_ends(bed, a, b, deck - 2, top - 0.4)
    return solids + [
        solid for x in SIDES for solid in long_side("slatted", x * (a - 1.5), 0.3 - b, b - 0.3, deck - 2, rim - 0.8, 8)
    ]


def house(bed: Bed, a: float, b: float, top: float) -> list[Solid]:
    deck, eaves = 4.5, top - 0.75 * a - 1.5
    solids = berth(bed, a, b, deck) + corner_posts(bed, a, b, eaves + 1) + both_ends(bed, a, b, deck - 2, deck + 13)
    solids += long_side(bed.headboard, 1.5 - a, 0.3 - b, b - 0.3, deck - 2, deck + 13, 8)
    ridge = [(1.5 - a, eaves), (0, top - 1.4), (a - 1.5, eaves)]
    solids += [bar("frame", (x, y, 1.5 - b), (x, y, b - 1.5), 1.3, round=False) for x, y in ridge]
    return solids + [Rod("frame", (*foot, z), (*ridge[1], z), 1.4) for foot in ridge[::2] for z in (1.5 - b, b - 1.5)]


def raised_bed(bed: Bed, a: float, b: float, top: float) -> list[Solid]:
    """A bunk or a loft. Its open side is at +x, with the way up at its foot."""
    deck, opening = top - bed.units(0.4), b - 1.5 - bed.units(0.45)
    solids = berth(bed, a, b, deck, 3.4) + corner_posts(bed, a, b, top)
    solids += both_ends(bed, a, b, deck - 2, top - 0.6)
    for x, stop in (1.5 - a, b - 0.3), (a - 1.3, b - 0.3 if bed.stairs else opening):
        solids += long_side("planks", x, 0.3 - b, stop, deck - 2, top - 1.5, 0)
    if bed.style == "bunk bed":
        low = bed.units(0.34)
        solids += lower_berth(bed, a, b, low) + both_ends(bed, a, b, low - 2, low + bed.units(0.42))
    else:
        level = bed.units(0.74)
        solids += [
            Slab("frame", (-a + 0.4, level - 2.6, z - 1.1), (a - 0.4, level, z + 1.1)) for z in (1.5 - b, b - 1.5)
        ]
        solids.append(Slab("frame", (0.4 - a, level - 2.6, 1 - b), (2.6 - a, level, b - 1)))
        solids += [Slab("top", (1 - a, level - 2, 1 - b), (bed.units(0.62) - a, level + 0.4, b - 1))] * bed.desk
    if bed.stairs:
        edges = np.linspace(a, -a, 5).tolist()
        for step, x in enumerate(edges[:-1], 1):
            solids.append(Slab("frame", (-a, 0, b - 1), (x, deck * step / 4, b + bed.units(0.4))))
        return solids
    solids += [upright("frame", a + 0.4, z, 0, top - 1.5, 1.2, round=False) for z in (opening, b - 1.5)]
    rungs = np.linspace(0, deck - 1.5, 6 if bed.style == "loft bed" else 5)[1:]
    return solids + [bar("frame", (a + 0.4, y, opening), (a + 0.4, y, b - 1.5), 1.05, round=False) for y in rungs]
