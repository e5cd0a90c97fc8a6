"""Tables and desks: their phrases, odds and edits, then the family, and then its geometry."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np

from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import SIZE, Change, Design, Part, Style, Wording, draw_design, yes_or_no
from t2s_lab.data.furniture.edits.changes import LEG_CHANGES, NEW_STRETCHERS, flip, one_of
from t2s_lab.data.furniture.finishes import Finish, draw_finish
from t2s_lab.data.furniture.solids import Rod, Slab, Solid
from t2s_lab.data.furniture.support_words import FRAME, LEGS, SUPPORT_WORDINGS, leg_length, support_attributes
from t2s_lab.data.furniture.supports import SUPPORTS, Space, end_frames, leg_posts, leg_radius, panels

# Phrases

STYLES = {
    "dining table": Style(
        18,
        "dining table:6|kitchen table:2|dinner table|dining room table|dinning table:0.5|"
        "conference table:0.4|restaurant table:0.4",
        named=0.16,
    ),
    "coffee table": Style(
        12,
        "coffee table:14|center table|centre table:0.5|tea table|teapoy:0.7|cocktail table:0.3|living room table:0.6",
        named=0.45,
    ),
    "side table": Style(
        6,
        "side table:5|end table:4|bedside table:2|nightstand|night stand:0.5|accent table:0.5|"
        "corner table:0.4|lamp table:0.4",
        named=0.5,
    ),
    "console table": Style(
        2.5, "console table:5|hall table|hallway table|entryway table|wall table:0.5|console:0.4", named=0.6
    ),
    "bar table": Style(
        3.5, "bar table:5|pub table|bistro table|high top table|standing table|bar height table", named=0.35
    ),
    "pool table": Style(
        1, "pool table:6|billiard table:2|snooker table:2|billiards table", named=1, materials="wood:10|metal"
    ),
    "desk": Style(
        6,
        "desk:10|office desk:2|computer desk:2|writing desk|office table:2|study table:2|computer table:2|"
        "workstation:0.5",
    ),
}
IDLE_FEATURES = (
    "a flat top:3|a flat surface:2|a smooth top|a plain top|a wide top|a large surface|a vase on it|"
    "room for six people|space underneath"
)
NAMEABLE = {
    "legs": LEGS,
    "top": Part(
        "top:16|surface:3|table top:2|tabletop:2|top surface|upper part:0.3|slab:0.3|counter top:0.3",
        8,
        compound="top:3|topped",
    ),
    "frame": FRAME,
    "shelf": Part("shelf:6|lower shelf:2|bottom shelf", 0.7, optional=True),
    "drawers": Part("drawers:5|drawer fronts", 0.7, optional=True),
}
WORDINGS = SUPPORT_WORDINGS | {
    "outline=rectangular": Wording(
        0.5,
        "rectangular:8|rectangle:3|rectangular shaped:2|rectangle shaped:2|rectangle shape|oblong:0.4",
        "top",
        "rectangular:4|rectangle:2|rectangular shaped",
    ),
    "outline=square": Wording(
        0.7, "square:8|square shaped:3|square shape|squared:0.4", "top", "square:4|square shaped"
    ),
    "outline=round": Wording(
        0.8,
        "round:8|circular:5|round shaped:2|circle|circular shaped|round shape|circle shaped:0.5",
        "top",
        "round:4|circular:3|round shaped|disc:0.3",
    ),
    "outline=oval": Wording(
        0.9,
        "oval:8|oval shaped:4|elliptical|oval shape|egg shaped:0.3|oval-shaped",
        "top",
        "oval:4|oval shaped:2|elliptical",
    ),
    "outline=hexagonal": Wording(
        0.97, "hexagonal:4|hexagon|six sided|hexagon shaped|octagonal", "top", "hexagonal:3|hexagon|polygonal"
    ),
    "outline=triangular": Wording(
        0.97, "triangular:4|triangle|triangle shaped:2|three sided", "top", "triangular:3|triangle"
    ),
    "outline=semicircular": Wording(
        0.97,
        "semicircular:2|half round:2|half moon|semi circular|half circle",
        "top",
        "semicircular|half circle|half moon",
    ),
    "outline=L-shaped": Wording(0.97, "l shaped:3|l-shaped:3|corner:2|l shape", "top", "l shaped|l-shaped"),
    "height=low": Wording(0.22, "low:6|short:3|low height|low lying:0.5|low profile:0.5"),
    "height=tall": Wording(0.45, "tall:6|high:3|very tall:0.5|taller:0.2"),
    "height=medium": Wording(0.02, "medium height|medium sized|standard height"),
    "long=yes": Wording(0.3, "long:6|narrow:2|elongated|long narrow|lengthy:0.4", "top", "long:3|narrow"),
    "top=thick": Wording(0.45, "heavy|chunky|thick", "top", "thick:6|chunky|heavy"),
    "top=thin": Wording(0.04, "slim|thin", "top", "thin:4|slim"),
    "rounded corners=yes": Wording(
        0.6, "", "top", "", "rounded corners:4|rounded edges:2|curved corners|round corners|curved edges"
    ),
    "edge=apron": Wording(0.06, "", "frame", "", "an apron|a skirt under the top|a frame under the top"),
    "edge=rim": Wording(
        0.35, "", "top", "inset|inlaid|framed", "a border around the top|a rim|an inlay|a trim around the edge"
    ),
    "shelf=yes": Wording(
        0.88,
        "two tier:0.3|two level:0.2|double layered:0.1",
        "shelf",
        "",
        "a shelf:8|a lower shelf:3|a shelf underneath:3|a bottom shelf:2|a shelf below:2|shelf:2|"
        "a storage shelf|one shelf|a second level|a rack below|an open shelf|a shelf under the top|"
        "a shelf in the middle:0.5|a small shelf|a shelf for magazines:0.5|an extra shelf at the bottom|"
        "storage space below:0.6",
    ),
    "shelf=no": Wording(0.02, "", "shelf", "", "", "shelf:2|shelves|storage"),
    "shelf count=2": Wording(
        0.8,
        "three tier|three level",
        "shelf",
        "",
        "two shelves:3|2 shelves|shelves:2|two lower shelves",
        implies="shelf",
    ),
    "drawers=yes": Wording(
        0.85,
        "",
        "drawers",
        "",
        "drawers:6|storage drawers|drawer|pull out drawers|a cabinet:0.5|drawers with handles|draws:0.4",
    ),
    "drawers=no": Wording(0.02, "", "drawers", "", "", "drawers:3|drawer"),
    "drawer count=1": Wording(
        0.7,
        "one drawer|single drawer",
        "drawers",
        "",
        "a drawer:5|one drawer:2|a single drawer:2|1 drawer:0.5",
        implies="drawers",
    ),
    "drawer count=2": Wording(
        0.6, "two drawer", "drawers", "", "two drawers:3|2 drawers|a pair of drawers", implies="drawers"
    ),
    "drawer count=3": Wording(0.5, "three drawer", "drawers", "", "three drawers:3|3 drawers", implies="drawers"),
    "drawer place=left": Wording(
        0.35,
        "",
        "drawers",
        "",
        "drawers on the left:2|drawers on one side|a cabinet on the left side",
        implies="drawers",
    ),
    "drawer place=right": Wording(
        0.35,
        "",
        "drawers",
        "",
        "drawers on the right:2|drawers on one side|a cabinet on the right side",
        implies="drawers",
    ),
    "drawer place=both": Wording(
        0.5, "", "drawers", "", "drawers on both sides:2|drawers on each side|six drawers", implies="drawers"
    ),
}

# Odds

# For each style: its heights, its outlines and its supports.
ANY_OUTLINE = "rectangular:9|square:4|round:5|oval:3|hexagonal:0.4|triangular:0.35"
ANY_SUPPORT = "legs:22|pedestal:3|star:0.8|panels:2|crossed:1.5|sled:2|trestle:2|plinth:0.6"
ODDS = {
    "dining table": ((0.44, 0.76), ANY_OUTLINE, ANY_SUPPORT),
    "coffee table": ((0.28, 0.48), ANY_OUTLINE, ANY_SUPPORT + "|panels:2|sled|plinth"),
    "side table": ((0.88, 1.3), "square:5|round:4|rectangular:2|oval:0.7|hexagonal:0.4|triangular:0.3", ANY_SUPPORT),
    "console table": ((0.55, 0.85), "rectangular:6|semicircular:1.5|oval:0.4", "legs:8|panels:2|sled:1.5|crossed:0.6"),
    "bar table": ((1.25, 1.8), "round:5|square:4|rectangular:1.5|oval:0.5", "legs:6|pedestal:5|star|sled:0.5"),
    "pool table": ((0.32, 0.4), "rectangular", "legs:8|panels|plinth:0.5"),
    "desk": ((0.45, 0.62), "rectangular:6|L-shaped", "legs:4|panels:5|sled|trestle:0.7"),
}
BOXY = ("square", "rectangular")


# Edits


def is_open(table: Table) -> bool:
    return table.style != "pool table" and table.outline in (*BOXY, "round", "oval") and table.drawers == "none"


def takes_drawers(table: Table) -> bool:
    boxy = table.outline in BOXY and not table.rounded_corners
    return boxy and table.style != "pool table" and table.support in ("legs", "panels")


def new_drawers(rng: Chance, table: Table) -> dict[str, Any]:
    is_desk = table.style == "desk"
    return {"drawers": draw_design(rng, [type(table)], "desk").drawers if is_desk else rng.pick("none|row")}


def new_support(rng: Chance, table: Table) -> dict[str, Any]:
    odds = "legs:6|pedestal:6|sled" if table.shelves else "legs:6|pedestal:6|star|sled|panels|crossed|trestle"
    return {"support": rng.pick(odds), "legs": 4, "wheels": False, "edge": "rim" if table.edge == "rim" else "none"}


def new_shelves(rng: Chance, table: Table) -> dict[str, Any]:
    return {"shelves": rng.choice([0, 1, 1, 1 + (table.height > 0.7)])}


def new_height(rng: Chance, table: Table) -> dict[str, Any]:
    low = [] if table.shelves > 1 or table.drawers != "none" else [(0.3, 0.46)]
    return {"height": rng.uniform(*rng.choice([*low, (0.55, 0.76), (0.95, 1.4)]))}


CHANGES = (
    Change(5, ("support", "legs"), is_open, new_support),
    Change(
        6, ("legs",), lambda d: d.support == "legs" and is_open(d), one_of("legs", "3:3|4:4|5|6:3|7:0.5|8|9:0.5|10")
    ),
    Change(6, ("outline",), is_open, one_of("outline", "square|rectangular|round|oval|hexagonal:0.2")),
    Change(
        4,
        ("shelf", "shelf count"),
        lambda d: is_open(d) and d.support in ("legs", "panels", "sled", "pedestal"),
        new_shelves,
    ),
    Change(2, ("drawers", "drawer count", "drawer place"), takes_drawers, new_drawers),
    *LEG_CHANGES,
    Change(1.2, ("stretchers",), lambda d: d.support == "legs", NEW_STRETCHERS),
    Change(1, ("wheels",), lambda d: d.support in ("star", "legs"), flip("wheels")),
    Change(2, ("height", "leg length"), lambda d: d.style != "pool table", new_height),
    Change(1, ("top",), lambda d: True, flip("thick_top")),
    Change(0.6, ("rounded corners",), lambda d: is_open(d) and d.outline in BOXY, flip("rounded_corners")),
)


@dataclass(frozen=True)
class Table(Design):
    kind = "table"
    nouns = "table:40|tables:0.1|table top:0.1|utility table:0.2|work table:0.2"
    uses = (
        "keeping things:2|eating|writing|books|meetings|serving drinks|holding a lamp|four people|"
        "placing objects|display|work|many purposes|use with chairs"
    )
    styles, parts, wordings, changes = STYLES, NAMEABLE, WORDINGS, CHANGES

    height: float = 0.6  # over its length
    thick_top: bool = False
    rounded_corners: bool = False
    edge: str = "none"  # "apron" hangs under the top, and "rim" frames it
    shelves: int = 0
    drawers: str = "none"

    def draw(self, rng: Chance) -> Self:
        style = self.style
        heights, outlines, supports = ODDS[style]
        height, outline, support = rng.uniform(*heights), rng.pick(outlines), rng.pick(supports)
        legs = int(rng.pick("4:20|3:2.5|5:1.5|6:3|7:0.8|8:1.5|9:0.8|10:1.5"))
        if outline in ("round", "oval") and rng.happens(0.12):
            legs = 3
        if style == "pool table":
            return replace(
                self,
                leg_style=rng.pick("straight:2|tapered"),
                height=height,
                outline=outline,
                support=support,
                legs=rng.choice([4, 4, 6]),
                leg_thickness="thick",
                stretchers="none",
            )
        if style in ("desk", "console table"):
            legs = int(rng.pick("4:12|6"))
        if outline in ("triangular", "semicircular"):
            support, legs = "legs", 3 if outline == "triangular" else rng.choice([3, 4])
        if outline == "L-shaped":
            return replace(
                self,
                height=0.85 * height,
                outline=outline,
                support=rng.pick("legs|panels"),
                legs=5,
                leg_style="straight",
                stretchers="none",
            )

        boxy = outline in BOXY
        drawers = "none"
        if boxy and support in ("legs", "panels") and legs in (4, 6):
            odds = {
                "desk": "none:2|row:2|left:1.5|right:1.5|both:1.5",
                "side table": "none:4|row:3|chest:2",
                "console table": "none|row",
            }
            drawers = rng.pick(odds.get(style, "none:7|row"))
        shelved = drawers in ("none", "row") and support in ("legs", "panels", "sled", "pedestal")
        shelved = shelved and rng.happens(
            {"dining table": 0.1, "desk": 0.1, "bar table": 0.15}.get(style, 0.36)
            * (0.3 if support == "pedestal" else 1)
        )
        plain = shelved or drawers != "none"
        return replace(
            self,
            height=height,
            outline=outline,
            support=support,
            legs=legs,
            leg_style=rng.pick("straight:3|tapered") if drawers != "none" else self.leg_style,
            stretchers="none" if plain else rng.pick("none|H") if support == "trestle" else self.stretchers,
            wheels=support == "legs" and legs == 4 and height > 0.4 and rng.happens(0.04),
            thick_top=rng.happens(0.15) and not (plain and height < 0.5),
            rounded_corners=boxy and drawers == "none" and rng.happens(0.14),
            edge=rng.pick(
                "none:6|apron:4|rim:1.3" if support == "legs" and self.leg_style != "splayed" else "none:9|rim"
            ),
            shelves=shelved * (2 if height > 0.7 and drawers == "none" and rng.happens(0.3) else 1),
            drawers=drawers,
        )

    def draw_trim(self, rng: Chance, frame: Finish, colors: str) -> dict[str, Finish]:
        if self.style == "pool table":
            return {"top": draw_finish(rng, "fabric", "green:12|blue:2|red:2|purple:0.3")}
        if not colors and rng.happens(0.2 if self.edge == "rim" else 0.58):
            return {}
        glassy = not self.thick_top and self.drawers == "none"
        top = draw_finish(
            rng, "wood:4|plastic|stone:0.8|metal:0.4" + ("|glass:0.6" if colors else "|glass:4") * glassy, colors
        )
        finishes = {"top": top} | {part: top for part in ("shelf", "drawers") if rng.happens(0.6)}
        if self.edge != "rim" and top.material != "glass" and rng.happens(0.4):
            finishes["frame"] = top
        if rng.happens(0.3 if colors else 0.05):
            finishes |= dict.fromkeys(("shelf", "drawers"), draw_finish(rng, "wood:3|plastic", colors))
        return finishes

    def describe(self) -> dict[str, str]:
        attributes = {"height": "low" if self.height < 0.5 else "tall" if self.height > 0.87 else "medium"}
        attributes |= {"shelf": yes_or_no(self.shelves), "drawers": yes_or_no(self.drawers != "none")}
        attributes |= {"top": "thick" if self.thick_top else "thin", "edge": self.edge}
        attributes |= {"long": yes_or_no(aspect(self) > 1.9), "rounded corners": yes_or_no(self.rounded_corners)}
        if self.shelves:
            attributes["shelf count"] = str(self.shelves)
        if self.drawers != "none":
            attributes |= {"drawer count": str(drawer_count(self)), "drawer place": self.drawers}
        paneled = self.style == "desk" and self.support == "panels"
        countable = self.drawers in ("none", "row") and self.outline != "L-shaped" and not paneled
        return support_attributes(self, countable) | attributes | leg_length(self, attributes["height"])

    def idle_features(self) -> str:
        return IDLE_FEATURES

    def solids(self) -> list[Solid]:
        length = SIZE / max(1, self.height)
        a, b, height = length / 2, length / 2 / aspect(self), length * self.height
        thickness = self.vary("top", 3.8, 5.5) if self.thick_top else self.vary("top", 2.0, 2.7)
        under = height - thickness
        overhang = min(max(self.vary("overhang", -1.5, 4.5), 0), 0.2 * b)
        if self.outline not in ("square", "rectangular", "L-shaped") or self.rounded_corners:
            overhang = 0.08 * b + 0.7 * overhang + 0.8
        space = Space(a - overhang, b - overhang, under + 1.2)

        if self.style == "pool table":
            return pool_top(self, a, b, height) + support(self, Space(a - 3, b - 2, height - 5))
        if self.edge == "rim":
            solids = boards(self, "frame", a, b, under - 0.6, height, wall=3.2) + boards(
                self, "top", a - 1.8, b - 1.8, under, height
            )
        else:
            solids = boards(self, "top", a, b, under, height)
        if self.drawers != "none":
            solids += drawers(self, space, under)
        elif self.edge == "apron":
            drop = min(self.vary("apron", 2.5, 5), 0.18 * under)
            solids += boards(self, "frame", space.a - 0.5, space.b - 0.5, under - drop, space.top, wall=2.4)
        if self.shelves:
            solids += shelves(self, space, under)
        return solids + support(self, space)


# Geometry

# Length over depth. Oblong tops take theirs from the style.
ASPECTS = {"square": 1, "round": 1, "L-shaped": 1, "hexagonal": 1.15, "triangular": 1.15, "semicircular": 2}
OBLONG = {"console table": (2.6, 3.6), "pool table": (1.7, 1.9), "side table": (1.35, 1.7), "bar table": (1.35, 1.7)}


def aspect(design: Table) -> float:
    return ASPECTS.get(design.outline) or design.vary("aspect", *OBLONG.get(design.style, (1.4, 2.3)))


def boards(design: Table, part: str, a: float, b: float, bottom: float, top: float, wall: float = 0) -> list[Solid]:
    """A level board in the table's outline."""
    corner = 0.3 * b if design.rounded_corners else 0.3
    if design.outline == "L-shaped":
        return [Slab(part, (-a, bottom, -b), (a, top, 0)), Slab(part, (0.25 * a, bottom, -b), (a, top, b))]
    return [Slab(part, (-a, bottom, -b), (a, top, b), design.outline, corner=corner, soft=0.5, wall=wall)]


def pool_top(design: Table, a: float, b: float, height: float) -> list[Solid]:
    solids = boards(design, "frame", a, b, height - 6.5, height - 2.5) + boards(
        design, "top", a - 2, b - 2, height - 4, height - 1.5
    )
    solids += boards(design, "frame", a, b, height - 6.5, height, wall=3)
    for x in 3.2 - a, 0, a - 3.2:
        for z in 3.2 - b, b - 3.2:
            solids.append(Slab("pockets", (x - 2.2, height - 4, z - 2.2), (x + 2.2, height, z + 2.2), "round"))
    return solids


def chest(left: float, right: float, bottom: float, top: float, b: float, rows: int, columns: int) -> list[Solid]:
    """A case whose drawers stand proud of it, each with a handle. All of it stays within |z| ≤ b."""
    solids: list[Solid] = [Slab("frame", (left, bottom, -b), (right, top + 1.5, b - 2.4))]
    xs, ys = np.linspace(left + 0.5, right - 0.5, columns + 1), np.linspace(bottom, top, rows + 1)
    for x0, x1 in pairwise(xs):
        for y0, y1 in pairwise(ys):
            x, y, grip = (x0 + x1) / 2, (y0 + y1) / 2, 0.14 * (x1 - x0)
            solids.append(Slab("drawers", (x0 + 0.9, y0 + 0.9, b - 5), (x1 - 0.9, y1 - 0.9, b - 1.2)))
            solids.append(Rod("handles", (x - grip, y, b - 0.7), (x + grip, y, b - 0.7), 1.2))
    return solids


def drawer_count(design: Table) -> int:
    across = 1 if design.height > 0.8 else int(design.vary("drawers", 1, 4))
    return {"none": 0, "row": across, "chest": int(design.vary("drawers", 2, 4)), "both": 6}.get(design.drawers, 3)


def drawers(design: Table, space: Space, under: float) -> list[Solid]:
    a, b, count = space.a - 0.4, space.b, drawer_count(design)
    if design.drawers == "row":
        return chest(-a, a, under - min(6.5 + 0.07 * under, 0.36 * under), under, b, 1, count)
    bottom = 0.2 * under if design.support == "legs" else 0
    if design.drawers == "chest":
        return chest(-a, a, bottom, under, b, count, 1)
    inner = a - design.vary("stack", 15, 19)
    spans = {"left": [(-a, -inner)], "right": [(inner, a)], "both": [(-a, -inner), (inner, a)]}[design.drawers]
    return [solid for left, right in spans for solid in chest(left, right, bottom, under, b, 3, 1)]


def shelves(design: Table, space: Space, under: float) -> list[Solid]:
    solids: list[Solid] = []
    lowest = max(design.vary("shelf height", 0.2, 0.42) * under, 5.5)
    for y in [lowest] if design.shelves == 1 else [0.2 * under, 0.55 * under]:
        if design.support == "legs":
            joints = np.array([post.at(y) for post in leg_posts(design, space)])
            inward = space.a - leg_radius(design) - abs(joints[:, 0]).max() if design.outline in BOXY else 0
            a, b = (reach - max(inward, 0) - 0.5 for reach in (space.a, space.b))
        elif design.support == "pedestal":
            a, b = 0.75 * space.a, 0.75 * space.b
        else:
            a, b, _ = end_frames(design, space)
            a, b = (a, b) if design.outline in BOXY else (space.a, space.b)
        solids += boards(design, "shelf", a, b, y - 1.1, y + 1.1)
    return solids


def support(design: Table, space: Space) -> list[Solid]:
    if design.support == "panels":
        return panels(design, space, screen=design.style == "desk")
    return SUPPORTS[design.support](design, space)
