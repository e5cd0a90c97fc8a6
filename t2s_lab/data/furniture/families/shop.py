"""Seats and tables as the corpus of all kinds has them: with real sizes, and an attribute for every visible choice.

They are subclasses because the papers' models are trained and judged on the plain families, which must not change.
"""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import SIZE, Design, yes_or_no
from t2s_lab.data.furniture.families import seats, tables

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
    def draw(self, rng: Chance) -> Self:
        return with_usual_stretchers(rng, super().draw(rng))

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
        return attributes

    def metres(self) -> float:
        return SIZE * self.height / seats.measure(self).deck


@dataclass(frozen=True)
class ShopTable(tables.Table):
    def draw(self, rng: Chance) -> Self:
        design = with_usual_stretchers(rng, super().draw(rng))
        if self.style == "dining table":  # they are all about as high, so an oblong one is longer, not narrower
            design = replace(design, height=rng.uniform(0.5, 0.58 if tables.aspect(design) > 1.3 else 0.76))
        return design

    def describe(self) -> dict[str, str]:
        attributes = super().describe() | support_details(self)
        if self.support == "legs" and "legs" not in attributes:
            attributes["posts"] = str(self.legs)  # drawers hide some, so no caption counts them
        return attributes

    def metres(self) -> float:
        return self.vary("metres", *TABLE_HEIGHTS[self.style]) / min(self.height, 1)
