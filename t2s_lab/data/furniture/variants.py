"""True before-and-after pairs: a design, the same design with something changed, and how a caption would change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.attributes import geometry_attributes
from t2s_lab.data.furniture.catalog import draw_design
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design

BOXY, COMMON_OUTLINES = ("square", "rectangular"), ("square", "rectangular", "round", "oval")


class Change(NamedTuple):
    weight: float
    attributes: tuple[str, ...]  # a caption would show the change in one of these
    applies: Callable[[Design], bool]
    draw: Callable[[Chance, Design], dict[str, Any]]


def has_plain_back(d: Design) -> bool:
    return d.back not in ("none", "barrel")


def is_open_table(d: Design) -> bool:
    return d.kind == "table" and d.style != "pool table" and d.outline in COMMON_OUTLINES and d.drawers == "none"


def stands_freely(d: Design) -> bool:
    seat = d.style in ("dining chair", "shell chair", "stool", "office chair", "lounge chair", "armchair")
    return is_open_table(d) or (seat and d.support not in ("feet", "plinth"))


def like(name: str) -> Callable[[Chance, Design], dict[str, Any]]:
    """Take an attribute from another design of the same style, so that the value is one that suits it."""

    def draw(rng: Chance, d: Design) -> dict[str, Any]:
        other = draw_design(rng, d.style)
        return {name: getattr(other, name)} if d.kind == "table" or has_plain_back(other) else {}

    return draw


def flip(name: str) -> Callable[[Chance, Design], dict[str, Any]]:
    return lambda rng, d: {name: not getattr(d, name)}


def one_of(name: str, odds: str) -> Callable[[Chance, Design], dict[str, Any]]:
    return lambda rng, d: {name: type(getattr(d, name))(rng.pick(odds))}


def new_support(rng: Chance, d: Design) -> dict[str, Any]:
    odds = "legs:6|pedestal:6|star|sled" + "|panels|crossed|trestle" * (d.kind == "table" and not d.shelves)
    support = rng.pick(odds.replace("|star", "") if d.shelves else odds)
    if d.kind == "chair" and d.outline == "round" and support == "sled":
        return {}
    return {"support": support, "legs": 4, "wheels": False, "edge": "rim" if d.edge == "rim" else "none"}


def new_leg_style(rng: Chance, d: Design) -> dict[str, Any]:
    style = rng.pick("straight|tapered|splayed|curved|turned")
    return {"leg_style": style, "round_legs": d.round_legs or style in ("curved", "turned")}


def new_height(rng: Chance, d: Design) -> dict[str, Any]:
    ranges = (
        [(0.3, 0.46), (0.55, 0.76), (0.95, 1.4)] if d.kind == "table" else [(0.27, 0.33), (0.41, 0.48), (0.62, 0.75)]
    )
    return {"height": rng.uniform(*rng.choice(ranges[d.kind == "table" and (d.shelves > 1 or d.drawers != "none") :]))}


def new_arms(rng: Chance, d: Design) -> dict[str, Any]:
    return {"arms": "none"} if d.arms != "none" and rng.happens(0.8) else like("arms")(rng, d)


CHANGES = [
    Change(9, ("arms", "arm style"), has_plain_back, new_arms),
    Change(5, ("support", "legs"), stands_freely, new_support),
    Change(
        6,
        ("legs",),
        lambda d: d.support == "legs" and is_open_table(d),
        one_of("legs", "3:3|4:4|5|6:3|7:0.5|8|9:0.5|10"),
    ),
    Change(1, ("legs",), lambda d: d.support == "legs" and d.style in ("dining chair", "stool"), one_of("legs", "3|4")),
    Change(6, ("outline",), is_open_table, one_of("outline", "square|rectangular|round|oval|hexagonal:0.2")),
    Change(
        1,
        ("outline",),
        lambda d: d.style in ("stool", "shell chair", "dining chair") and d.support in ("legs", "pedestal"),
        one_of("outline", "square|round"),
    ),
    Change(
        4,
        ("shelf", "shelf count"),
        lambda d: is_open_table(d) and d.support in ("legs", "panels", "sled", "pedestal"),
        lambda rng, d: {"shelves": rng.choice([0, 1, 1, 1 + (d.height > 0.7)])},
    ),
    Change(
        2,
        ("drawers", "drawer count", "drawer place"),
        lambda d: (
            d.kind == "table"
            and d.style != "pool table"
            and d.outline in BOXY
            and d.support in ("legs", "panels")
            and not d.rounded_corners
        ),
        lambda rng, d: like("drawers")(rng, d) if d.style == "desk" else one_of("drawers", "none|row")(rng, d),
    ),
    Change(2, ("leg thickness",), lambda d: True, one_of("leg_thickness", "thin|medium|thick")),
    Change(2, ("leg style",), lambda d: d.support == "legs", new_leg_style),
    Change(0.7, ("leg section",), lambda d: d.leg_style not in ("curved", "turned"), flip("round_legs")),
    Change(
        1.2,
        ("stretchers",),
        lambda d: d.support == "legs" and not d.upholstered,
        one_of("stretchers", "none|ring|H|cross"),
    ),
    Change(
        1, ("wheels",), lambda d: d.support == "star" or (d.kind == "table" and d.support == "legs"), flip("wheels")
    ),
    Change(
        2, ("height", "leg length"), lambda d: d.style not in ("pool table", "armchair", "sofa", "bench"), new_height
    ),
    Change(1, ("top",), lambda d: d.kind == "table", flip("thick_top")),
    Change(0.6, ("rounded corners",), lambda d: is_open_table(d) and d.outline in BOXY, flip("rounded_corners")),
    Change(3, ("back",), has_plain_back, like("back")),
    Change(2, ("back height",), has_plain_back, one_of("back_height", "low|medium|high")),
    Change(0.8, ("curved back",), has_plain_back, flip("curved_back")),
    Change(0.8, ("reclined",), has_plain_back, flip("reclined")),
    Change(1.5, ("cushion",), lambda d: d.kind == "chair" and not d.upholstered, flip("cushion")),
    Change(1, ("headrest",), lambda d: d.style == "office chair" and d.back_height != "low", flip("headrest")),
]


def reshaped(rng: Chance, design: Design) -> tuple[Design, list[tuple[str, ...]]]:
    """The design with one or two changes of geometry, and for each the names of the attributes that show it."""
    shown: list[tuple[str, ...]] = []
    wanted = 2 if rng.happens(0.12) else 1
    for _ in range(40):  # a few designs, such as a barrel chair on a plinth, have nothing to change
        options = [change for change in CHANGES if change.applies(design)]
        (change,) = rng.choices(options, [change.weight for change in options])
        changed = replace(design, **change.draw(rng, design))
        before, after = geometry_attributes(design), geometry_attributes(changed)
        if any(before.get(name) != after.get(name) for name in change.attributes):
            design = changed
            shown.append(change.attributes)
        if len(shown) == wanted:
            break
    return design, shown


def caption_change(
    rng: Chance, before: Design, after: Design, shown: list[tuple[str, ...]]
) -> tuple[set[Attribute], set[Attribute]]:
    """The attributes that an edited caption would add and withdraw."""
    old, new = (
        {Attribute(name, value) for name, value in geometry_attributes(design).items()} for design in (before, after)
    )
    added, withdrawn = set(), set()
    for names in shown:
        gained, lost = (
            sorted(attribute for attribute in attributes if attribute.name in names)
            for attributes in (new - old, old - new)
        )
        main = [attribute for attribute in gained + lost if attribute.value in ("yes", "no")]
        gained, lost = (
            [attribute for attribute in attributes if attribute in main or rng.happens(0.3 if main else 0.6)]
            or attributes[:1]
            for attributes in (gained, lost)
        )
        deleted = any(attribute.value in ("no", "none", "medium", "straight") for attribute in gained) and rng.happens(
            0.4
        )  # "with arms" is simply struck out
        added |= set() if deleted else set(gained)
        withdrawn |= set(lost) if deleted or rng.happens(0.6) else set()
    if rng.happens(0.15):  # what is already so may be said too
        added.add(rng.choice(sorted(old & new)))
    return added, withdrawn


def idle_change(rng: Chance, design: Design) -> tuple[set[Attribute], set[Attribute]]:
    """Attributes to add and withdraw that change nothing: one is true already, and the other only goes unsaid."""
    attributes = geometry_attributes(design)
    harmless = [
        name
        for name, value in attributes.items()
        if value == "no" or name in ("outline", "legs", "support", "style", "back")
    ]
    added, withdrawn = (
        {Attribute(name, attributes[name])} for name in (rng.choice(list(attributes)), rng.choice(harmless))
    )
    return rng.choice([(added, set()), (set(), withdrawn), (added - withdrawn, withdrawn - added)])
