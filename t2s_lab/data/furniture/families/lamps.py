"""Table, desk and floor lamps: their phrases, odds and edits, then the family, and then its geometry."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import SIZE, Change, Design, Part, Style, Wording, draw_design, yes_or_no
from t2s_lab.data.furniture.edits.changes import flip, one_of
from t2s_lab.data.furniture.finishes import Finish, draw_finish
from t2s_lab.data.furniture.lathe import Lathe, curve, filled, hollowed
from t2s_lab.data.furniture.solids import Cut, Point, Rod, Slab, Solid, tube, upright
from t2s_lab.data.furniture.supports import SIDES

# Phrases

STYLES = {
    "table lamp": Style(
        20,
        "table lamp:12|bedside lamp:3|accent lamp|nightstand lamp|bedroom lamp|side table lamp:0.6|table light:0.6|"
        "night lamp:0.5|buffet lamp:0.4|bed lamp:0.3|bedside table lamp:0.6",
        0.6,
        "metal:5|wood:2|stone",
    ),
    "floor lamp": Style(
        11,
        "floor lamp:12|standing lamp:3|standard lamp|floor light|stand up lamp:0.5|pole lamp:0.5",
        0.88,
        "metal:4|wood",
    ),
    "desk lamp": Style(
        8,
        "desk lamp:10|task lamp:2|reading lamp:2|study lamp|office lamp|desk light|work lamp:0.6|reading light:0.5",
        0.88,
        "metal:8|plastic:2|wood",
    ),
    "arc lamp": Style(
        3.5,
        "arc lamp:3|arc floor lamp:4|arched floor lamp:3|arching lamp|overhanging floor lamp|curved floor lamp",
        0.85,
        "metal",
    ),
    "torchiere": Style(
        3, "torchiere:3|torchiere floor lamp:3|torchiere lamp|uplighter:2|torch lamp|uplight floor lamp", 0.8, "metal"
    ),
    "tree lamp": Style(
        2.5,
        "tree lamp:2|tree floor lamp:3|three light floor lamp:2|3 light floor lamp|multi head floor lamp",
        0.8,
        "metal",
    ),
    "banker's lamp": Style(
        2, "banker's lamp:3|bankers lamp:2|banker desk lamp|library lamp|piano lamp:0.6", 0.9, "metal"
    ),
}
SHADE = "shade:8|lampshade:3|lamp shade:2"
NAMEABLE = {
    "lampshade": Part(SHADE, 8, compound="shade|shaded"),
    "base": Part(
        "base:10|foot|stand|body|bottom:0.5", 5, compound="base|based:0.3", covering=("tripod", "legs:3|tripod")
    ),
    "pole": Part("pole:3|stem:3|neck|rod|post|arm:0.5", 1),
    "shelf": Part("shelf|tray", 0.5, optional=True),
}
MATERIAL_WORDS = {
    "stone": "ceramic:10|porcelain:2|marble:3|stone:2|concrete|stoneware:0.6|alabaster:0.4|clay:0.4",
    "fabric": "fabric:6|linen:4|cloth:2|paper:2|cotton|silk|burlap:0.5|velvet:0.4",
    "glass": "glass:10|frosted glass|crystal|blown glass:0.5",
    "plastic": "plastic:6|acrylic:2|resin:2",
}


def shaped(salience: float, adjective: str, whole: str = "") -> Wording:
    return Wording(salience, whole, "lampshade", adjective)


def based(salience: float, adjective: str, whole: str = "") -> Wording:
    return Wording(salience, whole, "base", adjective)


WORDINGS = {
    "lampshade=drum": shaped(0.45, "drum:6|cylindrical:2|cylinder|drum shaped|round", "drum|drum shade"),
    "lampshade=cone": shaped(0.45, "cone:3|conical:3|tapered:3|empire:2|cone shaped:2"),
    "lampshade=bell": shaped(0.6, "bell:4|bell shaped:3|flared:2"),
    "lampshade=dome": shaped(0.65, "dome:5|domed:2|dome shaped:2|half round|mushroom", "dome:2|mushroom"),
    "lampshade=globe": shaped(0.85, "globe:5|ball|spherical:2|orb|ball shaped", "globe:3|orb"),
    "lampshade=square": shaped(0.8, "square:6|rectangular:2|box|cube|boxy"),
    "lampshade=bowl": shaped(0.2, "bowl:3|upturned|bowl shaped|upward facing"),
    "lampshade size=small": shaped(0.3, "small:4|narrow:2|little|slim"),
    "lampshade size=large": shaped(0.35, "large:4|wide:3|big:2|oversized|broad"),
    "stem=pole": Wording(0.12, "stick:2|pole", "pole", "straight:2|thin:2|slim"),
    "stem=turned": Wording(0.6, "candlestick:3|turned|spindle", "pole", "turned:3|carved|ornate|candlestick"),
    "stem=urn": based(0.5, "urn:2|urn shaped:2|vase shaped:2|jar|curvy", "urn|ginger jar|jar"),
    "stem=gourd": based(0.55, "gourd:3|double gourd|gourd shaped", "gourd"),
    "stem=teardrop": based(0.5, "teardrop:3|pear shaped|bottle shaped|drop shaped", "teardrop"),
    "stem=ball": based(0.55, "ball:2|spherical:2|ball shaped|bulbous|sphere"),
    "stem=stack": Wording(
        0.7, "stacked ball", "base", "stacked ball:2|stacked|bobbin", "a base of three balls|stacked spheres"
    ),
    "stem=column": based(0.5, "cylinder:2|cylindrical:3|column:2|pillar", "column"),
    "stem=block": based(0.6, "block:2|rectangular:2|boxy|cuboid|square"),
    "stem=cone": based(0.5, "cone:2|conical:2|tapered:2|cone shaped"),
    "tripod=yes": Wording(
        0.93,
        "tripod:6|three legged",
        "base",
        "",
        "three legs:3|a tripod base:2|tripod legs:2|3 legs|a tripod",
        whole_odds=10,
    ),
    "stem=tower": Wording(
        0.9, "etagere|column|tower", "shelf", "", "shelves:5|three shelves|open shelves|storage shelves"
    ),
    "stem=jointed": Wording(
        0.5,
        "adjustable:2|architect:2|swing arm:2|articulated|anglepoise:0.5",
        "pole",
        "",
        "a jointed arm|an adjustable arm:2|an elbow",
        whole_odds=4,
    ),
    "stem=gooseneck": Wording(
        0.6, "gooseneck:4|goose neck|flexible", "pole", "curved:2|bent|gooseneck|arched", whole_odds=4
    ),
    "stem=bracket": Wording(
        0.35, "pharmacy|downbridge|l shaped", "pole", "l shaped|right angled", "a horizontal arm|a hanging shade"
    ),
    "foot=round": based(0.14, "round:4|circular:2|disc"),
    "foot=square": based(0.5, "square:5|rectangular"),
    "shelf=yes": Wording(0.9, "", "shelf", "", "a shelf:3|a tray:2|a tray table:2|a table attached|a built in table"),
    "shelf=no": Wording(0.04, "", "shelf", "", "", "shelf:2|tray|shelves"),
    "size=small": Wording(0.55, "small:6|short:3|little:2|mini|compact|low:0.5|tiny:0.6"),
    "size=large": Wording(0.55, "tall:6|large:4|big:2|oversized:0.5|extra tall:0.5|high:0.5"),
}

# Odds

# For each style: its stems, its shades, and its usual height in metres.
ODDS = {
    "table lamp": (
        "pole:3|turned:1.5|urn:3|gourd:1.5|teardrop:2|ball:2|stack|column:1.5|block:1.2|cone:1.2|tripod:1.2",
        "drum:6|cone:6|bell:1.5|dome:2|globe:1.2|square:1.5",
        0.52,
    ),
    "floor lamp": (
        "pole:6|turned:1.5|tripod:4|tower:1.2|bracket:1.5",
        "drum:6|cone:4|bell:1.2|dome|globe:1.5|square:1.2",
        1.58,
    ),
    "desk lamp": ("jointed:3|gooseneck:2|bracket:1.5", "dome:3|cone:3|bell|drum", 0.46),
    "arc lamp": ("arc", "dome:3|drum:3|globe", 1.95),
    "torchiere": ("pole:4|turned", "bowl", 1.78),
    "tree lamp": ("tree", "cone:2|dome|globe:2", 1.65),
    "banker's lamp": ("yoke", "trough", 0.37),
}
FLOOR_STYLES = ("floor lamp", "arc lamp", "torchiere", "tree lamp")
SCALES = {"small": 0.68, "medium": 1, "large": 1.35}
GLAZES = "white:22|blue:14|grey:10|beige:9|black:8|green:6|teal:5|pink:3|yellow:3|red:3|orange:3|brown:2"


# Edits


def like_another(rng: Chance, lamp: Lamp, name: str) -> dict[str, Any]:
    """Take a field from another lamp of the same style, so that the value is one that suits it."""
    value = getattr(draw_design(rng, [type(lamp)], lamp.style), name)
    return {} if value == "tower" else {name: value}


CHANGES = (
    Change(6, ("lampshade",), lambda d: d.stem != "tower", lambda rng, d: like_another(rng, d, "shade")),
    Change(
        4, ("stem", "tripod"), lambda d: d.stem != "tower" and not d.tray, lambda rng, d: like_another(rng, d, "stem")
    ),
    Change(3, ("lampshade size",), lambda d: True, one_of("shade_size", "small|medium|large")),
    Change(1.5, ("foot",), lambda d: d.has_foot, one_of("outline", "round|square")),
    Change(2, ("shelf",), lambda d: (d.style, d.stem) == ("floor lamp", "pole"), flip("tray")),
)


@dataclass(frozen=True)
class Lamp(Design):
    kind = "lamp"
    nouns = "lamp:40|lamps:0.6|light:1.5|electric lamp:0.4|led lamp:0.6|room lamp:0.3"
    uses = "reading:3|lighting a room:2|a dark corner|the bedside|soft light|studying|mood lighting|the evening"
    styles, parts, wordings, changes = STYLES, NAMEABLE, WORDINGS, CHANGES
    main_part, material_words = "base", MATERIAL_WORDS

    stem: str = "pole"
    shade: str = "drum"
    shade_size: str = "medium"
    size: str = "medium"
    tray: bool = False

    @property
    def on_floor(self) -> bool:
        return self.style in FLOOR_STYLES

    @property
    def has_foot(self) -> bool:
        return self.stem not in (*BODIES, "tripod", "tower")

    def draw(self, rng: Chance) -> Self:
        stems, shades, _ = ODDS[self.style]
        stem, shade = rng.pick(stems), rng.pick(shades)
        if stem == "tower" or (stem == "block" and rng.happens(0.5)):
            shade = "square"
        return replace(
            self,
            stem=stem,
            shade=shade,
            shade_size=rng.pick("small|medium:3|large"),
            size=rng.pick("small|medium:3|large"),
            outline=rng.pick("round|square:3" if shade == "square" else "round:6|square"),
            tray=(self.style, stem) == ("floor lamp", "pole") and rng.happens(0.2),
        )

    def draw_trim(self, rng: Chance, frame: Finish, colors: str) -> dict[str, Finish]:
        metal = draw_finish(rng, "metal", colors or "black:4|gold:3|grey:3|white:0.7")
        base = metal if frame.material == "metal" else frame
        if self.stem in BODIES and rng.happens(0.65):
            base = draw_finish(rng, "stone:5|glass", colors or GLAZES)
        elif self.style == "desk lamp" and rng.happens(0.3):
            base = draw_finish(rng, frame.material, colors or "vivid:2|white")
        elif self.style == "banker's lamp":
            base = draw_finish(rng, "metal", colors or "gold:5|grey|black")
        finishes = dict.fromkeys(self.parts, base)
        if rng.happens(0.3 if colors else 0.06):
            finishes["pole"] = draw_finish(rng, "metal:2|wood", colors)
        if self.style == "banker's lamp":
            return finishes | {"lampshade": draw_finish(rng, "glass", colors or "green:8|white|blue|orange")}
        hard = self.shade in ("dome", "bowl") or self.style in ("desk lamp", "tree lamp")
        if self.shade != "globe" and hard and rng.happens(0.3 if colors else 0.7):
            return finishes
        materials = (
            "glass:4|fabric" if self.shade == "globe" else "metal:2|glass|plastic" if hard else "fabric:12|glass"
        )
        usual = "white:12|beige" if self.shade == "globe" else "white:10|beige:6|grey:2|black:2|vivid:4"
        return finishes | {"lampshade": draw_finish(rng, materials, colors or usual)}

    def describe(self) -> dict[str, str]:
        attributes = {"stem": self.stem, "lampshade": self.shade, "lampshade size": self.shade_size, "size": self.size}
        attributes["shelf"] = yes_or_no(self.tray or self.stem == "tower")
        attributes["tripod"] = yes_or_no(self.stem == "tripod")
        attributes["stands on"] = "floor" if self.on_floor else "table"
        return attributes | ({"foot": self.outline} if self.has_foot else {})

    def draw_noun(self, rng: Chance) -> tuple[str, set[Attribute]]:
        noun, stated = super().draw_noun(rng)
        if Attribute("style", self.style) not in stated and self.on_floor and rng.happens(0.5):
            return "floor lamp", stated | {Attribute("stands on", "floor")}
        return noun, stated | ({Attribute("stands on", "floor")} if self.on_floor and len(stated) > 1 else set())

    def idle_features(self) -> str:
        return "a shade:3|a switch|a pull chain|a dimmer|a usb port|an led bulb|a cord|a warm glow|a bulb included"

    def metres(self) -> float:
        scale = SCALES[self.size] ** (0.4 if self.on_floor else 1)
        return ODDS[self.style][2] * scale * self.vary("metres", 0.95, 1.05)

    def solids(self) -> list[Solid]:
        builders = {"arc": arc, "tree": tree, "yoke": banker, "tower": tower}
        builders |= dict.fromkeys(("jointed", "gooseneck", "bracket"), reaching)
        return builders.get(self.stem, standing)(self) + foot(self)


# Geometry

WALL = 2.3
SHADE_SIZES = {"small": (0.76, 0.84), "medium": (0.95, 1.05), "large": (1.18, 1.28)}

# For each shade: its height over its radius, and its knots for `curve`, from its closed end.
SHADES = {
    "drum": (1.25, ((0, 0.96), (1, 1))),
    "cone": (1.25, ((0, 0.54), (1, 1.06))),
    "bell": (1.35, ((0, 0.45), (0.4, 0.56), (0.75, 0.8), (1, 1.08))),
    "dome": (0.95, ((0, 0.14), (0.07, 0.42), (0.25, 0.72), (0.58, 0.97), (1, 1.08))),
    "square": (1.2, ((0, 0.8), (1, 0.86))),
    "bowl": (0.75, ((0, 0.25), (0.3, 0.66), (0.65, 0.95), (1, 1.1))),
    "globe": (1.6, ()),
}  # fmt: skip
# For each body of a table lamp: its radius over its height, and its knots from the bottom up.
BODIES = {
    "urn": (0.33, ((0, 0.66), (0.07, 0.6), (0.14, 0.52), (0.42, 0.84), (0.68, 1), (0.84, 0.8), (0.94, 0.4), (1, 0.38))),
    "gourd": (0.33, ((0, 0.55), (0.1, 0.9), (0.25, 1), (0.42, 0.82), (0.55, 0.46), (0.66, 0.66), (0.76, 0.7),
                     (0.89, 0.5), (1, 0.25))),
    "teardrop": (0.34, ((0, 0.55), (0.1, 0.88), (0.27, 1), (0.48, 0.76), (0.74, 0.36), (1, 0.22))),
    "ball": (0.5, ((0, 0.45), (0.1, 0.72), (0.27, 0.94), (0.46, 1), (0.66, 0.92), (0.85, 0.66), (0.96, 0.34),
                   (1, 0.18))),
    "stack": (0.23, ((0, 1), (0.05, 1), (0.08, 0.6), (0.14, 0.9), (0.23, 1), (0.33, 0.85), (0.4, 0.45), (0.47, 0.78),
                     (0.56, 0.88), (0.65, 0.72), (0.71, 0.4), (0.78, 0.66), (0.86, 0.74), (0.94, 0.6), (1, 0.3))),
    "column": (0.22, ((0, 1), (1, 1))),
    "block": (0.2, ((0, 1), (1, 1))),
    "cone": (0.32, ((0, 1), (1, 0.25))),
}  # fmt: skip
ARMS = ("jointed", "gooseneck", "bracket", "arc", "tree")  # stems that hold the shade from above
TURNED = (
    (0, 2.4),
    (0.08, 1.1),
    (0.2, 1.3),
    (0.32, 2.1),
    (0.42, 1),
    (0.48, 1.7),
    (0.54, 1),
    (0.85, 1.2),
    (0.92, 1.8),
    (1, 1),
)


def pole_radius(design: Lamp) -> float:
    return design.vary("pole", 1.2, 1.35) if design.on_floor else design.vary("pole", 1.5, 1.8)


def shade_radius(design: Lamp, usual: float) -> float:
    return usual * design.vary("shade", *SHADE_SIZES[design.shade_size])


def shade_height(design: Lamp, radius: float) -> float:
    """A wide shade is not deep in proportion, but a globe is."""
    if design.shade == "globe":
        return SHADES["globe"][0] * radius
    return SHADES[design.shade][0] * radius * design.vary("depth", 0.92, 1.08) / shade_radius(design, 1) ** 0.7


def lampshade(design: Lamp, cap: Point, radius: float, tilt: float = 0) -> Solid:
    """A shade whose closed end is at `cap`. It opens downwards, and tilts towards +X."""
    height = shade_height(design, radius)
    if design.shade == "globe":
        middle = np.add(cap, height / 2 * np.array([np.sin(tilt), -np.cos(tilt), 0])).tolist()
        return Rod("lampshade", middle, middle, height / 2)
    side = curve(SHADES[design.shade][1], radius, -height)
    if design.shade in ("dome", "bowl") or design.stem in ARMS:
        profile = hollowed(side, WALL, 2.8)
    else:  # a cloth shade's top is sunk, so that it looks open and yet holds on to the pole
        lip = side[0, 0] - WALL
        profile = np.array([(0, -2.5), (lip, -2.5), (lip, 0), *hollowed(side, WALL, 5)[1:]])
    return Lathe("lampshade", profile, cap, "square" if design.shade == "square" else "round", tilt)


def foot(design: Lamp) -> list[Solid]:
    if not design.has_foot:
        return []
    r = design.vary("foot", 6.2, 7.4) if design.on_floor else design.vary("foot", 10.5, 12.5)
    r *= {"arc": 1.1, "yoke": 1.35}.get(design.stem, 1) * (1 if design.outline == "round" else 0.88)
    thick = 3.6 if design.stem == "arc" else 2.3 if design.on_floor else 4.5 if design.stem == "yoke" else 3.2
    return [Slab("base", (-r, 0, -r), (r, thick, r), design.outline, soft=0.9)]


def standing(design: Lamp) -> list[Solid]:
    """A shade straight above its stem."""
    radius, pole = shade_radius(design, 9 if design.on_floor else 17.5), pole_radius(design)
    height = shade_height(design, radius)
    under = SIZE - height
    if design.shade == "bowl":
        solids, top = [lampshade(design, (0, under, 0), radius, np.pi)], under + 1
    else:
        solids, top = [lampshade(design, (0, SIZE, 0), radius)], SIZE - (1.5 if design.shade == "dome" else 3.5)
    start = 1.0
    if design.stem in BODIES:
        girth, knots = BODIES[design.stem]
        start = under + 1.5 if design.shade == "globe" else under - 2.5
        side = curve(knots, girth * min(start, 32) * design.vary("girth", 0.92, 1.1), start)
        solids.append(Lathe("base", filled(side), outline="square" if design.stem == "block" else "round"))
    elif design.stem == "turned":
        solids.append(
            Lathe("pole", filled(curve(TURNED, pole * (1.1 if design.on_floor else 1.35), under - 1)), (0, 1.5, 0))
        )
    elif design.stem == "tripod":
        start, spread = under - 3.5, design.vary("spread", 11, 13.5) * (1 if design.on_floor else 1.35)
        for turn in np.radians([40, 160, 280]):
            solids.append(Rod("base", (0, start, 0), (spread * np.sin(turn), pole, spread * np.cos(turn)), pole))
    if design.tray:
        solids.append(Slab("shelf", (-9, 22, -9), (9, 24.2, 9), design.outline, soft=0.6))
    neck = "base" if design.stem in (*BODIES, "tripod") else "pole"
    return [*solids, upright(neck, 0, 0, start - 0.5, top, pole * (1 if neck == "pole" else 1.25))]


def reaching(design: Lamp) -> list[Solid]:
    """A shade held out to the side, on an arm with an elbow, a bend or a corner."""
    pole, radius = pole_radius(design), shade_radius(design, 6.8 if design.on_floor else 10.5)
    reach, top = design.vary("reach", 0.9, 1.1) * (radius + (5 if design.on_floor else 11)), SIZE - pole
    solids: list[Solid] = []
    if design.stem == "jointed":
        path, tilt = [(0, 2), (-design.vary("elbow", 9, 14), 32), (0.75 * reach, top - 3)], 0.55
        solids = [Rod("pole", (x, y, -1.2), (x, y, 1.2), 2.7) for x, y in [(0, 4), path[1]]]
    elif design.stem == "gooseneck":
        bend, turns, tilt = 0.55 * reach, np.linspace(0, np.pi - 0.6, 8), 0.6
        path = [(0, 2), *zip(bend * (1 - np.cos(turns)), top - bend * (1 - np.sin(turns)))]
    else:
        path, tilt = [(0, 2), (0, top), (reach, top), (reach, top - (3.5 if design.on_floor else 6))], 0
    x, y = path[-1]
    return [*solids, *tube("pole", [(x, y, 0) for x, y in path], pole), lampshade(design, (x, y, 0), radius, tilt)]


def arc(design: Lamp) -> list[Solid]:
    pole, bend, turns = pole_radius(design), design.vary("bend", 19, 23), np.linspace(0, 0.76 * np.pi, 12)
    xs, ys = bend * (1 - np.cos(turns)), SIZE - pole - 1.15 * bend * (1 - np.sin(turns))
    path = [(0, 2, 0), *((x, y, 0) for x, y in zip(xs, ys))]
    return [*tube("pole", path, pole), lampshade(design, (xs[-1], ys[-1], 0), shade_radius(design, 8))]


def tree(design: Lamp) -> list[Solid]:
    """Three lights, on alternate sides of a pole."""
    pole, radius = pole_radius(design), shade_radius(design, 5.2)
    solids: list[Solid] = [upright("pole", 0, 0, 1, SIZE, pole)]
    for way, y in zip((1, -1, 1), SIZE - np.array([3, 13, 23])):
        cap = (way * 7.5, y, 0)
        solids += [Rod("pole", (0, y - 1, 0), cap, pole), lampshade(design, cap, radius, way * 0.55)]
    return solids


def banker(design: Lamp) -> list[Solid]:
    """A long, level shade in a yoke."""
    a, b, top = shade_radius(design, 22), design.vary("trough", 10, 11.5), SIZE - 2
    level = top - 0.7 * b
    yoke = [(-a - 1, level, 0), (-a - 1, level - 9, 0), (-a + 4, level - 14, 0)]
    yoke += [(-x, y, z) for x, y, z in yoke[::-1]]
    stem = Lathe("pole", filled(curve(TURNED, 2.4, level - 17)), (0, 3, 0))
    roll = Slab("lampshade", (-a, top - 2 * b, -b), (a, top, b), "round", faces="x", soft=2)
    shade = Cut(roll, (0, -1, 0), 1.15 * b - top)
    return [stem, *tube("pole", yoke, 1.7), shade]


def tower(design: Lamp) -> list[Solid]:
    """Four posts with shelves between them, under a square shade."""
    r = shade_radius(design, 7.2)
    posts = [upright("pole", x * (r - 1.2), z * (r - 1.2), 0, SIZE - 12, 1.2, False) for x in SIDES for z in SIDES]
    boards = [Slab("shelf" if y else "base", (-r, y, -r), (r, y + 2.2, r)) for y in (0, 15, 30)]
    return [*posts, *boards, Slab("lampshade", (-r - 0.4, SIZE - 14, -r - 0.4), (r + 0.4, SIZE, r + 0.4), soft=0.6)]
