"""Captions and their edits, from templates. Half change a colour, and half the shape."""

from itertools import cycle, product
from typing import NamedTuple

COLORS = ("red", "black", "green", "white", "blue", "brown", "yellow", "grey")
RECOLORED = (
    "a {} office chair with arms",
    "a {} round coffee table",
    "a dining chair with a {} seat",
    "a tall table with a {} top",
)
RESHAPED = (
    ("a {} chair with no arms", "a {} chair with arms"),
    ("a square {} table with four legs", "a round {} table with four legs"),
    ("a {} rectangular table", "a {} rectangular table with a shelf"),
    ("an oval {} table with four legs", "an oval {} table with a single leg"),
)


class Pair(NamedTuple):
    original: str
    edited: str
    change: str  # "color" or "shape"


def edit_pairs() -> list[Pair]:
    """64 pairs with distinct originals, in an order that keeps any first few of them mixed."""
    pairs = []
    for (turn, kind), step in zip(product(range(len(COLORS)), range(len(RECOLORED))), cycle((1, 2, 3))):
        color, other = (COLORS[(turn + 2 * kind + offset) % len(COLORS)] for offset in (0, step))
        original, edited = RESHAPED[kind]
        pairs += [
            Pair(RECOLORED[kind].format(color), RECOLORED[kind].format(other), "color"),
            Pair(original.format(color), edited.format(color), "shape"),
        ]
    return pairs
