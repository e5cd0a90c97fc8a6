"""The backs and arms of seats."""

from typing import NamedTuple

import numpy as np

from t2s_lab.data.furniture.design import Design
from t2s_lab.data.furniture.solids import Cut, Leaning, Rod, Slab, Solid, bar, upright
from t2s_lab.data.furniture.supports import SIDES, leg_radius

FRAMED_BACKS = ("slatted", "ladder", "rail", "cross", "splat", "padded")


class Seat(NamedTuple):
    """A seat's measurements: |x| ≤ a, |z| ≤ b, and the heights of its underside, its surface, its arms and its back."""

    a: float
    b: float
    under: float
    deck: float
    elbow: float
    crest: float


def lean(design: Design) -> float:
    if design.reclined:
        return design.vary("lean", 0.38, 0.6)
    return 0.25 if design.style in ("folding chair", "rocking chair") else max(design.vary("lean", -0.05, 0.2), 0)


def bend(design: Design, seat: Seat) -> float:
    if design.outline == "round":
        return 0.6 / seat.a
    return design.vary("bend", 0.2, 0.34) * seat.b / seat.a**2 if design.curved_back else 0


def back_reach(design: Design, seat: Seat) -> float:
    """Half the back's width."""
    return seat.a * (0.8 if design.outline == "round" else 1)


def post_radius(design: Design) -> float:
    return float(np.clip(0.9 * leg_radius(design), 1.1, 2))


def framed_back(design: Design, seat: Seat) -> list[Solid]:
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
        count = max(2, round(rise / design.vary("spacing", 6.5, 9.5)))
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
    count = max(2, round(2 * x / design.vary("spacing", 5.4, 7.8)) - 1)
    places = np.linspace(-x, x, count + 2)[1:-1]
    return solids + [upright("back", place, z, low, high, 1.1, design.round_legs) for place in places]


def panel_back(design: Design, seat: Seat) -> list[Solid]:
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
    if design.style == "office chair" and design.vary("spine", 0, 1) < 0.6:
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


def barrel(design: Design, seat: Seat) -> list[Solid]:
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


def back(design: Design, seat: Seat) -> list[Solid]:
    if design.back == "none":
        return []
    if design.back == "barrel":
        return barrel(design, seat)
    flat = framed_back(design, seat) if design.back in FRAMED_BACKS else panel_back(design, seat)
    return [Leaning(solid, seat.deck, lean(design), bend(design, seat)) for solid in flat]


def arm(design: Design, seat: Seat, side: int) -> list[Solid]:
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


def arms(design: Design, seat: Seat) -> list[Solid]:
    if design.arms == "none" or design.back == "barrel":
        return []
    return [solid for side in SIDES for solid in arm(design, seat, side)]
