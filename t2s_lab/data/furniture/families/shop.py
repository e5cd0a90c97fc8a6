"""Seats and tables as the corpus of all kinds has them: with real sizes, and an attribute for every visible choice.

They are subclasses because the papers' models are trained and judged on the plain families, which must not change.
"""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import SIZE, Design, yes_or_no
from t2s_lab.data.furniture.families import seats, shop_words, tables
from t2s_lab.data.furniture.solids import Slab, Solid, upright

Piece = TypeVar("Piece", bound=Design)

# Of the top, in metres
TABLE_HEIGHTS = {
    "dining table": (0.73, 0.77),
    "coffee table": (0.38, 0.44),
    "side table": (0.52, 0.6),
    "console table": (0.76, 0.84),
    "bar table": (1.02, 1.1),
    "pool table": (0.78, 0.82),
    "desk": (0.73, 0.76),
}
# The lengths below which a table is small, and above which it is large
TABLE_LENGTHS = {
    "dining table": (1.2, 1.43),
    "coffee table": (0.95, 1.25),
    "side table": (0.47, 0.57),
    "console table": (1.03, 1.28),
    "bar table": (0.64, 0.77),
    "pool table": (2.1, 2.35),
    "desk": (1.3, 1.53),
}


def size_of(measure: float, small: float, large: float) -> str:
    return "small" if measure < small else "large" if measure > large else "medium"


def chaise(sofa: seats.Seat) -> list[Solid]:
    """The long seat that makes an L of a sofa."""
    seat = seats.measure(sofa)
    right, middle = seat.a - (1 if sofa.arms == "none" else 3), max((seat.under + seat.deck) / 2, seat.deck - 6.5)
    left, front = right / 3, 2.4 * seat.b
    solids: list[Solid] = [
        Slab("frame", (left, seat.under, 0), (right, middle + 1, front - 0.3), corner=1, soft=1),
        Slab("seat", (left, middle - 1.5, 0), (right, seat.deck, front), corner=2, soft=1.8),
    ]
    if sofa.support == "plinth":
        return [*solids, Slab("legs", (left + 2, 0, 0), (right - 2, seat.under + 1, front - 2.5))]
    feet = (left + 4, right - 4)
    return solids + [upright("legs", x, front - 4.5, 0, seat.under + 1, 2.4, sofa.round_legs) for x in feet]


def with_usual_stretchers(rng: Chance, design: Piece) -> Piece:
    """An H needs four legs, and a cross is rare in a shop."""
    if design.stretchers == "cross" and rng.happens(0.6):
        return replace(design, stretchers="none")
    return replace(design, stretchers="ring") if design.stretchers == "H" and design.legs != 4 else design


def support_details(design: Design) -> dict[str, str]:
    """What shows of the supports that are not plain legs."""
    details = {}
    if design.support in ("sled", "trestle", "crossed", "rockers", "feet"):
        details["leg section"] = "round" if design.round_legs else "square"
    if design.support in ("trestle", "rockers"):
        details["stretchers"] = (
            "H" if design.support == "trestle" and design.stretchers != "none" else design.stretchers
        )
    if design.support == "pedestal":
        details["pedestal"] = "trumpet" if design.leg_style == "curved" else "column"
    return details


@dataclass(frozen=True)
class ShopSeat(seats.Seat):
    styles, wordings = shop_words.SEAT_STYLES, shop_words.SEAT_WORDINGS

    variant: str = ""  # a style that is built as an armchair or a sofa is

    def draw(self, rng: Chance) -> Self:
        design = with_usual_stretchers(rng, super().draw(rng))
        low = replace(design, support=rng.pick("feet:3|plinth:2"), leg_style="straight", leg_thickness="thick", legs=4)
        match rng.pick({"armchair": ":6|ottoman:2|recliner:1.3", "sofa": ":5|sectional:4"}.get(self.style, ":1")):
            case "ottoman":
                design = replace(low, back="none", arms="none", outline=rng.pick("square:3|round:2"))
                return replace(design, variant="ottoman")
            case "recliner":
                design = replace(low, back="solid", back_height="high", reclined=True, curved_back=False)
                return replace(design, variant="recliner", outline="square", arms=rng.pick("padded:2|rolled"))
            case "sectional" if seats.seat_count(design) == 3:
                return replace(low, variant="sectional")
        return design

    def draw_noun(self, rng: Chance) -> tuple[str, set[Attribute]]:
        named = shop_words.draw_name(
            rng, self, shop_words.SEAT_NAMES, 1 if self.variant else 0.55 if self.style == "stool" else 0.3
        )
        return named or super().draw_noun(rng)

    def solids(self) -> list[Solid]:
        return super().solids() + (chaise(self) if self.variant == "sectional" else [])

    def describe(self) -> dict[str, str]:
        attributes = super().describe() | support_details(self)
        if self.back in seats.FRAMED_BACKS:
            attributes["back posts"] = "round" if self.round_legs else "square"
        if self.back in ("slatted", "ladder"):
            attributes["slat count"] = str(seats.slat_count(self, seats.measure(self)))
        if self.support == "legs" and self.style in ("dining chair", "bench"):
            attributes["edge"] = "apron" if self.apron else "none"
        if self.style == "office chair":
            attributes["spine"] = yes_or_no(seats.has_spine(self))
        if self.style == "sofa":
            attributes["seat count"] = str(seats.seat_count(self))
        if self.variant:
            attributes["style"] = self.variant
        return attributes | {"size": size_of(self.vary("width", 0, 1), 0.25, 0.75)}

    def metres(self) -> float:
        scale = {"sectional": 1.25, "ottoman": 0.85}.get(self.variant, 1.1 if self.style == "sofa" else 1)
        return scale * SIZE * self.height / seats.measure(self).deck


@dataclass(frozen=True)
class ShopTable(tables.Table):
    styles, wordings = shop_words.TABLE_STYLES, shop_words.TABLE_WORDINGS

    def draw(self, rng: Chance) -> Self:
        design = with_usual_stretchers(rng, super().draw(rng))
        if self.style == "dining table":  # they are all about as high, so an oblong one is longer, not narrower
            design = replace(design, height=rng.uniform(0.5, 0.58 if tables.aspect(design) > 1.3 else 0.76))
        return design

    def describe(self) -> dict[str, str]:
        attributes = super().describe() | support_details(self)
        if self.support == "legs" and "legs" not in attributes:
            attributes["posts"] = str(self.legs)  # drawers hide some, so no caption counts them
        length = self.metres() / max(self.height, 1)
        return attributes | {"size": size_of(length, *TABLE_LENGTHS[self.style])}

    def draw_noun(self, rng: Chance) -> tuple[str, set[Attribute]]:
        return shop_words.draw_name(rng, self, shop_words.TABLE_NAMES, 0.15) or super().draw_noun(rng)

    def metres(self) -> float:
        return self.vary("metres", *TABLE_HEIGHTS[self.style]) / min(self.height, 1)
