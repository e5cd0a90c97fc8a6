"""Tables and desks: a top, what hangs under it, and a support."""

from itertools import pairwise

import numpy as np

from t2s_lab.data.furniture.design import SIZE, Design
from t2s_lab.data.furniture.solids import Rod, Slab, Solid
from t2s_lab.data.furniture.supports import SUPPORTS, Space, end_frames, leg_posts, leg_radius

# Length over depth. Oblong tops take theirs from the style.
ASPECTS = {"square": 1, "round": 1, "L-shaped": 1, "hexagonal": 1.15, "triangular": 1.15, "semicircular": 2}
OBLONG = {"console table": (2.6, 3.6), "pool table": (1.7, 1.9), "side table": (1.35, 1.7), "bar table": (1.35, 1.7)}


def aspect(design: Design) -> float:
    return ASPECTS.get(design.outline) or design.vary("aspect", *OBLONG.get(design.style, (1.4, 2.3)))


def boards(design: Design, part: str, a: float, b: float, bottom: float, top: float, wall: float = 0) -> list[Solid]:
    """A level board in the table's outline."""
    corner = 0.3 * b if design.rounded_corners else 0.3
    if design.outline == "L-shaped":
        return [Slab(part, (-a, bottom, -b), (a, top, 0)), Slab(part, (0.25 * a, bottom, -b), (a, top, b))]
    return [Slab(part, (-a, bottom, -b), (a, top, b), design.outline, corner=corner, soft=0.5, wall=wall)]


def pool_top(design: Design, a: float, b: float, height: float) -> list[Solid]:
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


def drawer_count(design: Design) -> int:
    across = 1 if design.height > 0.8 else int(design.vary("drawers", 1, 4))
    return {"none": 0, "row": across, "chest": int(design.vary("drawers", 2, 4)), "both": 6}.get(design.drawers, 3)


def drawers(design: Design, space: Space, under: float) -> list[Solid]:
    a, b, count = space.a - 0.4, space.b, drawer_count(design)
    if design.drawers == "row":
        return chest(-a, a, under - min(6.5 + 0.07 * under, 0.36 * under), under, b, 1, count)
    bottom = 0.2 * under if design.support == "legs" else 0
    if design.drawers == "chest":
        return chest(-a, a, bottom, under, b, count, 1)
    inner = a - design.vary("stack", 15, 19)
    spans = {"left": [(-a, -inner)], "right": [(inner, a)], "both": [(-a, -inner), (inner, a)]}[design.drawers]
    return [solid for left, right in spans for solid in chest(left, right, bottom, under, b, 3, 1)]


def shelves(design: Design, space: Space, under: float) -> list[Solid]:
    solids: list[Solid] = []
    lowest = max(design.vary("shelf height", 0.2, 0.42) * under, 5.5)
    for y in [lowest] if design.shelves == 1 else [0.2 * under, 0.55 * under]:
        if design.support == "legs":
            joints = np.array([post.at(y) for post in leg_posts(design, space)])
            inward = (
                space.a - leg_radius(design) - abs(joints[:, 0]).max()
                if design.outline in ("square", "rectangular")
                else 0
            )
            a, b = (reach - max(inward, 0) - 0.5 for reach in (space.a, space.b))
        elif design.support == "pedestal":
            a, b = 0.75 * space.a, 0.75 * space.b
        else:
            a, b, _ = end_frames(design, space)
            a, b = (a, b) if design.outline in ("square", "rectangular") else (space.a, space.b)
        solids += boards(design, "shelf", a, b, y - 1.1, y + 1.1)
    return solids


def build_table(design: Design) -> list[Solid]:
    length = SIZE / max(1, design.height)
    a, b, height = length / 2, length / 2 / aspect(design), length * design.height
    thickness = design.vary("top", 3.8, 5.5) if design.thick_top else design.vary("top", 2.0, 2.7)
    under = height - thickness
    overhang = min(max(design.vary("overhang", -1.5, 4.5), 0), 0.2 * b)
    if design.outline not in ("square", "rectangular", "L-shaped") or design.rounded_corners:
        overhang = 0.08 * b + 0.7 * overhang + 0.8
    space = Space(a - overhang, b - overhang, under + 1.2)

    if design.style == "pool table":
        return pool_top(design, a, b, height) + SUPPORTS[design.support](design, Space(a - 3, b - 2, height - 5))
    if design.edge == "rim":
        solids = boards(design, "frame", a, b, under - 0.6, height, wall=3.2) + boards(
            design, "top", a - 1.8, b - 1.8, under, height
        )
    else:
        solids = boards(design, "top", a, b, under, height)
    if design.drawers != "none":
        solids += drawers(design, space, under)
    elif design.edge == "apron":
        drop = min(design.vary("apron", 2.5, 5), 0.18 * under)
        solids += boards(design, "frame", space.a - 0.5, space.b - 0.5, under - drop, space.top, wall=2.4)
    if design.shelves:
        solids += shelves(design, space, under)
    return solids + SUPPORTS[design.support](design, space)
