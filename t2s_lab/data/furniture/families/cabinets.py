"""Cabinets, from nightstands to wardrobes: their phrases, odds and edits, then the family, and then its geometry.

A front is written as a layout. Bands run from the top down, with "/" between them. A band's columns have spaces between
them, and a column is a stack of cells from the top down: "d" is a drawer, "D" a door, "o" an open shelf and "_" room
for knees. So "d d/D D" is two drawers over two doors, and "D ddd D" is three drawers between two doors.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Change, Part, Style, Wording, yes_or_no
from t2s_lab.data.furniture.edits.changes import flip, one_of
from t2s_lab.data.furniture.families import joinery
from t2s_lab.data.furniture.families.joinery import BOARD, GRIP, PROUD, Cell, Joinery, counted
from t2s_lab.data.furniture.finishes import Finish, draw_finish
from t2s_lab.data.furniture.solids import Slab, Solid, tube, upright
from t2s_lab.data.furniture.supports import SIDES, Space

# Phrases

WOOD = "wood:30|metal|plastic"
STYLES = {
    "cabinet": Style(
        7,
        "storage cabinet:5|accent cabinet:4|cupboard:4|kitchen cabinet:2|base cabinet|shoe cabinet|bar cabinet|"
        "bathroom cabinet|office cabinet|entryway cabinet|side cabinet|hall cabinet|wine cabinet:0.5|accent chest:0.5",
        named=0.4,
        materials="wood:12|metal|plastic:0.5",
    ),
    "wardrobe": Style(
        6,
        "wardrobe:10|armoire:5|closet:2|wardrobe closet:2|clothes cabinet|almirah:0.5|wardrobe armoire|"
        "clothes cupboard:0.5|freestanding closet|bedroom armoire:0.5",
        named=0.97,
        materials=WOOD,
    ),
    "dresser": Style(
        6, "dresser:14|double dresser:2|bedroom dresser:2|bureau|dressers:0.5|nursery dresser:0.4", 0.97, WOOD
    ),
    "chest of drawers": Style(
        5,
        "chest of drawers:10|chest:4|drawer chest:2|tallboy|drawer unit|lingerie chest:0.6|bachelor's chest:0.6|"
        "highboy:0.4|commode:0.4|set of drawers|storage drawers|drawer tower:0.4",
        named=0.95,
        materials=WOOD,
    ),
    "nightstand": Style(
        6.5,
        "nightstand:12|night stand:4|bedside table:5|bedside cabinet:2|night table|bedside chest|nightstands:0.6|"
        "bed side table|bedside drawers:0.5",
        named=0.97,
        materials=WOOD,
    ),
    "sideboard": Style(
        5,
        "sideboard:10|buffet:3|credenza:4|buffet cabinet:2|buffet table|sideboard buffet|server:0.4|side board:0.6",
        named=0.9,
        materials=WOOD,
    ),
    "tv stand": Style(
        5,
        "tv stand:12|media console:3|tv cabinet:3|entertainment center:3|tv unit:2|tv console:2|television stand|"
        "media cabinet|entertainment unit|tv bench:0.5|media unit:0.5",
        named=0.97,
        materials=WOOD,
    ),
    "filing cabinet": Style(
        2.5,
        "filing cabinet:8|file cabinet:6|office drawers|file drawers:0.6|vertical file:0.5|filing drawers:0.5",
        named=0.97,
        materials="metal:3|wood:2",
    ),
    "bathroom vanity": Style(
        3,
        "bathroom vanity:8|vanity:3|sink cabinet:2|vanity with sink:2|vanity unit|bath vanity|sink vanity|"
        "bathroom vanity set|vanity cabinet|washstand:0.4",
        named=0.99,
        materials="wood",
    ),
    "makeup vanity": Style(
        1.5, "makeup vanity:5|dressing table:4|vanity table:2|vanity desk|bedroom vanity|vanity set", 0.99, "wood"
    ),
    "display cabinet": Style(
        2.5,
        "display cabinet:5|china cabinet:4|curio cabinet:3|hutch:3|display case:2|china hutch|vitrine:0.5|curio:0.5",
        named=0.92,
        materials="wood:8|metal",
    ),
    "pantry": Style(
        2.5,
        "pantry cabinet:4|kitchen pantry:3|linen cabinet:3|pantry:2|linen tower|larder:0.5|utility cabinet|"
        "broom cupboard:0.5|garage cabinet:0.5|locker",
        named=0.75,
        materials="wood:5|metal",
    ),
    "wall cabinet": Style(
        1.5, "wall cabinet:5|medicine cabinet:3|wall cupboard|upper cabinet|bathroom wall cabinet", 0.97, WOOD
    ),
    "kitchen island": Style(1.5, "kitchen island:6|kitchen cart:2|island|microwave cart:0.6", 0.99, "wood"),
    "trunk": Style(
        1.2,
        "blanket chest:3|trunk:2|storage trunk:2|toy box:2|toy chest|storage chest:2|hope chest|cedar chest",
        0.99,
        WOOD,
    ),
}
NAMEABLE = {
    "frame": joinery.BODY,
    "doors": joinery.DOORS,
    "drawers": joinery.DRAWERS,
    "top": Part("top:10|countertop|surface|worktop:0.4", 2.5, compound="top:3|topped"),
    "legs": joinery.FEET,
    "handles": joinery.HANDLES,
    "glass": Part("glass:3|panes|glass panels", 0.2),
    "basin": Part("sink:4|basin:2", 0.3),
}
WORDINGS = {
    **joinery.BASE_WORDINGS,
    **counted("drawer count", "drawer", "drawers", "drawers", 10, implies="drawers"),
    **counted("door count", "door", "doors", "doors", 6, implies="doors"),
    "drawers=yes": Wording(0.45, "", "drawers", "", "drawers:8|storage drawers|drawer storage|pull out drawers"),
    "drawers=no": Wording(0.12, "", "drawers", "", "", "drawers:4|drawer"),
    "doors=yes": Wording(0.3, "", "doors", "", "doors:8|a cupboard|closed storage|hinged doors:0.5|cabinet doors"),
    "doors=no": Wording(0.08, "", "doors", "", "", "doors:4|door"),
    "drawer place=top": Wording(0.2, "", "drawers", "", "drawers on top|drawers above|a top drawer", implies="drawers"),
    "drawer place=bottom": Wording(
        0.25, "", "drawers", "", "drawers at the bottom|drawers below|bottom drawers", implies="drawers"
    ),
    "drawer place=middle": Wording(0.3, "", "drawers", "", "drawers in the middle|center drawers", implies="drawers"),
    "drawer place=right": Wording(
        0.3, "", "drawers", "", "drawers on the right|drawers on one side", implies="drawers"
    ),
    "drawer place=both": Wording(0.3, "", "drawers", "", "drawers on both sides|side drawers", implies="drawers"),
    "shelf=yes": Wording(
        0.65, "", "shelf", "", "an open shelf:3|open shelves:2|a shelf:2|open storage:2|a cubby|open shelving|shelves"
    ),
    "shelf=no": Wording(0.03, "", "shelf", "", "", "open shelves|shelf|open storage"),
    "front=flat": Wording(0.08, "flat front|flat panel|slab front", feature="flat fronts|plain fronts|smooth fronts"),
    "front=paneled": Wording(
        0.45,
        "shaker:2|shaker style|farmhouse:2|paneled|country style",
        feature="recessed panels|shaker fronts|framed fronts",
    ),
    "front=glass": Wording(
        0.9,
        "glass front:2|glass door:2|glazed",
        "doors",
        "",
        "glass doors:6|a glass front|glazed doors",
        implies="doors",
    ),
    "front=mirrored": Wording(
        0.95, "mirrored:3|mirror front", "doors", "", "mirrored doors:3|mirror doors|a mirrored front", implies="doors"
    ),
    "handles=knobs": Wording(0.2, "", "handles", "round:2|knob", "knobs:4|round knobs:2|small knobs"),
    "handles=bars": Wording(0.15, "", "handles", "bar:2|long|straight", "bar handles:2|bar pulls|long handles"),
    "handles=none": Wording(0.6, "handleless:2|push to open", "handles", "", "", "handles:5|knobs|hardware"),
    "top=overhanging": Wording(
        0.1, "", "top", "overhanging|projecting", "a cornice|a lip around the top|crown molding"
    ),
    "mirror=round": Wording(
        0.9, "", "glass", "", "a round mirror:3|a mirror:2|mirror|a circular mirror|an oval mirror:0.5"
    ),
    "mirror=rectangular": Wording(0.9, "", "glass", "", "a mirror:3|mirror:2|a rectangular mirror:2|a large mirror"),
    "mirror=none": Wording(0.1, "", "glass", "", "", "mirror"),
    "sinks=1": Wording(0.35, "single:2|single sink:2", "basin", "", "a sink:3|one sink|a single basin|a vessel sink"),
    "sinks=2": Wording(0.95, "double:3|double sink:3", "basin", "", "two sinks:3|double sinks|2 basins"),
    "width=narrow": Wording(0.55, "narrow:6|slim:3|skinny|small:3|compact:2|thin:0.5"),
    "width=wide": Wording(0.55, "wide:6|large:3|long:2|big:2|extra wide|oversized:0.5"),
    "height=low": Wording(0.45, "low:5|short:4|low profile"),
    "height=tall": Wording(0.6, "tall:8|high:2|extra tall"),
}

# Odds


class Sort(NamedTuple):
    """How a style is made. Lengths are in metres, for a piece of medium width and height."""

    layouts: str
    column: float  # the width of each column beyond the first
    width: float  # with one column
    height: float
    depth: float
    supports: str = "legs:5|plinth:4|sled:0.6"
    fronts: str = "flat:3|paneled:2"
    row: float = 0  # height that each drawer of a stack adds


SORTS = {
    "cabinet": Sort(
        "D D:6|D:1.5|d d/D D:2|d/D D:1.5|d/D|o/D D|D ddd|D D D:0.7",
        0.34,
        0.48,
        0.88,
        0.4,
        fronts="flat:3|paneled:3|glass",
    ),
    "wardrobe": Sort(
        "D D:5|D D/d:2|D D/dd:3|D D D:2|D D D/d d d|D D D D:1.5|D:0.6|D Ddd:1.2|D Ddd D",
        *(0.46, 0.66, 1.95, 0.61, "plinth:5|legs:2", "flat:4|paneled:4|mirrored:1.3"),
    ),
    "dresser": Sort(
        "ddd ddd:8|dddd dddd:2|dd dd|d d d/dd dd:2|ddd ddd ddd:1.5|d d/ddd", 0.4, 0.92, 0.4, 0.47, row=0.15
    ),
    "chest of drawers": Sort("ddd:4|dddd:4|ddddd:4|dddddd|d d/ddd:1.5|d d/dddd", 0, 0.78, 0.28, 0.45, row=0.18),
    "nightstand": Sort("dd:6|ddd:3|do:4|od:1.5|d:3|dD:2|oD|D|odd", 0, 0.48, 0.58, 0.4, "legs:8|plinth:3|sled|wall:0.6"),
    "sideboard": Sort(
        "D D D:3|D D D D:3|D ddd D:4|d d d/D D D:2|D D ddd:2|D oo D|d d/D D",
        *(0.32, 0.8, 0.82, 0.44, "legs:7|plinth:2|sled:1.5", "flat:5|paneled:3|glass"),
    ),
    "tv stand": Sort(
        "D oo D:5|o o/d d:2|o o o/d d d:1.5|D D D:1.5|D D D D|oo oo|D o D:2|d d d",
        *(0.22, 0.96, 0.58, 0.42, "legs:6|plinth:3|sled|wall", "flat:6|paneled:3|glass"),
    ),
    "filing cabinet": Sort("dd:4|ddd:4|dddd:3|ddddd:0.6", 0, 0.44, 0.14, 0.55, "plinth:3|wheels", "flat", row=0.28),
    "bathroom vanity": Sort(
        "D D:4|d/D D:2|dd:2|D ddd:2|D ddd D:2|dd dd:1.5|D D D D|D:0.7",
        0.34,
        0.55,
        0.84,
        0.52,
        "legs:3|plinth:3|wall:1.5",
    ),
    "makeup vanity": Sort("ddd d__ ddd:2|d d:3|d d d|d__ ddd:2", 0.18, 0.8, 0.76, 0.44, "legs"),
    "display cabinet": Sort(
        "D D:3|D:1.5|D D/d d/D D:3|D D/dd:2|D D D/d d d/D D D|D D/D D", 0.42, 0.66, 1.8, 0.44, "plinth|legs", "glass"
    ),
    "pantry": Sort("D D/D D:3|D/D:2|D D/d/D D:2|D/d/D|D/o/D|D:1.5|D D:2|oo/D", 0.34, 0.54, 1.75, 0.45, "plinth:4|legs"),
    "wall cabinet": Sort("D D:4|D:3|D D/o:2|D/o", 0.2, 0.45, 0.68, 0.22, "wall", "flat:2|paneled:3|mirrored:2|glass"),
    "kitchen island": Sort(
        "d d/D D:3|dD doo:2|d d d/D D D|dD doo dD|d d/oo", 0.3, 0.8, 0.92, 0.62, "plinth:2|legs|wheels:2"
    ),
    "trunk": Sort("-", 0, 0.95, 0.5, 0.48, "plinth:2|legs"),
}
STRETCH = {"narrow": 0.78, "low": 0.84, "medium": 1, "wide": 1.25, "tall": 1.18}
WIDTHS, HEIGHTS = "narrow|medium:4|wide", "low|medium:5|tall"
ON_STILTS = ("d", "d d", "d d d")  # a single row of drawers stands on long legs, but in a tv stand

# Edits


def new_layout(rng: Chance, cabinet: Cabinet) -> dict[str, Any]:
    """Another front that suits the same base and the same doors."""
    other = replace(cabinet, layout=rng.pick(SORTS[cabinet.style].layouts))
    suits = (cabinet.support == "legs" or not other.on_stilts) and ("D" in other.layout or not cabinet.glazed)
    return {"layout": other.layout} if suits else {}


def new_base(rng: Chance, cabinet: Cabinet) -> dict[str, Any]:
    support = "legs" if cabinet.on_stilts else rng.pick(SORTS[cabinet.style].supports)
    if support == "wheels":
        return {"support": "legs", "wheels": True, "leg_style": "straight", "round_legs": True}
    return {"support": support, "wheels": False}


def new_front(rng: Chance, cabinet: Cabinet) -> dict[str, Any]:
    return {"front": rng.pick(SORTS[cabinet.style].fronts if "D" in cabinet.layout else "flat:2|paneled")}


def new_leg_style(rng: Chance, design: Joinery) -> dict[str, Any]:
    style = rng.pick("straight:5|tapered:3|splayed:2")
    return {"leg_style": style, "round_legs": style != "straight"}


MIRRORS = {"dresser": "none:10|rectangular|round:0.6", "makeup vanity": "none:0.3|rectangular|round:1.5"}
CHANGES = (
    Change(8, ("drawers", "drawer count", "doors", "door count", "shelf"), lambda d: d.style != "trunk", new_layout),
    Change(3, ("support", "wheels"), lambda d: not d.on_stilts, new_base),
    Change(2, ("front",), lambda d: d.style not in ("display cabinet", "filing cabinet"), new_front),
    Change(2.5, ("handles",), lambda d: True, one_of("handles", "knobs|bars|none")),
    Change(3, ("width",), lambda d: True, one_of("width", "narrow|medium|wide")),
    Change(3, ("height",), lambda d: True, one_of("height", "low|medium|tall")),
    Change(1, ("leg style",), lambda d: d.support == "legs" and not d.wheels, new_leg_style),
    Change(3, ("mirror",), lambda d: d.style in MIRRORS, one_of("mirror", "none|round|rectangular")),
    Change(0.4, ("top",), lambda d: d.style != "trunk", flip("overhang")),
)


@dataclass(frozen=True)
class Cabinet(Joinery):
    kind = "cabinet"
    nouns = "cabinet:20|cupboard:2|storage cabinet:2|storage unit:0.6|cabinets:0.4"
    uses = "storage:3|clothes|keeping things tidy|dishes|linens|the bedroom|the hallway|small spaces|the living room"
    styles, parts, wordings, changes = STYLES, NAMEABLE, WORDINGS, CHANGES

    layout: str = "D D"
    front: str = "flat"
    handles: str = "knobs"
    overhang: bool = False  # of the top
    mirror: str = "none"  # that stands on the top
    width: str = "medium"  # for its style, as is the height
    height: str = "medium"

    @property
    def glazed(self) -> bool:
        return self.front in ("glass", "mirrored")

    @property
    def on_stilts(self) -> bool:
        return self.style == "makeup vanity" or (self.layout in ON_STILTS and self.style != "tv stand")

    @property
    def bands(self) -> list[list[str]]:
        return [band.split() for band in self.layout.split("/")]

    @property
    def columns(self) -> int:
        return max(map(len, self.bands))

    @property
    def sinks(self) -> int:
        return (self.style == "bathroom vanity") * (1 + (self.columns > 2))

    def draw(self, rng: Chance) -> Self:
        cabinet = replace(
            self,
            layout=rng.pick(SORTS[self.style].layouts),
            handles=rng.pick("bars" if self.style == "filing cabinet" else "knobs:5|bars:5|none:0.8"),
            overhang=self.style != "filing cabinet" and rng.happens(0.9 if self.style == "kitchen island" else 0.45),
            mirror=rng.pick(MIRRORS.get(self.style, "none")),
            width=rng.pick(WIDTHS),
            height=rng.pick(HEIGHTS),
            leg_thickness="medium",
            stretchers="none",
            **new_leg_style(rng, self),
        )
        front = {"front": "flat"} if self.style == "filing cabinet" else new_front(rng, cabinet)
        return replace(cabinet, **front, **new_base(rng, cabinet))

    def draw_trim(self, rng: Chance, frame: Finish, colors: str) -> dict[str, Finish]:
        if frame.material == "wood" and not colors:
            frame = joinery.painted_or_plain(rng, "")
        fronts = joinery.painted_or_plain(rng, colors) if rng.happens(0.5 if colors else 0.14) else frame
        finishes = dict.fromkeys(("frame", "top", "legs", "shelf"), frame) | {"doors": fronts, "drawers": fronts}
        if rng.happens(0.8 if self.style in ("bathroom vanity", "kitchen island") else 0.16):
            stony = self.style in ("bathroom vanity", "kitchen island")
            finishes["top"] = draw_finish(rng, "stone:3|wood" if stony else "wood:4|stone", colors)
        if self.support == "sled" or rng.happens(0.35):
            finishes["legs"] = draw_finish(rng, "metal", colors or "black:3|gold:2|grey")
        return finishes | {
            "handles": joinery.hardware(rng, fronts),
            "glass": draw_finish(rng, "glass", "clear"),
            "basin": draw_finish(rng, "stone", "white"),
        }

    def describe(self) -> dict[str, str]:
        drawers, doors, shelves = (self.layout.count(cell) for cell in "dDo")
        attributes = {"width": self.width, "height": self.height, "handles": self.handles, "front": self.front}
        attributes |= {"drawers": yes_or_no(drawers), "doors": yes_or_no(doors), "shelf": yes_or_no(shelves)}
        attributes |= {"top": "overhanging" if self.overhang else "flush", "columns": str(self.columns)}
        counts = {"drawer count": drawers, "door count": doors, "shelf count": shelves, "sinks": self.sinks}
        attributes |= {name: str(count) for name, count in counts.items() if count}
        if drawers and (doors or shelves):
            attributes["drawer place"] = drawer_place(self)
        if self.style in MIRRORS:
            attributes["mirror"] = self.mirror
        return attributes | joinery.base_attributes(self)

    def idle_features(self) -> str:
        return (
            "storage:3|plenty of storage:2|lots of room inside|a flat top|soft close hinges|adjustable shelves inside"
        )

    def case_height(self) -> float:
        """In metres, from the floor to the top."""
        sort = SORTS[self.style]
        rows = sum(max(map(len, band)) for band in self.bands)
        height = (sort.height + sort.row * rows) * self.vary("height", 0.96, 1.04)
        height *= STRETCH[self.height] ** (0.6 if height > 1.5 or self.style == "tv stand" else 1)
        return height * (0.76 if self.support == "wall" and self.style != "wall cabinet" else 1)

    def dimensions(self) -> tuple[float, float, float]:
        sort = SORTS[self.style]
        width = (sort.width + sort.column * (self.columns - 1)) * self.vary("width", 0.95, 1.05)
        width *= STRETCH[self.width] ** (0.7 if max(width, sort.height) > 1.3 else 1)  # large pieces vary less
        above = 0.7 if self.mirror != "none" else 0.24 if self.sinks else 0
        return width, self.case_height() + above, sort.depth * self.vary("depth", 0.92, 1.08)

    def solids(self) -> list[Solid]:
        (a, b, _), top = self.space(), self.units(self.case_height())
        lip, b = 1.4 * self.overhang, b - (GRIP + PROUD) / 2  # the case reaches from -b to b, and the fronts beyond
        face = b + PROUD
        bottom = clearance(self, top)
        solids: list[Solid] = [Slab("top", (-a, top - 2.4, -b), (a, top, face + lip), soft=0.5)]
        case = Cell(lip - a, a - lip, bottom, top - 1.2)
        if self.style == "trunk":
            solids += trunk(self, case, -b, face)
        else:
            solids += [
                solid for kind, cell, hinge in cells(self, case) for solid in fill(self, kind, cell, hinge, -b, face)
            ]
        solids += mirror(self, a, b, top) + sinks(self, a, b, top)
        if "_" in self.layout:
            return solids + desk_legs(self, case, b)
        return solids + joinery.base(self, Space(a - lip, b, bottom))


# Geometry


def drawer_place(cabinet: Cabinet) -> str:
    """Where the drawers are among the doors and shelves."""
    bands = cabinet.bands
    has = ["d" in "".join(band) for band in bands]
    if len(bands) > 1:
        return "top" if has[0] else "bottom" if has[-1] else "middle"
    (band,) = bands
    if all("d" in column for column in band):
        return "top" if band[0][0] == "d" else "bottom"
    return "right" if "d" in band[-1] else "middle"


def clearance(cabinet: Cabinet, top: float) -> float:
    """The height of the case's underside."""
    if cabinet.on_stilts:
        return 0.2 * top if "_" in cabinet.layout else top - max(cabinet.units(0.19), 10)
    if cabinet.wheels:
        return 4.6
    if cabinet.support in ("plinth", "wall"):
        return 2.6 * (cabinet.support == "plinth")
    return max(cabinet.units(cabinet.vary("legs", 0.12, 0.17)), 6.5 if cabinet.support == "sled" else 4.5)


def cells(cabinet: Cabinet, case: Cell) -> Iterator[tuple[str, Cell, int]]:
    """Each cell of the layout, with the side that a door there is hung on. Cells meet in the middle of a board."""
    weights = {"d": 1, "_": 1, "o": 1.25, "D": max(1.9, cabinet.case_height() / 0.4)}
    stacks = [[[weights[kind] for kind in column] for column in band] for band in cabinet.bands]
    heights = [max(map(sum, band)) for band in stacks]
    for band, stack, row in zip(cabinet.bands, stacks, case.grown(-BOARD / 2).rows(heights)):
        for index, (column, own, strip) in enumerate(zip(band, stack, row.columns(len(band)))):
            hinge = 1 if index % 2 or 0 < index == len(band) - 1 else -1
            yield from ((kind, cell, hinge) for kind, cell in zip(column, strip.rows(own)))


def fill(cabinet: Cabinet, kind: str, cell: Cell, hinge: int, back: float, face: float) -> list[Solid]:
    box, paneled = cell.grown(BOARD / 2), cabinet.front != "flat"
    if kind == "_":
        return []
    if kind == "o":
        return [box.slab("frame", back, face - 0.6, wall=BOARD), box.slab("frame", back, back + BOARD)]
    block = box.slab("frame", back, face - PROUD)
    if kind == "d":
        return [block, *joinery.drawer(cell, face, cabinet.handles, cabinet.front == "paneled")]
    upper = cell.top > 0.7 * cabinet.units(cabinet.case_height())  # a hutch has glass above, and wood below
    solids = [block, *joinery.door(cell, face, cabinet.handles, hinge, paneled, cabinet.glazed and upper)]
    if cabinet.front == "glass" and upper:  # glazing bars, which tell glass from a mirror
        panes = cell.grown(-1.2).rows(
            [1] * (3 if cabinet.style == "display cabinet" and len(cabinet.bands) == 1 else 2)
        )
        solids += [
            pane._replace(bottom=pane.top - 0.9, top=pane.top + 0.9).slab("doors", face - 3, face) for pane in panes[1:]
        ]
    return solids


def trunk(cabinet: Cabinet, case: Cell, back: float, face: float) -> list[Solid]:
    """A box whose lid is set off by a groove."""
    body = case._replace(top=case.top - 3)
    solids: list[Solid] = [case.grown(-1.5)._replace(top=case.top).slab("frame", back + 1.5, face - PROUD)]
    if cabinet.front == "paneled":
        solids += [panel.grown(1.5).slab("frame", back, face, wall=3) for panel in body.grown(-1.5).columns(3)]
    solids.append(body.slab("frame", back, face - 1.4 * (cabinet.front == "paneled")))
    return solids + joinery.handle(cabinet.handles, 0, body.top - 2, face, (4, 0))


def desk_legs(cabinet: Cabinet, case: Cell, b: float) -> list[Solid]:
    """Legs at the corners, each long enough to reach the case above it."""
    solids: list[Solid] = []
    for side, column in zip(SIDES, (cabinet.bands[0][0], cabinet.bands[0][-1])):
        reach = case.top - 2 if "_" in column else case.bottom + 1
        legs = joinery.base(cabinet, Space(case.right, b, reach))
        solids += [leg for leg in legs if side * leg.bounds()[0][0] > 0]
    return solids


def mirror(cabinet: Cabinet, a: float, b: float, top: float) -> list[Solid]:
    if cabinet.mirror == "none":
        return []
    rise = cabinet.units(0.7)
    half = min(0.5 * rise if cabinet.mirror == "round" else 0.62 * a, a - 2)
    cell = Cell(-half, half, top - 1, top + rise)
    return [
        cell.slab("frame", -b, 3.6 - b, wall=2.3, outline=cabinet.mirror),
        cell.grown(-1.5).slab("glass", -b, 2.3 - b, outline=cabinet.mirror),
        Slab("frame", (-0.4 * half, top - 1, -b), (0.4 * half, top + 1.6, 3.6 - b)),
    ]


def sinks(cabinet: Cabinet, a: float, b: float, top: float) -> list[Solid]:
    """Bowls that stand on the top, each with a tap behind it."""
    solids: list[Solid] = []
    half, rim, spout = (
        min(cabinet.units(0.22), 0.7 * a / max(cabinet.sinks, 1)),
        cabinet.units(0.11),
        cabinet.units(0.24),
    )
    for x in [-a / 2, a / 2] if cabinet.sinks == 2 else [0.0] * cabinet.sinks:
        low, high = (x - half, top - 1, 5.5 - b), (x + half, top + rim, b - 1)
        solids.append(Slab("basin", low, high, corner=0.6 * half, soft=0.9, wall=2.2))
        solids.append(Slab("basin", low, (high[0], top + 1.2, high[2]), corner=0.6 * half))
        bend = (x, top + spout - 1.3, 2.4 - b)
        solids += [
            upright("handles", x, bend[2], top - 1, bend[1], 1.3),
            *tube("handles", [bend, (x, bend[1], -0.25 * b)], 1.3),
        ]
    return solids
