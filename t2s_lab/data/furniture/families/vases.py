"""Vases, jugs and planters: their phrases, odds and edits, then the family, and then its geometry."""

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
from t2s_lab.data.furniture.solids import Rod, Slab, Solid, tube, upright
from t2s_lab.data.furniture.supports import SIDES

# Phrases

POTTERY = "stone:7|glass:2|metal:1.5|wood:0.4"
POTS = "stone:6|plastic:2|metal:1.5|wood"
STYLES = {
    "table vase": Style(
        17, "table vase:3|flower vase:3|decorative vase:2|centerpiece vase|tabletop vase", 0.3, POTTERY
    ),
    "bud vase": Style(3, "bud vase:5|stem vase|single flower vase|posy vase:0.4", 0.7, POTTERY),
    "floor vase": Style(4, "floor vase:6|standing vase|floor standing vase:0.5", 0.75, POTTERY),
    "amphora": Style(2.5, "amphora:4|amphora vase:2|greek vase|grecian vase:0.5|roman vase:0.3", 0.7, "stone:8|metal"),
    "urn": Style(3, "urn:3|urn vase:2|urn planter:2|garden urn|decorative urn|trophy vase:0.3", 0.8, "stone:4|metal"),
    "jug": Style(
        3, "jug:3|jug vase:2|pitcher vase:2|flower jug|decorative pitcher|ewer:0.3", 0.9, "stone:4|metal|glass"
    ),
    "planter": Style(
        15,
        "planter:8|plant pot:4|flower pot:4|flowerpot|pot planter:2|pot for plants|garden pot|planter pot|cachepot:0.4|"
        "pot:0.6|herb pot:0.4|succulent pot:0.4|jardiniere:0.2|plant container:0.4",
        0.96,
        POTS,
    ),
    "planter box": Style(
        2.5,
        "planter box:5|trough planter:2|window box|flower box|rectangular planter:2|long planter|garden trough:0.5",
        0.95,
        "wood:3|stone:2|metal|plastic",
    ),
}
NAMEABLE = {
    "body": Part("body:6|belly|sides|outside|bowl:0.3", 3),
    "rim": Part("rim:6|lip:2|top edge|mouth:0.5", 3, compound="rimmed|rim", optional=True, said_once=True),
    "base": Part("base:5|foot:2|bottom", 3),
    "legs": Part("stand:5|legs:4|frame|holder:0.4", 4),
}
MATERIAL_WORDS = {
    "stone": "ceramic:12|porcelain:3|clay:3|stoneware:2|earthenware|glazed ceramic|pottery|stone:2|concrete|cement:0.6|"
    "marble:0.6|china:0.3",
    "glass": "glass:10|crystal|blown glass|art glass:0.4",
    "metal": "metal:10|steel|iron|aluminum|tin:0.6|galvanized:0.5|zinc:0.4|metallic",
    "plastic": "plastic:6|resin:3|fiberglass|polypropylene:0.3|melamine:0.2",
}
WORDINGS = {
    "form=classic": Wording(
        0.25, "curvy:2|curved:2|baluster|high shouldered|classic shaped", "body", "", "a flared neck"
    ),
    "form=bottle": Wording(
        0.6,
        "bottle:3|bottle shaped:2|long necked|narrow necked",
        "body",
        "",
        "a long neck:2|a narrow neck:2|a thin neck",
    ),
    "form=teardrop": Wording(
        0.55, "teardrop:3|pear shaped:2|drop shaped|onion shaped:0.4", "body", "teardrop|pear shaped"
    ),
    "form=ball": Wording(
        0.65, "spherical:2|ball shaped|globe:2|bulbous|ball|fishbowl:0.4|moon:0.3", "body", "spherical"
    ),
    "form=gourd": Wording(0.7, "gourd:3|double gourd:2|gourd shaped|peanut shaped:0.4", "body", "", "two bulges"),
    "form=jar": Wording(
        0.5, "jar:2|jar shaped:2|ginger jar|temple jar:0.4", "body", "", "a short neck:2|broad shoulders"
    ),
    "form=egg": Wording(0.45, "egg shaped:3|ovoid|oval:2|barrel shaped", "body", "egg shaped|oval"),
    "form=straight": Wording(0.3, "straight:2|straight sided:2|column", "body", "", "straight sides"),
    "form=tapered": Wording(
        0.35, "tapered:4|v shaped:0.5|tapering", "body", "tapered", "sloping sides|a narrow bottom"
    ),
    "form=trumpet": Wording(
        0.65, "trumpet:3|flared:3|trumpet shaped", "body", "flared", "a wide flared mouth|a flared top"
    ),
    "form=hourglass": Wording(0.7, "hourglass:3|hourglass shaped|waisted", "body", "hourglass", "a narrow waist"),
    "form=bowl": Wording(0.75, "bowl:4|bowl shaped:3|shallow:2|dish", "body", "bowl shaped|shallow"),
    "form=bell": Wording(0.15, "bell shaped|goblet shaped|campana:0.3", "body", "bell shaped"),
    "cylinder=yes": Wording(0.6, "cylinder:4|cylindrical:4|tube:0.6|tubular:0.4", "body", "cylindrical"),
    "outline=round": Wording(0.1, "round:5|circular", "body", "round"),
    "outline=square": Wording(0.9, "square:8|square shaped|boxy:0.5|four sided:0.4", "body", "square"),
    "outline=hexagonal": Wording(0.9, "hexagonal:4|hexagon:2|six sided|faceted|geometric", "body", "hexagonal|faceted"),
    "outline=rectangular": Wording(0.3, "rectangular:4|rectangle|oblong", "body", "rectangular"),
    "girth=slim": Wording(0.55, "slim:3|slender:2|narrow:3|thin:2|skinny|tall:3", "body", "slim|narrow|slender"),
    "girth=wide": Wording(0.5, "wide:4|squat:2|fat|stout|chubby:0.4|short:2|low", "body", "wide|fat|broad"),
    "size=small": Wording(0.6, "small:6|little:2|mini:2|tiny|miniature:0.4|petite:0.3"),
    "size=large": Wording(0.6, "large:6|big:3|oversized|extra large|huge:0.6|giant:0.4"),
    "handles=yes": Wording(0.3, "handled", "body", "", "handles"),
    "handles=no": Wording(0.04, "", "body", "", "", "handles:3|a handle"),
    "handle count=1": Wording(0.3, "", "body", "", "a handle:4|one handle:2|a side handle", implies="handles"),
    "handle count=2": Wording(
        0.55, "two handled", "body", "", "two handles:4|2 handles|a handle on each side|handles:2", implies="handles"
    ),
    "rim=yes": Wording(0.25, "rimmed|lipped", "rim", "", "a rim:2|a thick rim:2|a lip|a rolled rim|a collar:0.5"),
    "rim=no": Wording(0.04, "rimless", "rim", "", "", "rim|lip"),
    "stand=no": Wording(0.04, "", "legs", "", "", "stand:2|legs"),
    "stand=yes": Wording(0.8, "raised:2|elevated|standing", "legs", "", "a stand:6|legs:2|a plant stand|its own stand"),
    "stand style=tripod": Wording(
        0.4, "tripod|three legged", "legs", "", "a tripod stand|three legs:2", implies="stand"
    ),
    "stand style=cradle": Wording(0.3, "four legged", "legs", "", "four legs:2|a four legged stand", implies="stand"),
    "foot=pedestal": Wording(
        0.55, "footed:3|pedestal:2", "base", "", "a pedestal:2|a foot|a pedestal base|a stem and foot"
    ),
    "foot=saucer": Wording(0.85, "", "base", "", "a saucer:5|a drip tray:2|a tray|a dish under it"),
    "foot=none": Wording(0.02, "", "base", "", "", "saucer|foot|pedestal"),
}

# Odds

# For each style: its forms, and its usual height in metres.
ODDS = {
    "table vase": (
        "classic:4|bottle:2|teardrop:2|ball:2|gourd|jar:2|egg:1.5|straight:3|tapered|trumpet:1.5|hourglass|bowl",
        0.3,
    ),
    "bud vase": ("bottle:2|teardrop:2|gourd:0.5", 0.16),
    "floor vase": ("classic:3|bottle:2|teardrop|trumpet|straight|egg", 0.8),
    "amphora": ("classic", 0.5),
    "urn": ("bell:3|jar", 0.5),
    "jug": ("pitcher", 0.26),
    "planter": ("tapered:6|straight:4|egg:2.5|bowl:1.5|ball:1.2", 0.34),
    "planter box": ("straight", 0.8),
}
SCALES = {"small": 0.6, "medium": 1, "large": 1.55}
GLAZES = (
    "white:24|blue:14|black:10|grey:9|beige:10|green:6|teal:5|brown:4|orange:4|red:4|pink:3|yellow:3|olive:2|purple"
)
FLAT_SIDED = ("straight", "tapered")


# Edits


def like_another(rng: Chance, vase: Vase) -> dict[str, Any]:
    form = draw_design(rng, [type(vase)], vase.style).form
    return {
        "form": form,
        "handles": vase.handles * (form in GRIPS),
        "outline": vase.outline if form in FLAT_SIDED else "round",
    }


def new_stand(rng: Chance, vase: Vase) -> dict[str, Any]:
    cradled = vase.style == "planter box" or (vase.form == "straight" and vase.outline == "round")
    return {"foot": "none" if vase.foot != "none" else "cradle" if cradled else rng.pick("tripod:2|saucer")}


def is_plain(vase: Vase) -> bool:
    return not vase.handles and vase.foot in ("none", "saucer")


CHANGES = (
    Change(5, ("form", "cylinder"), lambda d: d.foot in ("none", "saucer"), like_another),
    Change(4, ("girth",), lambda d: True, one_of("girth", "slim|medium|wide")),
    Change(
        2,
        ("outline",),
        lambda d: d.form in FLAT_SIDED and is_plain(d) and d.style != "planter box",
        one_of("outline", "round|square|hexagonal"),
    ),
    Change(3, ("handles", "handle count"), lambda d: d.form in GRIPS and d.style != "jug", one_of("handles", "0|2")),
    Change(2, ("rim",), lambda d: d.style != "jug", flip("rim")),
    Change(3, ("stand", "stand style", "foot"), lambda d: d.style in ("planter", "planter box"), new_stand),
)


@dataclass(frozen=True)
class Vase(Design):
    kind = "vase"
    nouns = "vase:40|vases:0.6|flower vase:3|vessel:0.4|flower holder:0.3"
    uses = "flowers:3|plants:2|a bouquet|dried flowers|decoration:2|the mantel|a windowsill|tulips|roses|a centerpiece"
    styles, parts, wordings, changes = STYLES, NAMEABLE, WORDINGS, CHANGES
    main_part, material_words = "body", MATERIAL_WORDS

    form: str = "classic"
    girth: str = "medium"
    size: str = "medium"
    handles: int = 0
    rim: bool = False
    foot: str = "none"  # or a "pedestal", a "saucer", or a stand: "tripod" or "cradle"

    def draw(self, rng: Chance) -> Self:
        style, form = self.style, rng.pick(ODDS[self.style][0])
        outline = rng.pick("round:6|square:2|hexagonal") if form in FLAT_SIDED else "round"
        foot = "pedestal" if style == "urn" or (form == "bowl" and style != "planter" and rng.happens(0.5)) else "none"
        if style == "planter box":
            outline, foot = "rectangular", rng.pick("none:2|cradle")
        elif style == "planter" and outline == "round":
            foot = rng.pick(
                {"straight": "none:3|cradle:3|tripod|saucer", "tapered": "none:3|saucer:2|tripod:0.6"}.get(
                    form, "none:3|tripod"
                )
            )
        two = {"amphora": 1, "urn": 0.6, "table vase": 0.12, "floor vase": 0.12}.get(style, 0)
        slim = style in ("bud vase", "floor vase")
        return replace(
            self,
            form=form,
            outline=outline,
            girth=rng.pick("slim:3|medium" if slim else "slim|medium:3|wide"),
            size=rng.pick("small|medium:3|large"),
            handles=1 if style == "jug" else 2 * (form in GRIPS and rng.happens(two)),
            rim=style != "jug"
            and rng.happens(0.6 if style == "urn" or (style, form) == ("planter", "tapered") else 0.2),
            foot=foot,
        )

    def draw_trim(self, rng: Chance, frame: Finish, colors: str) -> dict[str, Finish]:
        usual = {
            "stone": GLAZES,
            "metal": "gold:3|grey:3|black:2|white",
            "glass": "clear:5|blue:2|green:2|teal|pink:0.5|orange:0.5",
        }
        body = draw_finish(rng, frame.material, colors or usual.get(frame.material, ""))
        finishes = dict.fromkeys(self.parts, body)
        if rng.happens(0.9):
            finishes["legs"] = draw_finish(rng, "wood:3|metal:2", colors or ("" if rng.happens(0.7) else "black|gold"))
        if rng.happens(0.5 if colors else 0.2):
            trim = draw_finish(rng, body.material, colors or "gold:2|white|black")
            finishes |= dict.fromkeys(rng.choice([("rim",), ("base",), ("rim", "base")]), trim)
        return finishes

    def describe(self) -> dict[str, str]:
        stands = self.foot in ("tripod", "cradle")
        attributes = {"form": self.form, "outline": self.outline, "girth": self.girth, "size": self.size}
        attributes |= {"handles": yes_or_no(self.handles), "rim": yes_or_no(self.rim), "stand": yes_or_no(stands)}
        attributes["stand style" if stands else "foot"] = self.foot
        if self.form == "straight":
            attributes["cylinder"] = yes_or_no(self.outline == "round")
        return attributes | ({"handle count": str(self.handles)} if self.handles else {})

    def draw_noun(self, rng: Chance) -> tuple[str, set[Attribute]]:
        noun, stated = super().draw_noun(rng)
        if self.style == "planter box" and Attribute("style", self.style) not in stated:
            noun = "planter"
        return noun, stated

    def idle_features(self) -> str:
        return "a glossy glaze|a matte glaze|an opening at the top|a flat bottom|a drainage hole|a hand painted look"

    def metres(self) -> float:
        raised = 1.5 if self.foot in ("tripod", "cradle") and self.style != "planter box" else 1
        scale = SCALES[self.size] ** (0.6 if self.style in ("floor vase", "jug") else 1)
        return ODDS[self.style][1] * scale * raised * self.vary("metres", 0.9, 1.1)

    def solids(self) -> list[Solid]:
        if self.style == "planter box":
            return trough(self)
        side = outer_side(self)
        mouth, top = side[-1]
        solids: list[Solid] = [Lathe("body", hollowed(side, WALL, 4), outline=self.outline)]
        if self.rim:
            solids.append(rim(self, mouth, top))
        if self.style == "jug":
            solids += [
                Rod("body", (WALL - mouth - 0.5, top - 8, 0), (-mouth - 3, top - 2.2, z), 2.2) for z in (-1.2, 1.2)
            ]
        for way in SIDES[2 - self.handles :]:
            solids += handle(self, side, way)
        return solids + foot(self, side)


# Geometry

WALL = 3.0

# For each form: its usual width over its height, and knots of (share of the height, share of the radius).
FORMS = {
    "classic": (0.56, ((0, 0.5), (0.07, 0.5), (0.3, 0.78), (0.56, 1), (0.7, 0.84), (0.8, 0.46), (0.88, 0.4), (1, 0.6))),
    "bottle": (0.46, ((0, 0.88), (0.06, 1), (0.42, 1), (0.52, 0.82), (0.63, 0.42), (0.74, 0.36), (1, 0.38))),
    "teardrop": (0.56, ((0, 0.55), (0.09, 0.87), (0.24, 1), (0.42, 0.8), (0.64, 0.42), (0.85, 0.29), (1, 0.32))),
    "ball": (1.0, ((0, 0.42), (0.1, 0.71), (0.26, 0.93), (0.45, 1), (0.64, 0.93), (0.8, 0.71), (0.91, 0.42),
                   (1, 0.42))),
    "gourd": (0.56, ((0, 0.55), (0.08, 0.87), (0.22, 1), (0.37, 0.83), (0.49, 0.46), (0.58, 0.64), (0.67, 0.7),
                     (0.78, 0.55), (0.88, 0.29), (1, 0.3))),
    "jar": (0.72, ((0, 0.6), (0.25, 0.82), (0.62, 1), (0.78, 0.88), (0.88, 0.52), (0.92, 0.5), (1, 0.52))),
    "egg": (0.62, ((0, 0.52), (0.16, 0.82), (0.48, 1), (0.78, 0.88), (1, 0.6))),
    "straight": (0.46, ((0, 1), (1, 1))),
    "tapered": (0.52, ((0, 0.64), (1, 1))),
    "trumpet": (0.56, ((0, 0.6), (0.07, 0.42), (0.2, 0.36), (0.55, 0.46), (0.82, 0.7), (1, 1))),
    "hourglass": (0.52, ((0, 1), (0.22, 0.76), (0.5, 0.52), (0.78, 0.76), (1, 1))),
    "bowl": (2.0, ((0, 0.45), (0.2, 0.7), (0.55, 0.92), (1, 1))),
    "bell": (1.0, ((0, 0.25), (0.1, 0.6), (0.28, 0.76), (0.62, 0.72), (0.85, 0.82), (1, 1))),
    "pitcher": (0.6, ((0, 0.66), (0.12, 0.9), (0.32, 1), (0.55, 0.82), (0.76, 0.56), (1, 0.66))),
}  # fmt: skip
# The same for planters, which are wider and more open.
POT_FORMS = FORMS | {
    "straight": (1.0, ((0, 1), (1, 1))),
    "tapered": (1.05, ((0, 0.68), (1, 1))),
    "egg": (1.0, ((0, 0.52), (0.18, 0.79), (0.6, 1), (1, 0.92))),
    "ball": (1.25, ((0, 0.5), (0.14, 0.78), (0.34, 0.96), (0.52, 1), (0.76, 0.93), (1, 0.72))),
}
GIRTHS = {"slim": (0.66, 0.76), "medium": (0.92, 1.08), "wide": (1.25, 1.4)}
# The shares of the height at which a handle leaves the body and meets it again.
GRIPS: dict[str, tuple[float, float]] = {
    "classic": (0.62, 0.89),
    "jar": (0.56, 0.81),
    "bell": (0.24, 0.66),
    "pitcher": (0.36, 0.86),
    "teardrop": (0.42, 0.8),
}


def outer_side(design: Vase) -> np.ndarray:
    """(n, 2): the radius at each height above the floor."""
    width, knots = (POT_FORMS if design.style == "planter" else FORMS)[design.form]
    girth = design.vary("girth", *GIRTHS[design.girth])
    width *= girth**0.4 if design.form == "ball" else girth
    lift = {"pedestal": 0.3, "tripod": 0.75, "cradle": 0.6, "saucer": 0.04}.get(design.foot, 0) * max(1, 0.8 * width)
    height = SIZE / max(1 + lift, width)
    side = curve(knots, width * height / 2, 1)
    side[:, 1] = height * (lift + side[:, 1] ** design.vary("swell", 0.9, 1.12))
    side[:, 0] = np.maximum(side[:, 0], WALL + 1.6)
    return side


def radius_at(side: np.ndarray, y: float) -> float:
    return float(np.interp(y, side[:, 1], side[:, 0]))


def rim(design: Vase, mouth: float, top: float) -> Solid:
    """A flowerpot's collar, or else a rolled lip."""
    out, deep = mouth + 1.6, 8 if design.style == "planter" and design.form in FLAT_SIDED else 3.4
    wide = out * (2 / 3**0.5 if design.outline == "hexagonal" else 1)
    return Slab("rim", (-wide, top - deep, -out), (wide, top + 0.5, out), design.outline, soft=1.4, wall=WALL + 2)


def handle(design: Vase, side: np.ndarray, way: int) -> list[Solid]:
    """A cubic Bézier curve out from the body and back to it."""
    low, high = np.interp(GRIPS[design.form], [0, 1], side[[0, -1], 1])
    start, end = ((radius_at(side, y) - 1, y) for y in (low, high))
    out = max(start[0], end[0]) + (13 if design.style == "jug" else 6 if design.form in ("classic", "teardrop") else 10)
    points, t = np.array([start, (out, low + 2), (out + 2, high + 5), end]), np.linspace(0, 1, 10)[:, None]
    path = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ points
    return tube("body", [(way * x, y, 0) for x, y in path], 2.2 if design.style == "jug" else 1.8)


def foot(design: Vase, side: np.ndarray) -> list[Solid]:
    (bottom, lift), widest = side[0], side[:, 0].max()
    match design.foot:
        case "pedestal":
            knots = (0, 1), (0.18, 1), (0.32, 0.55), (0.6, 0.34), (1, 0.6)
            return [Lathe("base", filled(curve(knots, 0.58 * widest, lift + 1.5)))]
        case "saucer":
            dish = np.array([(bottom + 3, 0), (bottom + 4.2, 3), (bottom + 5.4, 6)])
            return [Lathe("base", hollowed(dish, 2.6, 3.5), outline=design.outline)]
        case "tripod":
            turns, hip, toe = np.radians([40, 160, 280]), 0.68 * bottom, max(1.08 * widest, 0.68 * bottom + 5)
            legs = [
                Rod("legs", (hip * x, lift - 1, hip * z), (toe * x, 1.8, toe * z), 1.8)
                for x, z in zip(np.sin(turns), np.cos(turns))
            ]
            return [*legs, upright("legs", 0, 0, lift - 2.4, lift + 0.6, 0.68 * bottom + 2.5)]
        case "cradle":
            out, top = (bottom + 1.1) / 2**0.5, (lift + side[-1, 1]) / 2
            posts = [upright("legs", x * out, z * out, 0, top, 1.9) for x in SIDES for z in SIDES]
            return [*posts, *(Rod("legs", (-out, lift - 1, z * out), (out, lift - 1, -z * out), 1.8) for z in SIDES)]
    return []


def trough(design: Vase) -> list[Solid]:
    a, b = SIZE / 2 - 1.5, 11 * design.vary("girth", *GIRTHS[design.girth])
    lift = design.vary("lift", 20, 26) if design.foot == "cradle" else 0
    top = lift + design.vary("depth", 17, 23)
    solids: list[Solid] = [
        Slab("body", (-a, lift, -b), (a, top, b), wall=WALL),
        Slab("body", (-a, lift, -b), (a, lift + 4, b)),
    ]
    if design.rim:
        solids.append(Slab("rim", (-a - 1.5, top - 2.6, -b - 1.5), (a + 1.5, top + 0.5, b + 1.5), wall=WALL + 2))
    if lift:
        solids += [upright("legs", x * (a - 2.5), z * (b - 2), 0, lift + 1, 1.8, False) for x in SIDES for z in SIDES]
    return solids
