"""Captions and their edits, from templates. Half change a colour, and half the shape."""

from itertools import cycle, product

COLORS = ("red", "black", "green", "white", "blue", "brown", "yellow", "grey")
RECOLORED = (
    "a {} office chair with arms",
    "a {} round coffee table",
    "a dining chair with a {} seat",
    "a tall table with a {} top",
)
RESHAPED = (  # the last item is what should be kept, as `edits.kept` knows it
    ("a {} chair with no arms", "a {} chair with arms", "below"),
    ("a square {} table with four legs", "a round {} table with four legs", "height"),
    ("a {} rectangular table", "a {} rectangular table with a shelf", "above"),
    ("an oval {} table with four legs", "an oval {} table with a single leg", "above"),
)


def edit_pairs() -> list[dict[str, str]]:
    """64 pairs with distinct originals, in an order that keeps any first few of them mixed."""
    pairs = []
    for (turn, kind), step in zip(product(range(len(COLORS)), range(len(RECOLORED))), cycle((1, 2, 3))):
        color, other = (COLORS[(turn + 2 * kind + offset) % len(COLORS)] for offset in (0, step))
        original, edited, keep = RESHAPED[kind]
        pairs += [
            {"original": RECOLORED[kind].format(color), "edited": RECOLORED[kind].format(other), "keep": "geometry"},
            {"original": original.format(color), "edited": edited.format(color), "keep": keep},
        ]
    return pairs
