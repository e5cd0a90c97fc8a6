"""The changes of geometry that families share, and the makings of their own."""

from collections.abc import Callable
from typing import Any

from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Change, Design

Draw = Callable[[Chance, Design], dict[str, Any]]


def flip(name: str) -> Draw:
    return lambda rng, design: {name: not getattr(design, name)}


def one_of(name: str, odds: str) -> Draw:
    return lambda rng, design: {name: type(getattr(design, name))(rng.pick(odds))}


def new_leg_style(rng: Chance, design: Design) -> dict[str, Any]:
    style = rng.pick("straight|tapered|splayed|curved|turned")
    return {"leg_style": style, "round_legs": design.round_legs or style in ("curved", "turned")}


NEW_STRETCHERS = one_of("stretchers", "none|ring|H|cross")
LEG_CHANGES = (
    Change(2, ("leg thickness",), lambda d: True, one_of("leg_thickness", "thin|medium|thick")),
    Change(2, ("leg style",), lambda d: d.support == "legs", new_leg_style),
    Change(0.7, ("leg section",), lambda d: d.leg_style not in ("curved", "turned"), flip("round_legs")),
)
