"""What holds a seat or a top off the floor: legs, a pedestal, panels and the rest."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import pdist

from t2s_lab.data.furniture.design import Design
from t2s_lab.data.furniture.solids import Post, Rod, Slab, Solid, bar, tube, upright

LEG_RADII = {"thin": (1.05, 1.25), "medium": (1.45, 1.9), "thick": (2.5, 3.3)}
WHEEL = 2.0  # radius
SIDES = (-1, 1)


class Space(NamedTuple):
    """The room that a support may fill: |x| ≤ a, |z| ≤ b, from the floor to `top`, which is inside the deck."""

    a: float
    b: float
    top: float


def leg_radius(design: Design) -> float:
    return design.vary("leg radius", *LEG_RADII[design.leg_thickness])


def leg_places(outline: str, count: int) -> np.ndarray:
    """Where legs stand under this outline, as (x, z) from -1 to 1, in order around it."""
    if outline == "L-shaped":
        return np.array([(-1, -1), (1, -1), (1, 1), (0.35, 1), (-1, 0)])
    if outline == "triangular":
        return np.array([(-0.85, -0.95), (0.85, -0.95), (0, 0.8)])
    if outline == "semicircular":
        angles = np.linspace(0, np.pi, count)
        return np.stack([0.95 * np.cos(angles), 1.9 * np.sin(angles) - 1], axis=1)
    if outline in ("round", "oval", "hexagonal"):
        angles = (np.arange(count) + 0.5) * 2 * np.pi / count
        return np.stack([np.sin(angles), np.cos(angles)], axis=1) * (0.9 if outline == "hexagonal" else 1)
    if count == 3:
        return np.array([(-1, 1), (1, 1), (0, -1)])
    ends = outline == "square" and count >= 8  # a square has room for legs on all four sides
    row = np.linspace(-1, 1, count // 2 - ends)
    ring = [*((x, -1) for x in row), *[(1, 0)] * ends, *((x, 1) for x in row[::-1]), *[(-1, 0)] * ends]
    return np.array(ring + [(0, 0)] * (count % 2))


def leg_posts(design: Design, space: Space) -> list[Post]:
    along = np.linspace(0, 1, 17 if design.leg_style in ("curved", "turned") else 2)  # from the floor up
    girth, inward = np.ones_like(along), np.zeros_like(along)
    match design.leg_style:
        case "tapered":
            girth = 0.55 + 0.65 * along
        case "splayed":
            girth = 0.8 + 0.25 * along
            inward = along * min(design.vary("splay", 0.15, 0.24) * space.top, 0.4 * min(space.a, space.b))
        case "curved":
            girth = 0.75 + 0.5 * along**2
            inward = (1 - np.cos(along * 2.5 * np.pi)) * (1 - 0.6 * along) * min(0.075 * space.top, 0.15 * space.b)
        case "turned":
            girth = 0.85 + 0.2 * along + 0.3 * np.cos((1 - along) * 6 * np.pi)
    places = leg_places(design.outline, design.legs)
    radius = leg_radius(design)
    closest = pdist(places * (np.array([space.a, space.b]) - radius - inward.max())).min()
    radii = np.maximum(girth * min(radius, (closest - 3) / 2.4), 1.05)  # crowded legs are thinner, and stay apart
    heights = np.interp(along, [0, 1], [1.3 * WHEEL * design.wheels, space.top])
    a, b = (reach - radii.max() - inward for reach in (space.a, space.b))
    return [Post("legs", np.stack([x * a, heights, z * b, radii], axis=1), design.round_legs) for x, z in places]


def stretchers(design: Design, posts: list[Post], height: float) -> list[Solid]:
    joints = [post.at(height)[:3] for post in posts]
    if design.stretchers == "cross":
        pairs = [(joint, np.array([0, height, 0])) for joint in joints]
    elif design.stretchers == "H" and len(posts) == 4:
        front_left, back_left, front_right, back_right = sorted(joints, key=lambda joint: (joint[0] > 0, -joint[2]))
        pairs = [(front_left, back_left), (front_right, back_right)]
        pairs.append(((front_left + back_left) / 2, (front_right + back_right) / 2))
    else:
        ring = [joint for joint in joints if joint[0] or joint[2]]  # a leg in the middle stands alone
        pairs = list(zip(ring, ring[1:] + ring[:1]))
    radius = max(1.0, 0.65 * posts[0].at(height)[3])
    return [bar("stretchers", start.tolist(), end.tolist(), radius, posts[0].round) for start, end in pairs]


def wheel(x: float, z: float) -> Solid:
    return Slab("wheels", (x - 1.5, 0, z - WHEEL), (x + 1.5, 2 * WHEEL, z + WHEEL), "round", faces="x", soft=0.8)


def legs(design: Design, space: Space) -> list[Solid]:
    posts = leg_posts(design, space)
    solids: list[Solid] = [*posts]
    if design.stretchers != "none":
        solids += stretchers(design, posts, design.vary("stretcher height", 0.22, 0.42) * space.top)
    if design.wheels:
        solids += [wheel(post.knots[0, 0], post.knots[0, 2]) for post in posts]
    return solids


def rockers(design: Design, space: Space) -> list[Solid]:
    def rise(z: float) -> float:
        return 1.3 + 2.2 * (z / space.b) ** 2

    posts = leg_posts(design, space)
    for post in posts:
        post.knots[:, 1] = np.interp(post.knots[:, 1], [0, space.top], [rise(post.knots[0, 2]), space.top])
    solids: list[Solid] = [*posts]
    for side in SIDES:
        x = side * abs(posts[0].knots[0, 0])
        solids += tube("legs", [(x, rise(z), z) for z in np.linspace(-1.75, 1.45, 9) * space.b], 1.3)
    return solids + (stretchers(design, posts, 0.5 * space.top) if design.stretchers != "none" else [])


def pedestal(design: Design, space: Space) -> list[Solid]:
    radius, narrow = 1.6 * leg_radius(design), min(space.a, space.b)
    foot = design.vary("foot", 0.62, 0.85)
    if design.leg_style == "curved":  # one trumpet, from the floor to the deck
        along = np.linspace(0, 1, 15) ** 1.5
        radii = radius + (foot * narrow - radius) * np.exp(-9 * along) + 0.2 * narrow * along**6
        knots = [(0, 0, 0, radii[0]), *((0, 1.5 + t * (space.top - 1.5), 0, r) for t, r in zip(along, radii))]
        return [Post("legs", np.array(knots))]
    a, b = foot * min(space.a, 1.4 * narrow), foot * narrow
    base = Slab("legs", (-a, 0, -b), (a, 2.2, b), "oval" if design.round_legs else "square", soft=0.7)
    return [base, upright("legs", 0, 0, 0.5, space.top, radius, design.round_legs)]


def star(design: Design, space: Space, feet: int = 4) -> list[Solid]:
    """One column on spreading feet."""
    radius, low = np.clip(0.8 * leg_radius(design), 1.2, 1.8), 1.5 * WHEEL * design.wheels
    hub = (0, low + radius + design.vary("hub", 0.05, 0.16) * space.top, 0)
    solids: list[Solid] = [upright("legs", 0, 0, hub[1] - radius, space.top, 1.25 * leg_radius(design) + 0.3)]
    for x, z in leg_places("round", feet) * (min(space.a, space.b) + 1 - WHEEL):
        solids.append(Rod("legs", hub, (x, low + radius, z), radius))
        solids += [wheel(x, z)] * design.wheels
    return solids


def end_frames(design: Design, space: Space) -> tuple[float, float, float]:
    """The x, the half depth and the radius of two frames, one near each end, that fit under the outline."""
    radius = min(leg_radius(design), 2.4)
    shrink = 1 if design.outline in ("square", "rectangular") else 0.7
    return shrink * space.a - radius, shrink * space.b, radius


def panels(design: Design, space: Space, screen: bool = False) -> list[Solid]:
    """A board at each end, and perhaps a screen across the back."""
    x, b, radius = end_frames(design, space)
    if design.outline == "L-shaped":
        solids: list[Solid] = [
            Slab("legs", (-space.a, 0, -space.b), (2 * radius - space.a, space.top, 0)),
            Slab("legs", (0.3 * space.a, 0, space.b - 2 * radius), (space.a, space.top, space.b)),
            upright("legs", space.a - radius, radius - space.b, 0, space.top, radius, round=False),
        ]
        x, b = space.a - radius, space.b
    else:
        solids = [Slab("legs", (side * x - radius, 0, -b), (side * x + radius, space.top, b)) for side in SIDES]
    if screen:
        solids.append(Slab("legs", (-x, design.vary("screen", 0.1, 0.55) * space.top, -b), (x, space.top, 2.2 - b)))
    return solids


def crossed(design: Design, space: Space, low_bars: bool = False) -> list[Solid]:
    """An X at each end, joined by two bars near the floor or else by one where the legs cross."""
    x, b, radius = end_frames(design, space)
    radius = min(radius, 1.8)
    z = b - 1.3 * radius
    solids: list[Solid] = [
        Post(
            "legs",
            np.array([(side * x, 0, way * z, radius), (side * x, space.top, -way * z, radius)]),
            design.round_legs,
        )
        for side in SIDES
        for way in SIDES
    ]
    joints = [(0.12, 0.76 * z), (0.12, -0.76 * z)] if low_bars else [(0.5, 0)]
    ends = [((-x, up * space.top, out), (x, up * space.top, out)) for up, out in joints]
    return solids + [bar("stretchers", *pair, max(1, 0.75 * radius), design.round_legs) for pair in ends]


def sled(design: Design, space: Space) -> list[Solid]:
    x, b, r = end_frames(design, space)
    corner, soft = (3 * r, r) if design.round_legs else (0.3, 0.3)
    return [
        Slab(
            "legs", (side * x - r, 0, -b), (side * x + r, space.top, b), faces="x", corner=corner, soft=soft, wall=2 * r
        )
        for side in SIDES
    ]


def trestle(design: Design, space: Space) -> list[Solid]:
    x, b, r = end_frames(design, space)
    x, breadth = 0.85 * x, r if design.round_legs else design.vary("trestle", r, 0.4 * b)
    solids: list[Solid] = []
    for middle in -x, x:
        solids.append(Slab("legs", (middle - r, 0, -0.9 * b), (middle + r, 2.4, 0.9 * b), soft=0.6))
        corner = r if design.round_legs else 0.3
        solids.append(Slab("legs", (middle - r, 0.5, -breadth), (middle + r, space.top, breadth), corner=corner))
    if design.stretchers != "none":
        solids.append(
            bar("stretchers", (-x, 0.3 * space.top, 0), (x, 0.3 * space.top, 0), max(1, 0.75 * r), design.round_legs)
        )
    return solids


def cantilever(design: Design, space: Space) -> list[Solid]:
    r = min(leg_radius(design), 1.6)
    x, z, top = space.a - r, space.b - r, space.top - r
    turn = [(3 * (1 - np.cos(angle)), 3 * (1 - np.sin(angle))) for angle in np.linspace(0, np.pi / 2, 3)]
    path = [(r, -z), *((r + up, z - back) for up, back in turn)]
    path += [*((top - down, z - back) for down, back in turn[::-1]), (top, -z)]
    sides = [solid for side in SIDES for solid in tube("legs", [(side * x, y, depth) for y, depth in path], r)]
    return [*sides, Rod("legs", (-x, r, -z), (x, r, -z), r)]


def plinth(design: Design, space: Space, broad: bool = False) -> list[Solid]:
    share = 0.96 if broad else design.vary("plinth", 0.55, 1)
    a, b = share * space.a, share * space.b
    return [Slab("legs", (-a, 0, -b), (a, space.top, b), design.outline)]


SUPPORTS: dict[str, Callable[[Design, Space], list[Solid]]] = {
    "legs": legs,
    "feet": legs,
    "rockers": rockers,
    "pedestal": pedestal,
    "star": star,
    "panels": panels,
    "crossed": crossed,
    "sled": sled,
    "trestle": trestle,
    "cantilever": cantilever,
    "plinth": plinth,
}
