"""Chairs, stools, benches and sofas: their phrases, odds and edits, then the family, and then its geometry."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import PARTS, SIZE, Change, Design, Part, Style, Wording, draw_design, yes_or_no
from t2s_lab.data.furniture.edits.changes import LEG_CHANGES, NEW_STRETCHERS, flip, one_of
from t2s_lab.data.furniture.finishes import Finish, draw_finish
from t2s_lab.data.furniture.solids import Cut, Leaning, Rod, Slab, Solid, bar, upright
from t2s_lab.data.furniture.support_words import FRAME, LEGS, SUPPORT_WORDINGS, leg_length, support_attributes
from t2s_lab.data.furniture.supports import SIDES, SUPPORTS, Space, crossed, leg_radius, plinth, star

# Phrases

ARMS = (
    "arms:5|armrests:4|arm rests:4|arm rest:2|armrest:2|hand rests|hand rest|arm supports|hand support:0.5|"
    "arm-rests:0.3|handrests:0.3"
)

STYLES = {
    "dining chair": Style(
        19,
        "dining chair:5|kitchen chair:2|dining room chair:2|side chair|dinner chair|dining table chair|"
        "school chair:0.4",
        named=0.14,
    ),
    "office chair": Style(
        6,
        "office chair:8|desk chair:2|computer chair:2|swivel chair:2|revolving chair|task chair|"
        "executive chair|gaming chair|rolling chair",
        named=0.75,
        materials="metal:3|plastic",
    ),
    "shell chair": Style(
        5,
        "shell chair|molded chair|cafe chair|bucket chair|scoop chair|designer chair|modern chair:2",
        named=0.2,
        materials="metal:3|wood|plastic",
    ),
    "armchair": Style(
        7,
        "armchair:4|sofa chair:2|club chair|easy chair|living room chair|single sofa|single seater sofa:0.5|"
        "accent chair:0.5|lounge chair|cushion chair:0.5",
        named=0.5,
    ),
    "lounge chair": Style(
        2.5,
        "lounge chair:5|lounger|recliner:2|chaise lounge|deck chair|beach chair|relaxing chair|"
        "reclining chair|pool chair:0.4|lawn chair:0.5",
    ),
    "folding chair": Style(
        1.7,
        "folding chair:6|foldable chair:2|fold up chair|collapsible chair|camping chair:0.5|director's chair:0.4",
        materials="metal:2|wood:2|plastic",
    ),
    "rocking chair": Style(1.7, "rocking chair:8|rocker|swinging chair:0.3", materials="wood:10|metal"),
    "cantilever chair": Style(
        1.7,
        "cantilever chair:4|cantilevered chair|visitor chair|conference chair|waiting room chair",
        named=0.6,
        materials="metal:8|wood",
    ),
    "stool": Style(2.5, "stool", named=1),
    "bench": Style(1, "bench:6|garden bench|park bench|bench seat", named=1),
    "sofa": Style(2.4, "sofa:6|couch:4|loveseat|settee|long sofa:0.5|love seat:0.4", named=1),
}
IDLE_FEATURES = (
    "a back:3|a backrest:3|back rest:3|back support:2|a seat and a back|a wide seat|a comfortable seat|"
    "a flat seat|lumbar support"
)
NAMEABLE = {
    "legs": LEGS,
    "seat": Part(
        "seat:12|seating|sitting area:0.6|seat area:0.4|seating surface:0.3",
        8,
        compound="seat|seated",
        covering=("cushion", "cushion:5|seat cushion:2|cushions:2|upholstery|padding|cushioning|pad:0.4|seat pad:0.4"),
    ),
    "back": Part("back:10|backrest:4|back rest:3|back support:2|backing:0.5|seat back:0.5", 2, compound="back|backed"),
    "arms": Part(ARMS, optional=True, said_once=True),
    "frame": FRAME,
}
WORDINGS = SUPPORT_WORDINGS | {
    "outline=round": Wording(0.55, "round:3|circular", "seat", "round:3|circular:2"),
    "outline=square": Wording(
        0.1, "square:3|rectangular:2|square shaped|rectangle shaped|boxy:0.4", "seat", "square:3|rectangular"
    ),
    "height=low": Wording(0.4, "low:3|short:2|low to the ground:0.3", "seat", "low"),
    "height=tall": Wording(0.8, "tall:3|bar:3|high:2|counter height|bar height", "seat", "high|raised"),
    "arms=yes": Wording(
        0.55,
        "armed:0.1",
        "arms",
        "",
        ARMS + "|two arms|two armrests|arms on both sides|rests for the arms:0.5|side arms:0.5",
        whole_odds=0.1,
    ),
    "arms=no": Wording(0.27, "armless", "arms", "", "", ARMS + "|arm:0.4"),
    "arm style=loop": Wording(0.15, "", "arms", "loop|curved:2|rounded|hollow", implies="arms"),
    "arm style=panel": Wording(0.25, "", "arms", "solid:2|closed|panel", implies="arms"),
    "arm style=padded": Wording(0.2, "", "arms", "padded:2|thick:2|wide|boxy|cushioned|square", implies="arms"),
    "arm style=rolled": Wording(0.35, "", "arms", "rolled:3|scrolled|round|rounded", implies="arms"),
    "arm style=tee": Wording(0.15, "", "arms", "t shaped|adjustable", implies="arms"),
    "arm style=post": Wording(0.06, "", "arms", "open|straight|thin", implies="arms"),
    "cushion=yes": Wording(
        0.3,
        "cushioned:4|padded:3|upholstered:2|soft|plush:0.5|cushion:0.5|stuffed:0.3",
        "seat",
        "cushioned:3|padded:3|upholstered|soft",
        "a cushion:3|cushions|padding|a seat cushion",
    ),
    "cushion=no": Wording(0.05, "unpadded|hard", "seat", "hard|bare", "", "cushion:2|cushions|padding"),
    "back=none": Wording(0.25, "backless", "back", "", "", "back|backrest|back support"),
    "back=solid": Wording(0.12, "", "back", "solid:4|full|closed|flat|square|rectangular"),
    "back=round": Wording(0.55, "round backed", "back", "round:3|rounded:3|arched:2|oval|circular"),
    "back=slatted": Wording(
        0.5,
        "slat back|spindle back|windsor:0.4|slatted",
        "back",
        "slatted:4|spindle|slotted|railed:0.5",
        "vertical slats:2|vertical slats in the back:2|spindles|vertical bars on the back|slats|"
        "spindles in the backrest",
    ),
    "back=ladder": Wording(
        0.55,
        "ladder back:2|ladderback",
        "back",
        "ladder:2|ladder style|horizontally slatted",
        "horizontal slats:2|horizontal bars on the back|rungs across the back|horizontal slats in the backrest",
    ),
    "back=rail": Wording(
        0.3,
        "open back",
        "back",
        "open:2|half open",
        "a gap in the back|an opening under the backrest|a hole in the back|a single board for a back",
    ),
    "back=cross": Wording(
        0.7,
        "cross back|x back",
        "back",
        "x shaped|cross|criss cross|crossed",
        "an x on the back|a cross pattern in the back",
    ),
    "back=splat": Wording(
        0.5,
        "splat back",
        "back",
        "splat",
        "one wide slat in the middle of the back|a central splat|two openings in the back",
    ),
    "back=padded": Wording(0.25, "", "back", "padded:2|cushioned:2|upholstered"),
    "back=barrel": Wording(
        0.6,
        "barrel:2|tub:2|semicircular|u shaped|half round",
        "back",
        "wraparound|barrel|semi circular|wrap around",
        "a back that curves round into the arms",
    ),
    "back height=high": Wording(
        0.6, "high back:3|high backed:2|tall back|tall backed|tall:1.5", "back", "high:4|tall:4|long:2|very tall"
    ),
    "back height=low": Wording(0.3, "low back:2|low backed", "back", "low:4|short:3|small"),
    "back height=medium": Wording(0.02, "mid back", "back", "medium|mid height"),
    "curved back=yes": Wording(0.3, "", "back", "curved:6|slightly curved:2|contoured|concave|bent"),
    "reclined=yes": Wording(
        0.6, "reclined|reclining|laid back", "back", "reclined:3|slanted:2|tilted|inclined|sloping|angled|leaning"
    ),
    "reclined=no": Wording(0.04, "upright|straight back|straight backed", "back", "straight:3|upright"),
    "headrest=yes": Wording(0.7, "", "back", "", "a headrest:3|a head rest:2|head support|a neck rest"),
}

# Odds

OPEN_BACKS = "slatted:5|ladder:3|rail:2|cross|splat|padded:3|solid:4|round:1.5"

# For each style: its supports, its backs, its arms, and the chance of a cushion.
ODDS = {
    "dining chair": ("legs:30|sled:1.5|panels", OPEN_BACKS, "none:13|post:5|loop|panel:0.7", 0.35),
    "office chair": ("star", "solid:3|round", "none:3|tee:3|loop:3", 0.92),
    "shell chair": ("legs:5|pedestal:3|star|sled", "solid:3|round:2|barrel:1.5", "none:8|panel|loop", 0.35),
    "armchair": (
        "feet:3|legs:5|plinth:1.5|pedestal:0.5|sled:0.5",
        "solid:7|round:1.5|barrel:2",
        "padded:6|rolled:3|post|none:1.5",
        1,
    ),
    "lounge chair": ("legs:5|sled:2|crossed|star", "solid:6|round|ladder", "none:4|post:3|loop", 0.8),
    "folding chair": ("crossed", "rail:4|ladder:2|padded:2|slatted", "none:8|post", 0.2),
    "rocking chair": ("rockers", "slatted:6|ladder:2|solid:2|padded", "post:5|none", 0.3),
    "cantilever chair": ("cantilever", "padded:3|solid:3|rail", "none:3|loop:2|post", 0.7),
    "stool": ("legs:7|pedestal:3|star:0.6|sled:0.6|crossed:0.4", "none:6|rail|solid", "none", 0.45),
    "bench": ("legs:4|panels:2|sled", "none:3|slatted|ladder:1.5", "none:2|post", 0.25),
    "sofa": ("feet:4|legs:3|plinth:2|sled:0.4", "solid", "padded:6|rolled:3|none:1.2", 1),
}
HEIGHTS = {
    "armchair": (0.38, 0.46),
    "sofa": (0.41, 0.47),
    "lounge chair": (0.3, 0.38),
    "office chair": (0.44, 0.54),
}


# Edits


def has_plain_back(seat: Seat) -> bool:
    return seat.back not in ("none", "barrel")


def stands_freely(seat: Seat) -> bool:
    styles = "dining chair", "shell chair", "stool", "office chair", "lounge chair", "armchair"
    return seat.style in styles and seat.support not in ("feet", "plinth")


def like_another(rng: Chance, seat: Seat, name: str) -> dict[str, Any]:
    """Take a field from another seat of the same style, so that the value is one that suits it."""
    other = draw_design(rng, [type(seat)], seat.style)
    return {name: getattr(other, name)} if has_plain_back(other) else {}


def new_arms(rng: Chance, seat: Seat) -> dict[str, Any]:
    return {"arms": "none"} if seat.arms != "none" and rng.happens(0.8) else like_another(rng, seat, "arms")


def new_support(rng: Chance, seat: Seat) -> dict[str, Any]:
    support = rng.pick("legs:6|pedestal:6|star|sled")
    if seat.outline == "round" and support == "sled":
        return {}
    return {"support": support, "legs": 4, "wheels": False, "apron": False}


def new_height(rng: Chance, seat: Seat) -> dict[str, Any]:
    return {"height": rng.uniform(*rng.choice([(0.27, 0.33), (0.41, 0.48), (0.62, 0.75)]))}


CHANGES = (
    Change(9, ("arms", "arm style"), has_plain_back, new_arms),
    Change(5, ("support", "legs"), stands_freely, new_support),
    Change(1, ("legs",), lambda d: d.support == "legs" and d.style in ("dining chair", "stool"), one_of("legs", "3|4")),
    Change(
        1,
        ("outline",),
        lambda d: d.style in ("stool", "shell chair", "dining chair") and d.support in ("legs", "pedestal"),
        one_of("outline", "square|round"),
    ),
    *LEG_CHANGES,
    Change(1.2, ("stretchers",), lambda d: d.support == "legs" and not d.upholstered, NEW_STRETCHERS),
    Change(1, ("wheels",), lambda d: d.support == "star", flip("wheels")),
    Change(2, ("height", "leg length"), lambda d: d.style not in ("armchair", "sofa", "bench"), new_height),
    Change(3, ("back",), has_plain_back, lambda rng, d: like_another(rng, d, "back")),
    Change(2, ("back height",), has_plain_back, one_of("back_height", "low|medium|high")),
    Change(0.8, ("curved back",), has_plain_back, flip("curved_back")),
    Change(0.8, ("reclined",), has_plain_back, flip("reclined")),
    Change(1.5, ("cushion",), lambda d: not d.upholstered, flip("cushion")),
    Change(1, ("headrest",), lambda d: d.style == "office chair" and d.back_height != "low", flip("headrest")),
)


@dataclass(frozen=True)
class Seat(Design):
    kind = "chair"
    nouns = "chair:40|seat:0.5|seating:0.1|chairs:0.2|single chair:0.4|sitting chair:0.3|type chair:0.2"
    uses = (
        "sitting:3|relaxing|reading|one person|resting|watching tv|guests|kids|sitting at a table|"
        "a dining table|long hours|comfort|taking rest"
    )
    styles, parts, wordings, changes = STYLES, NAMEABLE, WORDINGS, CHANGES

    height: float = 0.45  # of the seat, in metres
    back: str = "none"
    back_height: str = "medium"
    curved_back: bool = False
    reclined: bool = False
    headrest: bool = False
    arms: str = "none"
    cushion: bool = False
    apron: bool = False

    @property
    def upholstered(self) -> bool:
        return self.style in ("armchair", "sofa")

    def draw(self, rng: Chance) -> Self:
        style = self.style
        supports, backs, arms, cushioned = ODDS[style]
        support, back = rng.pick(supports), rng.pick(backs)
        heights = HEIGHTS.get(style, (0.41, 0.48))
        if style in ("stool", "dining chair", "shell chair"):
            odds = "usual:2|tall:4|low:0.6" if style == "stool" else "usual:20|tall|low"
            heights = {"usual": heights, "tall": (0.62, 0.78), "low": (0.27, 0.33)}[rng.pick(odds)]
        roundness = {"stool": 0.65, "shell chair": 0.3, "dining chair": 0.08}.get(style, 0)
        is_round = support in ("legs", "pedestal", "star") and rng.happens(0.5 if back == "barrel" else roundness)
        back_height = rng.pick("low:2|medium:6|high:2.5")
        if style in ("stool", "sofa", "bench") or back == "barrel":
            back_height = "low" if style == "stool" else rng.pick("low|medium")
        straight = back in ("none", "barrel") or style in ("stool", "bench", "sofa")
        design = replace(
            self,
            height=rng.uniform(*heights),
            outline="round" if is_round else "square",
            support=support,
            legs=int(rng.pick("4:4|3" if is_round else "4:60|3:1.5|6:0.5")) if support == "legs" else 4,
            wheels=support == "star" and rng.happens(0.88 if style == "office chair" else 0.15),
            back=back,
            back_height=back_height,
            curved_back=not straight and rng.happens(0.6 if style in ("office chair", "shell chair") else 0.25),
            reclined=not straight and rng.happens(0.85 if style == "lounge chair" else 0.06),
            headrest=style == "office chair" and back_height == "high" and rng.happens(0.55),
            arms="none" if back == "none" else "panel" if back == "barrel" else rng.pick(arms),
            cushion=back == "padded" or rng.happens(cushioned),
            apron=support == "legs" and style in ("dining chair", "bench") and rng.happens(0.45),
        )
        if design.upholstered or style in ("shell chair", "lounge chair"):
            design = replace(design, stretchers="none")
        if support == "feet":
            design = replace(design, leg_style="straight", leg_thickness="thick")
        elif support == "rockers" or style == "folding chair":
            design = replace(design, leg_style="straight", leg_thickness=rng.pick("thin|medium"))
        elif style == "shell chair" and support == "legs":
            design = replace(design, leg_style=rng.pick("splayed:3|straight"), round_legs=True)
        return design

    def draw_trim(self, rng: Chance, frame: Finish, colors: str) -> dict[str, Finish]:
        molded = self.style in ("shell chair", "office chair")
        materials = "fabric:2|leather" if self.cushion else "plastic:4|wood" if molded else "wood:2|plastic:2|metal:0.5"
        cover = draw_finish(rng, materials, colors)
        if not colors and rng.happens(0.25 if molded else 0.08 if self.cushion else 0.72):  # all in one colour
            if self.cushion or molded:
                return dict.fromkeys(PARTS, cover._replace(material=frame.material)) | {"seat": cover, "back": cover}
            return {}
        covered = ["seat"]
        if self.upholstered:
            covered += ["frame", "back"] + ["legs"] * (self.support == "plinth")
        elif molded or self.back == "padded" or (self.back not in FRAMED_BACKS and rng.happens(0.85)):
            covered.append("back")
        if self.arms in ("padded", "rolled") or self.back == "barrel" or (self.arms == "panel" and "back" in covered):
            covered.append("arms")
        finishes = dict.fromkeys(covered, cover)
        if rng.happens(0.3 if colors else 0.08):
            finishes[rng.pick("seat:2|back:2|arms")] = draw_finish(rng, materials, colors)
        return finishes

    def describe(self) -> dict[str, str]:
        attributes = {"back": self.back, "arms": yes_or_no(self.arms != "none"), "cushion": yes_or_no(self.cushion)}
        attributes["height"] = "low" if self.height < 0.37 else "tall" if self.height > 0.6 else "medium"
        if self.arms != "none":
            attributes["arm style"] = self.arms
        if self.back != "none":
            curved = self.curved_back or self.outline == "round" or self.back == "barrel"
            attributes |= {"back height": self.back_height, "curved back": yes_or_no(curved)}
            attributes |= {"reclined": yes_or_no(self.reclined), "headrest": yes_or_no(self.headrest)}
        attributes |= leg_length(self, "low" if self.upholstered else attributes["height"])
        return support_attributes(self) | attributes

    def draw_noun(self, rng: Chance) -> tuple[str, set[Attribute]]:
        noun, stated = super().draw_noun(rng)
        if Attribute("style", self.style) not in stated and self.arms != "none" and rng.happens(0.08):
            noun = rng.pick("armchair|arm chair")
        elif noun == "armchair" and self.arms == "none":
            noun = "slipper chair"
        if noun in ("armchair", "arm chair"):
            stated.add(Attribute("arms", "yes"))
        return noun, stated

    def idle_features(self) -> str:
        return "" if self.back == "none" else IDLE_FEATURES

    def solids(self) -> list[Solid]:
        seat = measure(self)
        inset = 2 if self.upholstered or self.style == "shell chair" else 0.8 if self.outline == "round" else 0.2
        inset += 2.5 * (self.back == "barrel" and self.outline != "round")
        space = Space(seat.a - inset, seat.b - inset, seat.under + 1.3)
        return seat_solids(self, seat) + back(self, seat) + arms(self, seat) + support(self, space)


# Geometry

# In metres: the range of widths, then of depths.
SIZES = {
    "office chair": ((0.5, 0.6), (0.48, 0.56)),
    "shell chair": ((0.46, 0.58), (0.44, 0.54)),
    "armchair": ((0.68, 0.95), (0.66, 0.85)),
    "lounge chair": ((0.56, 0.72), (0.58, 1.15)),
    "rocking chair": ((0.5, 0.6), (0.46, 0.54)),
    "stool": ((0.34, 0.44), (0.34, 0.44)),
    "bench": ((1.0, 1.5), (0.38, 0.5)),
    "sofa": ((1.3, 1.9), (0.72, 0.88)),
}
USUAL_SIZE = ((0.42, 0.56), (0.42, 0.52))
BACK_RISES = {"low": (0.27, 0.33), "medium": (0.39, 0.5), "high": (0.6, 0.78)}
FRAMED_BACKS = ("slatted", "ladder", "rail", "cross", "splat", "padded")


class Measures(NamedTuple):
    """A seat's measurements: |x| ≤ a, |z| ≤ b, and the heights of its underside, its surface, its arms and its back."""

    a: float
    b: float
    under: float
    deck: float
    elbow: float
    crest: float


def measure(design: Seat) -> Measures:
    widths, depths = SIZES.get(design.style, USUAL_SIZE)
    width = design.vary("width", *widths)
    depth = width if design.outline == "round" or design.style == "stool" else design.vary("depth", *depths)
    rise = 0 if design.back == "none" else design.vary("rise", *BACK_RISES[design.back_height])
    scale = SIZE / max(width, depth + lean(design) * rise, design.height + rise)
    deck = design.height * scale
    if design.upholstered:
        under = deck * (0.14 if design.support in ("feet", "plinth") else design.vary("under", 0.47, 0.62))
    else:
        under = deck - design.vary("seat", 2.2, 3.4) - design.cushion * design.vary("cushion", 1.8, 3.2)
    elbow = deck + min(design.vary("elbow", 0.18, 0.24), 0.75 * rise) * scale
    return Measures(width * scale / 2, depth * scale / 2, under, deck, elbow, deck + rise * scale)


def seat_count(sofa: Seat) -> int:
    return 2 if sofa.vary("width", 0, 1) < 0.5 else 3


def seat_solids(design: Seat, seat: Measures) -> list[Solid]:
    molded = design.style in ("shell chair", "office chair")
    corner = 0.6 * seat.b if design.back == "barrel" else design.vary("corner", 2, 5) if molded else 0.6

    def layer(part: str, bottom: float, top: float, inset: float = 0, soft: float = 0.5, wall: float = 0) -> Solid:
        low, high = (inset - seat.a, bottom, inset - seat.b), (seat.a - inset, top, seat.b - inset)
        return Slab(part, low, high, design.outline, corner=max(corner, soft), soft=soft, wall=wall)

    if design.upholstered:
        middle = max((seat.under + seat.deck) / 2, seat.deck - 6.5)
        base = layer("frame", seat.under, middle + 1, 0.3, soft=1)
        if design.style == "armchair":
            return [base, layer("seat", middle - 1.5, seat.deck, 0.8, soft=design.vary("soft", 1.5, 3))]
        reach = seat.a - (1 if design.arms == "none" else 3)
        edges = np.linspace(-reach, reach, seat_count(design) + 1)
        return [base] + [
            Slab("seat", (left, middle - 1.5, 2 - seat.b), (right, seat.deck, seat.b), corner=2, soft=1.8)
            for left, right in pairwise(edges)
        ]
    if molded or not design.cushion:
        solids = [layer("seat", seat.under, seat.deck, soft=2 if design.cushion else 0.7)]
    else:
        solids = [
            layer("frame", seat.under, seat.under + 2.3),
            layer("seat", seat.under + 0.6, seat.deck, 0.7, soft=1.8),
        ]
    if design.apron:
        solids.append(layer("frame", seat.under - design.vary("apron", 2, 3.5), seat.under + 1.2, 0.6, wall=2.3))
    return solids


def lean(design: Seat) -> float:
    if design.reclined:
        return design.vary("lean", 0.38, 0.6)
    return 0.25 if design.style in ("folding chair", "rocking chair") else max(design.vary("lean", -0.05, 0.2), 0)


def bend(design: Seat, seat: Measures) -> float:
    if design.outline == "round":
        return 0.6 / seat.a
    return design.vary("bend", 0.2, 0.34) * seat.b / seat.a**2 if design.curved_back else 0


def back_reach(design: Seat, seat: Measures) -> float:
    """Half the back's width."""
    return seat.a * (0.8 if design.outline == "round" else 1)


def post_radius(design: Seat) -> float:
    return float(np.clip(0.9 * leg_radius(design), 1.1, 2))


def slat_count(design: Seat, seat: Measures) -> int:
    """Of a ladder back's rungs, or a slatted back's uprights."""
    if design.back == "ladder":
        return max(2, round((seat.crest - seat.deck) / design.vary("spacing", 6.5, 9.5)))
    return max(2, round(2 * (back_reach(design, seat) - post_radius(design)) / design.vary("spacing", 5.4, 7.8)) - 1)


def has_spine(design: Seat) -> bool:
    return design.style == "office chair" and design.vary("spine", 0, 1) < 0.6


def framed_back(design: Seat, seat: Measures) -> list[Solid]:
    """Two posts and a top rail, filled in with slats, rungs, a cross, a splat or a pad."""
    r = post_radius(design)
    x, z, rise = back_reach(design, seat) - r, r - seat.b, seat.crest - seat.deck

    def rail(bottom: float, top: float, reach: float = x) -> Solid:
        return Slab("back", (-reach, bottom, z - 1.1), (reach, top, z + 1.1), faces="z", soft=0.5)

    post_part = "frame" if design.back == "padded" else "back"
    solids: list[Solid] = [
        upright(post_part, side * x, z, seat.under + 0.5, seat.crest - 0.3, r, design.round_legs) for side in SIDES
    ]
    if design.back == "padded":
        bottom = seat.deck + design.vary("gap", 0.15, 0.45) * rise
        pad = Slab("back", (0.3 - x, bottom, z - 1.2), (x - 0.3, seat.crest, z + 2.8), faces="z", corner=2, soft=1.6)
        return [*solids, pad]
    if design.back == "rail":
        return [*solids, rail(seat.crest - design.vary("gap", 0.55, 0.3) * rise, seat.crest)]
    if design.back == "ladder":
        count = slat_count(design, seat)
        tops = np.linspace(seat.crest, seat.deck, count + 1)[:-1]
        return solids + [rail(top - 0.45 * rise / count, top) for top in tops]
    low, high = seat.deck + 0.16 * rise, seat.crest - 1.5
    solids.append(rail(seat.crest - design.vary("rail", 3, 5.5), seat.crest))
    if design.round_legs and design.back == "slatted":  # spindles stand on the seat itself
        low = seat.under + 0.5
    else:
        solids.append(rail(low - 1.2, low + 1.2))
    if design.back == "cross":
        return solids + [Rod("back", (side * x, low, z), (-side * x, high, z), 1.1) for side in SIDES]
    if design.back == "splat":
        return [*solids, rail(low, high, 0.36 * x)]
    places = np.linspace(-x, x, slat_count(design, seat) + 2)[1:-1]
    return solids + [upright("back", place, z, low, high, 1.1, design.round_legs) for place in places]


def panel_back(design: Seat, seat: Measures) -> list[Solid]:
    """One piece: square or round at the top, and on an office chair held up by a spine."""
    a, rise = back_reach(design, seat), seat.crest - seat.deck
    thickness = (
        design.vary("back", 7, 11) if design.upholstered else design.vary("back", 3.4, 5) if design.cushion else 2.3
    )
    thickness *= 0.6 if design.style == "sofa" else 1
    soft = design.vary("soft", 0.15, 0.45) * thickness if design.cushion else 0.7
    front, top = thickness - seat.b, seat.crest - 0.24 * rise * design.headrest
    corner = (
        min(a, 0.8 * rise) if design.back == "round" else soft + design.vary("corner", 0, 4) * (not design.upholstered)
    )
    solids: list[Solid] = []
    if design.headrest:
        solids.append(upright("frame", 0, 1.3 - seat.b, top - 3, top + 4, 1.3))
        low, high = (-0.55 * a, top + 1.8, -seat.b), (0.55 * a, seat.crest, front)
        solids.append(Slab("back", low, high, faces="z", corner=3, soft=soft))
    if has_spine(design):
        bottom = seat.deck + 0.16 * rise
        solids.append(Slab("frame", (-2.4, seat.under, -seat.b - 0.8), (2.4, bottom + 6, 2 - seat.b)))
        return [
            *solids,
            Slab("back", (-0.92 * a, bottom, -seat.b), (0.92 * a, top, front), "square", "z", corner, soft),
        ]
    panel = Slab("back", (-a, seat.under, -seat.b), (a, top, front), faces="z", corner=corner, soft=soft)
    foot = Slab(
        "back", (-a, seat.under, -seat.b), (a, seat.under + corner + 2 * soft, front), "square", "z", soft, soft
    )
    return [*solids, panel, foot]


def barrel(design: Seat, seat: Measures) -> list[Solid]:
    """One wall that wraps round the seat and slopes down into the arms."""
    wall = design.vary("back", 5, 8) if design.upholstered else 2.6
    low, high = (-seat.a, seat.under, -seat.b), (seat.a, seat.crest, seat.b)
    corner = seat.a if design.outline == "round" else 0.6 * seat.b
    slope = (seat.crest - seat.elbow) / (1.1 * seat.b)

    def piece(part: str) -> Solid:
        hoop = Slab(part, low, high, corner=corner, soft=0.45 * wall, wall=wall)
        return Cut(hoop, (0, 1, slope), seat.crest - slope * 0.6 * seat.b)

    arms = Cut(Cut(piece("arms"), (0, 0, 1), 0.6 * seat.b), (0, 0, -1), 0.3 * seat.b + 2)
    return [Cut(piece("back"), (0, 0, 1), 2 - 0.3 * seat.b), arms]


def back(design: Seat, seat: Measures) -> list[Solid]:
    if design.back == "none":
        return []
    if design.back == "barrel":
        return barrel(design, seat)
    flat = framed_back(design, seat) if design.back in FRAMED_BACKS else panel_back(design, seat)
    return [Leaning(solid, seat.deck, lean(design), bend(design, seat)) for solid in flat]


def arm(design: Seat, seat: Measures, side: int) -> list[Solid]:
    r, y = min(post_radius(design), 1.6), seat.elbow
    x, hinge = seat.a - r, back_reach(design, seat) - r
    rear = r - seat.b - lean(design) * (y - seat.deck) + bend(design, seat) * hinge**2  # where it meets the back

    def slab(inner: float, outer: float, low: tuple[float, float], high: tuple[float, float], **form: float) -> Solid:
        left, right = sorted((side * inner, side * outer))
        return Slab("arms", (left, *low), (right, *high), "square", "x", **form)

    if design.arms in ("padded", "rolled"):
        width = design.vary("arm", 6, 10.5) * (0.6 if design.style == "sofa" else 1)
        soft, inner = design.vary("soft", 0.15, 0.45) * width, seat.a - width
        if design.arms == "padded":
            return [slab(inner, seat.a, (seat.under, 1 - seat.b), (y, seat.b), corner=soft, soft=soft)]
        left, right = sorted((side * inner, side * seat.a))
        roll = Slab("arms", (left, y - width, 1 - seat.b), (right, y, seat.b), "round", "z", soft=1)
        return [
            roll,
            slab(inner + 0.5, seat.a - 0.25 * width, (seat.under, 1 - seat.b), (y - width / 2, seat.b - 0.5), soft=1),
        ]
    if design.arms == "tee":
        rest = slab(x - 1.9, x + 1.9, (y - 2.3, -0.5 * seat.b), (y, 0.62 * seat.b), corner=1, soft=1)
        return [rest, upright("arms", side * x, 0, seat.under + 0.5, y - 1, 1.2)]
    if design.outline == "round":
        elbow = (side * 0.9 * x, y - r, 0.4 * seat.b)
        return [
            Rod("arms", (side * hinge, y - r, rear), elbow, r),
            upright("arms", elbow[0], elbow[2], seat.under + 0.5, y - r, r),
        ]
    if design.arms == "panel":
        return [
            slab(
                seat.a - 2.4,
                seat.a,
                (seat.under, rear - 0.5),
                (y, 0.8 * seat.b),
                corner=design.vary("arm", 0.5, 5),
                soft=0.6,
            )
        ]
    if design.arms == "loop":
        return [slab(x - r, x + r, (seat.under, 1 - seat.b), (y, 0.8 * seat.b), corner=5, soft=r, wall=2 * r)]
    front = seat.b - r - max(design.vary("arm", -4, 6), 0)
    rest = bar("arms", (side * x, y - r, rear), (side * x, y - r, front), r, design.round_legs)
    return [rest, upright("arms", side * x, front, seat.under + 0.5, y - r, r, design.round_legs)]


def arms(design: Seat, seat: Measures) -> list[Solid]:
    if design.arms == "none" or design.back == "barrel":
        return []
    return [solid for side in SIDES for solid in arm(design, seat, side)]


def support(design: Seat, space: Space) -> list[Solid]:
    match design.support:
        case "star":
            return star(design, space, feet=5 if design.style == "office chair" else 4)
        case "crossed":
            return crossed(design, space, low_bars=True)
        case "plinth":
            return plinth(design, space, broad=design.upholstered)
        case _:
            return SUPPORTS[design.support](design, space)
