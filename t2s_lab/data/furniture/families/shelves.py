"""Shelves, from bookcases to shoe racks: their phrases, odds and edits, then the family, and then its geometry."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Change, Part, Style, Wording, yes_or_no
from t2s_lab.data.furniture.edits.changes import flip, one_of
from t2s_lab.data.furniture.families import joinery
from t2s_lab.data.furniture.families.joinery import BOARD, PROUD, Cell, Clipped, Joinery, counted
from t2s_lab.data.furniture.finishes import Finish, draw_finish
from t2s_lab.data.furniture.solids import Post, Rod, Slab, Solid, upright
from t2s_lab.data.furniture.supports import SIDES, WHEEL, Space, wheel

# Phrases

STYLES = {
    "bookcase": Style(
        15,
        "bookcase:10|bookshelf:10|book shelf:3|bookshelves:2|book case:2|standard bookcase|library shelves:0.6|"
        "book shelves|library bookcase:0.6|book rack:0.6|dvd shelf:0.3",
        named=0.75,
        materials="wood:30|metal|plastic",
    ),
    "cube organizer": Style(
        6,
        "cube organizer:5|cube shelf:3|cube storage:3|cube bookcase:3|cubby shelf|cube organiser|cubbies|storage cubes|"
        "cube shelving unit|cubby storage|toy organizer:0.6|room divider shelf:0.5|record shelf:0.4",
        materials="wood:12|plastic",
    ),
    "staggered shelf": Style(
        2.5,
        "geometric bookcase:3|staggered bookshelf:2|zigzag shelf|s shaped bookcase|asymmetrical shelves|"
        "staggered shelves|zig zag bookshelf",
        materials="wood",
    ),
    "ladder shelf": Style(
        5,
        "ladder shelf:6|ladder bookcase:4|leaning shelf:2|ladder bookshelf:3|leaning bookcase:2|ladder shelves|"
        "leaning ladder shelf",
        named=0.95,
        materials="wood:3|metal:2",
    ),
    "open-frame shelf": Style(
        8,
        "etagere:3|etagere bookcase:3|shelving unit:4|storage rack:3|open shelving:2|industrial bookshelf:2|"
        "garage shelving:2|baker's rack|bakers rack|utility shelves|open bookshelf:2|shelving rack|pantry rack:0.6|"
        "kitchen rack|storage shelves:2",
        named=0.75,
        materials="metal:5|wood:2|plastic:0.3",
    ),
    "corner shelf": Style(
        3.5,
        "corner shelf:6|corner bookcase:3|corner shelves:2|corner bookshelf:2|corner shelving unit|corner rack:0.6",
        named=0.97,
        materials="wood:3|metal",
    ),
    "wall shelf": Style(
        6,
        "wall shelf:8|floating shelf:5|wall shelves:3|floating shelves:3|wall mounted shelf:3|hanging shelf|"
        "bathroom shelf|wall ledge:0.6|display ledge:0.5|spice rack:0.5|accent shelf:0.6|picture ledge:0.5",
        named=0.97,
        materials="wood:3|metal:2",
    ),
    "shoe rack": Style(
        4,
        "shoe rack:10|shoe shelf:2|shoe organizer:2|shoe storage:2|shoe stand|boot rack:0.5|shoe storage rack",
        named=0.97,
        materials="wood:3|metal:3|plastic",
    ),
}
NAMEABLE = {
    "frame": Part("frame:10|sides:2|uprights|supports|structure:0.5", 3),
    "shelf": Part("shelves:10|boards:2|tiers|planks:0.6|shelf boards:0.5", 4),
    "back": Part("back:3|back panel:4|backing", 1),
    "doors": joinery.DOORS,
    "drawers": Part("bins:4|drawers:2|baskets:2|storage bins:2|boxes", 2, optional=True),
    "legs": joinery.FEET,
    "handles": joinery.HANDLES,
}
TIERS = counted("tiers", "tier", "tiers", "shelf", 7)
SHELVES = counted("tiers", "shelf", "shelves", "shelf", 7)
WORDINGS = {
    **joinery.BASE_WORDINGS,
    **{
        name: words._replace(
            salience=0.55,
            whole=f"{words.whole}|{words.whole}|{SHELVES[name].whole}",
            feature=f"{words.feature}|{SHELVES[name].feature}|{SHELVES[name].feature}",
        )
        for name, words in TIERS.items()
    },
    **{name: words._replace(salience=0.65) for name, words in counted("cubes", "cube", "cubes", "", 16).items()},
    "columns=2": Wording(0.25, "double|double wide", feature="two columns|a divider in the middle|two sections"),
    "columns=3": Wording(0.25, "triple|triple wide", feature="three columns|three sections"),
    "back panel=yes": Wording(0.12, "closed back", "back", "", "a back panel:3|a solid back|a closed back"),
    "back panel=no": Wording(0.3, "open back:2|backless:2|open:2", "back", "", "an open back", "back:2|back panel:2"),
    "doors=yes": Wording(0.92, "", "doors", "", "doors:5|doors at the bottom:2|a cabinet below:2|a lower cupboard"),
    "doors=no": Wording(0.04, "", "doors", "", "", "doors"),
    "drawers=yes": Wording(0.92, "", "drawers", "", "bins:3|storage bins:2|baskets:2|drawers:2|fabric bins|boxes"),
    "drawers=no": Wording(0.04, "", "drawers", "", "", "bins|drawers:2|baskets"),
    "arched=yes": Wording(0.95, "arched:5|arch|round top", feature="an arched top:3|a rounded top|a curved top"),
    "braces=yes": Wording(
        0.5, "x frame|cross braced", "frame", "", "an x brace:2|cross braces|a crossed back|an x back"
    ),
    "mount=brackets": Wording(0.45, "bracket", "frame", "", "brackets:4|two brackets|angled brackets"),
    "mount=rails": Wording(0.3, "", "frame", "", "wall rails|two uprights|a track on the wall"),
    "mount=box": Wording(0.7, "box:2|cube|shadow box|rectangular", "frame", "", "closed sides|a box frame"),
    "mount=ledge": Wording(0.3, "", "frame", "", "a lip|a raised edge|a back board"),
    "slatted=yes": Wording(0.35, "slatted:3|slat", "shelf", "slatted:3|slat|open"),
    "width=narrow": Wording(0.6, "narrow:6|slim:3|skinny:2|small:2|thin:0.5|compact"),
    "width=wide": Wording(0.6, "wide:6|large:2|long:2|big|extra wide"),
    "height=low": Wording(0.4, "low:5|short:4|small:2"),
    "height=tall": Wording(0.35, "tall:8|high|floor to ceiling:0.4"),
}

# Odds


class Sort(NamedTuple):
    """How a style is made. Lengths are in metres, for a piece of medium width."""

    tiers: str
    columns: str
    pitch: float  # from one shelf to the next
    width: float  # of a column
    depth: float


SORTS = {
    "bookcase": Sort("2:1.5|3:3|4:4|5:6|6:3|7:0.6", "1:7|2:2|3:0.7", 0.33, 0.78, 0.32),
    "cube organizer": Sort("2:4|3:4|4:3|1:0.7", "2:4|3:4|4:3|1:0.7", 0.36, 0.36, 0.36),
    "staggered shelf": Sort("3|4:2|5:2|6", "1", 0.32, 0.8, 0.28),
    "ladder shelf": Sort("3|4:3|5:4|6:0.6", "1", 0.36, 0.64, 0.44),
    "open-frame shelf": Sort("2:0.6|3:3|4:4|5:5|6:1.5", "1:6|2", 0.38, 0.82, 0.38),
    "corner shelf": Sort("3:2|4:3|5:4|6", "1", 0.34, 0.42, 0.42),
    "wall shelf": Sort("1:4|2:3|3:3|4:0.6", "1", 0.26, 0.72, 0.2),
    "shoe rack": Sort("2:3|3:4|4:3|5:1.5", "1", 0.21, 0.76, 0.3),
}
STRETCH = {"narrow": 0.66, "medium": 1, "wide": 1.35}
CASED = ("bookcase", "cube organizer")
SQUARE = ("cube organizer", "corner shelf")  # their width is not free

# Edits


def new_grid(rng: Chance, shelves: Shelves) -> dict[str, Any]:
    return {"columns": int(rng.pick(SORTS[shelves.style].columns))}


def new_tiers(rng: Chance, shelves: Shelves) -> dict[str, Any]:
    return {"tiers": int(rng.pick(SORTS[shelves.style].tiers))}


CHANGES = (
    Change(8, ("tiers", "height", "cubes"), lambda d: True, new_tiers),
    Change(3, ("columns", "cubes"), lambda d: "|" in SORTS[d.style].columns, new_grid),
    Change(4, ("width",), lambda d: d.style not in SQUARE, one_of("width", "narrow|medium|wide")),
    Change(2, ("back panel",), lambda d: d.style in (*CASED, "corner shelf"), flip("backed")),
    Change(3, ("doors", "drawers"), lambda d: d.style in CASED, flip("closed")),
    Change(1, ("arched",), lambda d: d.style == "bookcase", flip("arched")),
    Change(1.5, ("support",), lambda d: d.style in CASED, one_of("support", "legs|plinth")),
    Change(2, ("braces",), lambda d: d.style == "open-frame shelf", flip("braces")),
    Change(2, ("wheels",), lambda d: d.style == "open-frame shelf", flip("wheels")),
    Change(3, ("mount",), lambda d: d.style == "wall shelf", one_of("mount", "brackets|rails|box|ledge")),
    Change(2, ("slatted",), lambda d: d.style == "shoe rack", flip("slatted")),
)


@dataclass(frozen=True)
class Shelves(Joinery):
    kind = "shelves"
    nouns = (
        "shelf:6|shelves:6|shelving unit:4|shelving:2|set of shelves:2|shelf unit|display shelf:2|storage shelf|rack"
    )
    uses = "books:2|display|storage:3|plants|keeping things tidy|the office|the living room|small spaces"
    styles, parts, wordings, changes = STYLES, NAMEABLE, WORDINGS, CHANGES

    tiers: int = 4  # the levels that things can be put on, less the top of a case
    columns: int = 1
    width: str = "medium"
    backed: bool = False
    closed: bool = False  # the lowest level: with doors in a bookcase, and bins in a cube organizer
    arched: bool = False
    braces: bool = False
    slatted: bool = False
    mount: str = "brackets"  # of a wall shelf

    @property
    def has_arch(self) -> bool:
        return self.arched and self.columns == 1 and self.tiers > 3

    @property
    def has_doors(self) -> bool:
        return self.closed and self.style == "bookcase" and self.tiers > 2

    @property
    def has_bins(self) -> bool:
        return self.closed and self.style == "cube organizer" and self.tiers > 1

    def draw(self, rng: Chance) -> Self:
        style = self.style
        return replace(
            self,
            **new_tiers(rng, self),
            **new_grid(rng, self),
            width="medium" if style in SQUARE else rng.pick("narrow|medium:3.5|wide"),
            backed=rng.happens({"bookcase": 0.85, "cube organizer": 0.5, "corner shelf": 0.5}.get(style, 0)),
            closed=rng.happens({"bookcase": 0.2, "cube organizer": 0.35}.get(style, 0)),
            arched=style == "bookcase" and rng.happens(0.16),
            braces=style == "open-frame shelf" and rng.happens(0.4),
            wheels=style == "open-frame shelf" and rng.happens(0.1),
            slatted=style == "shoe rack" and rng.happens(0.65),
            mount=rng.pick("brackets:3|rails:2|box:2|ledge:1.5"),
            support=rng.pick("plinth:5|legs") if style in CASED else "wall" if style == "wall shelf" else "legs",
            leg_style="tapered",
            round_legs=True,
            leg_thickness="medium",
            stretchers="none",
        )

    def draw_trim(self, rng: Chance, frame: Finish, colors: str) -> dict[str, Finish]:
        if not colors:
            plain = frame.material == "wood"
            frame = (
                joinery.painted_or_plain(rng, "")
                if plain
                else draw_finish(rng, frame.material, "black:5|grey:2|white:1.5|gold")
            )
        finishes = dict.fromkeys(("frame", "shelf", "back", "doors", "legs"), frame)
        cased = self.style in (*CASED, "staggered shelf")
        if rng.happens(0.06 if cased else 0.65 if frame.material == "metal" else 0.25):
            finishes["shelf"] = draw_finish(rng, "wood" if cased or self.slatted else "wood:9|glass", colors)
        if rng.happens(0.4 if colors else 0.12):
            finishes |= dict.fromkeys(
                rng.pick("back:2|doors|back doors").split(), joinery.painted_or_plain(rng, colors)
            )
        return finishes | {
            "drawers": draw_finish(rng, "fabric", colors),
            "handles": joinery.hardware(rng, finishes["doors"]),
        }

    def describe(self) -> dict[str, str]:
        style, height = self.style, self.dimensions()[1]
        attributes = {"tiers": str(self.tiers), "doors": yes_or_no(self.has_doors), "drawers": yes_or_no(self.has_bins)}
        if style in (*CASED, "corner shelf"):
            attributes["back panel"] = yes_or_no(self.backed)
        if style != "wall shelf":
            attributes["height"] = "low" if height < 0.95 else "tall" if height > 1.55 else "medium"
        if style not in SQUARE:
            attributes["width"] = self.width
        if "|" in SORTS[style].columns:
            attributes["columns"] = str(self.columns)
        if style in CASED:
            attributes["support"] = self.support
        return attributes | {
            "bookcase": {"arched": yes_or_no(self.has_arch)},
            "cube organizer": {"cubes": str(self.tiers * self.columns)},
            "open-frame shelf": {"braces": yes_or_no(self.braces), "wheels": yes_or_no(self.wheels)},
            "wall shelf": {"mount": self.mount},
            "shoe rack": {"slatted": yes_or_no(self.slatted)},
        }.get(style, {})

    def idle_features(self) -> str:
        return "open shelves:3|adjustable shelves|room for books:2|plenty of storage|space for display|sturdy shelves"

    def dimensions(self) -> tuple[float, float, float]:
        sort, scale = SORTS[self.style], self.vary("scale", 0.95, 1.05)
        width = sort.width * self.columns ** (1 if self.style in SQUARE else 0.75) * STRETCH[self.width]
        height = sort.pitch * self.tiers
        if self.style in CASED:
            height += 0.14 if self.support == "legs" else 0.06 * (self.style == "bookcase")
        elif self.style in ("open-frame shelf", "corner shelf", "shoe rack"):  # the highest level is their top
            height -= 0.55 * sort.pitch
        elif self.style == "wall shelf" and self.mount in ("brackets", "ledge"):
            height -= 0.35 * sort.pitch
        if self.style not in SQUARE:
            width *= self.vary("width", 0.94, 1.06)
        return scale * width, scale * height, scale * sort.depth

    def solids(self) -> list[Solid]:
        return BUILDERS[self.style](self, self.space())


# Geometry


def board(a: float, back: float, front: float, top: float, thickness: float = BOARD) -> Slab:
    return Slab("shelf", (-a, top - thickness, back), (a, top, front))


def levels(design: Shelves, lowest: float, highest: float) -> list[float]:
    return np.linspace(highest, lowest, design.tiers).tolist()


def case(design: Shelves, space: Space) -> list[Solid]:
    """A bookcase or a cube organizer."""
    a, b, top = space
    raised = design.style == "bookcase" or design.support == "legs"
    bottom = max(design.units(0.14), 4.5) if design.support == "legs" else 1.8 * raised
    outer = Cell(-a, a, bottom, top)
    inner = outer.grown(-BOARD / 2)
    rows = inner.rows([1.35 if design.has_arch else 1] + [1] * (design.tiers - 1))
    spring = top - min(a, top - rows[0].bottom) if design.has_arch else top  # where an arch starts

    def outline(part: str, margin: float, front: float, wall: float) -> list[Solid]:
        if not design.has_arch:
            return [outer.grown(-margin).slab(part, -b, front, wall)]
        dome = Cell(-a, a, 2 * spring - top, top).grown(-margin).slab(part, -b, front, wall, "oval")
        sides = outer.grown(-margin)._replace(top=top + 9).slab(part, -b, front, wall)
        return [Clipped(dome, (-a, spring - 1, -b), (a, top, b)), Clipped(sides, (-a, 0, -b), (a, spring + 1, b))]

    solids = outline("frame", 0, b, BOARD) + (outline("back", 1, BOARD - b, 0) if design.backed else [])
    solids += [board(a - 1, 0.5 - b, b - 0.3, row.bottom + BOARD / 2) for row in rows[:-1]]
    for column in inner.columns(design.columns)[1:]:
        solids.append(
            Slab("frame", (column.left - BOARD / 2, bottom + 1, 0.5 - b), (column.left + BOARD / 2, top - 1, b))
        )
    if design.has_doors:
        cupboard = rows[-1]._replace(top=rows[-2 if design.tiers > 4 else -1].top)
        solids.append(cupboard.slab("frame", 0.5 - b, b - 0.3))
        for index, cell in enumerate(cupboard.columns(2 * design.columns)):
            solids += joinery.door(cell, b + PROUD - 0.3, "knobs", 1 if index % 2 else -1)
    if design.has_bins:
        for cell in rows[-1].columns(design.columns):
            inside = cell.grown(-BOARD / 2 - 1.3)._replace(bottom=cell.bottom)
            solids.append(inside.slab("drawers", 1.5 - b, b - 0.8))
            solids += joinery.handle("bars", (cell.left + cell.right) / 2, inside.top - 3.5, b - 1.4, (1.2, 0))
    if design.support == "legs":
        return solids + joinery.base(design, Space(a, b, bottom))
    return solids + [Slab("frame", (-a, 0, -b), (a, bottom + 1, b))] * raised


def staggered(design: Shelves, space: Space) -> list[Solid]:
    """Each level rests on one end panel and one inner panel, which swap sides from level to level."""
    a, b, top = space
    heights = np.linspace(BOARD, top, design.tiers + 1).tolist()
    solids: list[Solid] = [board(a, -b, b, y) for y in heights]
    for index, (low, high) in enumerate(pairwise(heights)):
        side = SIDES[index % 2]
        for x in side * (a - BOARD / 2), -0.35 * side * a:
            solids.append(Slab("frame", (x - BOARD / 2, low - 1, -b), (x + BOARD / 2, high - 1, b)))
    return solids


def ladder(design: Shelves, space: Space) -> list[Solid]:
    """Upright rails behind and leaning rails in front, so that the shelves deepen towards the floor."""
    a, b, top = space
    radius, solids = 1.2, list[Solid]()
    foot, head = b - radius, 5.5 - b
    for x in radius - a, a - radius:
        solids.append(upright("frame", x, radius - b, 0, top, radius, round=False))
        solids.append(Post("frame", np.array([[x, 0, foot, radius], [x, top, head, radius]]), round=False))
        solids.append(Slab("frame", (x - radius, top - 2.2, -b), (x + radius, top, head + radius)))
    for y in levels(design, 0.55 * top / design.tiers, top - 0.55 * top / design.tiers):
        solids.append(board(a - 1, -b, foot + (head - foot) * y / top + 1.6, y))
        solids.append(Slab("shelf", (1 - a, y - 1, -b), (a - 1, y + 2, 2 - b)))
    return solids


def open_frame(design: Shelves, space: Space) -> list[Solid]:
    """Shelves between posts: an etagere or a shoe rack."""
    a, b, top = space
    radius = 1.25 if top > 45 else 1.5
    lift = 1.3 * WHEEL * design.wheels
    xs, zs = np.linspace(radius - a, a - radius, design.columns + 1).tolist(), (radius - b, b - radius)
    solids: list[Solid] = [upright("frame", x, z, lift, top, radius, round=False) for x in xs for z in zs]
    solids += [wheel(x, z) for x in xs for z in zs if design.wheels]
    heights = levels(design, lift + max(design.units(0.11), 5), top - (2.5 if design.style == "shoe rack" else 0))
    for y in heights:
        if design.slatted:
            solids += [Slab("frame", (x - radius, y - 2.8, 1 - b), (x + radius, y, b - 1)) for x in xs]
            solids += [board(a - 1, z - 1.3, z + 1.3, y) for z in np.linspace(1.6 - b, b - 1.6, 4 if b > 9 else 3)]
        else:
            solids.append(board(a - 0.6, 0.4 - b, b - 0.4, y))
    if design.braces:
        for left, right in pairwise(xs):
            ends = (heights[-1] - 1, heights[0] - 1.5)
            solids += [Rod("frame", (left, y0, zs[0]), (right, y1, zs[0]), 1.1) for y0, y1 in (ends, ends[::-1])]
    return solids


def corner(design: Shelves, space: Space) -> list[Solid]:
    """Quarter circles about the back left corner, on two walls or three posts."""
    a, _, top = space
    solids: list[Solid] = []
    for y in levels(design, 4.5, top):
        disc = Slab("shelf", (-3 * a, y - BOARD, -3 * a), (a, y, a), "round")
        solids.append(Clipped(disc, (0.4 - a, -1, 0.4 - a), (a + 1, top + 1, a + 1)))
    if design.backed:
        return [
            *solids,
            Slab("frame", (-a, 0, -a), (a, top, BOARD - a)),
            Slab("frame", (-a, 0, -a), (BOARD - a, top, a)),
        ]
    near, far = 1.25 - a, a - 1.25
    return solids + [
        upright("frame", x, z, 0, top, 1.25, round=False) for x, z in ((near, near), (near, far), (far, near))
    ]


def on_wall(design: Shelves, space: Space) -> list[Solid]:
    a, b, top = space
    pitch, thickness = design.units(SORTS[design.style].pitch), 2.8
    if design.mount == "box":
        rows = Cell(-a, a, 0, top).grown(-thickness / 2).rows([1] * design.tiers)
        solids: list[Solid] = [Cell(-a, a, 0, top).slab("frame", -b, b, thickness)]
        return solids + [board(a - 1, -b, b - 0.3, row.bottom + thickness / 2, thickness) for row in rows[:-1]]
    drop = {"brackets": 0.6, "rails": 0.35, "ledge": 0}[design.mount] * pitch
    lowest = max(drop, thickness)
    heights = levels(
        design, lowest, top if design.mount == "brackets" else top - 0.62 * pitch if design.tiers > 1 else lowest
    )
    solids = [board(a, 0.4 - b, b, y, thickness) for y in heights]
    if design.mount == "ledge":
        solids += [Slab("shelf", (-a, y - 1, b - BOARD), (a, y + 2.6, b)) for y in heights]
        return [*solids, Slab("frame", (-a, 0, -b), (a, top, BOARD - b))]
    for x in -0.68 * a, 0.68 * a:
        solids.append(Slab("frame", (x - 1.4, 0, -b), (x + 1.4, top - (design.mount == "brackets"), 2.6 - b)))
        if design.mount == "brackets":
            solids += [
                Rod("frame", (x, y - 0.85 * drop + 1, 1.3 - b), (x, y - thickness, 0.6 * b), 1.25) for y in heights
            ]
    return solids


BUILDERS = {
    "bookcase": case,
    "cube organizer": case,
    "staggered shelf": staggered,
    "ladder shelf": ladder,
    "open-frame shelf": open_frame,
    "corner shelf": corner,
    "wall shelf": on_wall,
    "shoe rack": open_frame,
}
