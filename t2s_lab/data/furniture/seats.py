"""Chairs, stools, benches and sofas: a seat, its back and arms, and a support."""

from itertools import pairwise

import numpy as np

from t2s_lab.data.furniture.backs import Seat, arms, back, lean
from t2s_lab.data.furniture.design import SIZE, Design
from t2s_lab.data.furniture.solids import Slab, Solid
from t2s_lab.data.furniture.supports import SUPPORTS, Space

# In metres: the range of widths, then of depths.
SEAT_SIZES = {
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


def measure(design: Design) -> Seat:
    widths, depths = SEAT_SIZES.get(design.style, USUAL_SIZE)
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
    return Seat(width * scale / 2, depth * scale / 2, under, deck, elbow, deck + rise * scale)


def seat_solids(design: Design, seat: Seat) -> list[Solid]:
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
        edges = np.linspace(-reach, reach, 3 if design.vary("width", 0, 1) < 0.5 else 4)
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
    if design.edge == "apron":
        solids.append(layer("frame", seat.under - design.vary("apron", 2, 3.5), seat.under + 1.2, 0.6, wall=2.3))
    return solids


def build_seat(design: Design) -> list[Solid]:
    seat = measure(design)
    inset = 2 if design.upholstered or design.style == "shell chair" else 0.8 if design.outline == "round" else 0.2
    inset += 2.5 * (design.back == "barrel" and design.outline != "round")
    space = Space(seat.a - inset, seat.b - inset, seat.under + 1.3)
    return seat_solids(design, seat) + back(design, seat) + arms(design, seat) + SUPPORTS[design.support](design, space)
