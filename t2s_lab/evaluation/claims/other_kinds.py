"""What a caption claims about a bed, cabinet, shelves, lamp or vase, and the measurements that test it.

A kind's test is a sign that every piece of that kind shows, such as a vase's mouth. It is a low bar: a judge is better
at telling the kinds apart.
"""

import re
from collections import Counter

import numpy as np
from scipy import ndimage

from t2s_lab.evaluation.claims.parsing import COLORS, Claim, read_claims
from t2s_lab.evaluation.claims.solid import Solid, span

NOUNS = {
    "bed": r"beds?(?! side)|daybed|crib",
    "cabinet": r"cabinets?|cupboard|wardrobe|armoire|dresser|chest of drawers|nightstand|sideboard|credenza|tv stand|"
    r"(?:bedside|dressing|vanity|buffet) table",
    "shelves": r"shelf|shelves|shelving unit|book ?case|book ?shelf|bookshelves|shoe rack|etagere",
    "lamp": r"lamps?",
    "vase": r"vases?|planter|urn|(?:flower|plant) ?pot",
}
ANY_NOUN = "|".join([*NOUNS.values(), "tables?|desks?|(?:arm)?chairs?|sofa|couch|stool|bench"])
PARTS = r"pillows?|blanket|headboard|frame|legs?|legged|top|doors?|drawers?|handles|boards|shade|base|and"
PROPORTIONS = {
    "upright": r"wardrobe|armoire|floor lamp|floor vase",
    "wide": r"sideboard|credenza|tv stand",
}
NUMBERS = {word: count for count, word in enumerate(["two", "three", "four", "five", "six", "seven"], 2)}
COUNT = "|".join([*NUMBERS, "[2-7]"])


def read_any_claims(caption: str) -> list[Claim]:
    """The claims of a caption of any kind. Its first noun names the kind, or the last of a run: "desk lamp"."""
    text = caption.lower().replace("with out", "without")
    noun = re.search(rf"\b(?:{ANY_NOUN})(?: (?:{ANY_NOUN})\b)*\b", text)
    head = text[: noun.end()] if noun else ""
    kind = next((kind for kind, nouns in NOUNS.items() if re.search(rf"\b(?:{nouns})$", head)), None)
    if kind is None:
        return read_claims(caption)
    if re.search(r"\b(?:with|(?<!looking )for|to|by|beside|near|below|on|in|has)\b", head):
        return []  # the noun is something else's: "a stand for the bed"

    def says(pattern: str, where: str = text) -> bool:
        return re.search(rf"\b(?:{pattern})\b", where) is not None

    claims = [Claim("kind", kind)]
    if not says(rf"not|non|anything but|{PARTS}", head):
        least = 0.03 if kind == "lamp" else 0.08  # a black lamp may have only a black pole
        claims += [Claim("colour", name, least=least) for name, pattern in COLORS.items() if says(pattern, head)]
    claims += [Claim("proportion", name) for name, pattern in PROPORTIONS.items() if says(pattern, head)]
    if kind == "bed" and says("bunk", head):
        claims.append(Claim("berths", "2"))
    elif kind == "bed" and not says("loft|lofted|day|daybed|house|playhouse|montessori|baby|crib|cabin|raised|decker"):
        claims += [Claim("bed size", size) for size in ("twin", "king") if says(size, head)]
        if says("headboard") and not says("canopy|poster"):
            claims.append(
                Claim("headboard", "no" if says("(?:no|without|any|have|lacks|lacking) headboard") else "yes")
            )
    count = re.search(rf"\b({COUNT})[ -](?:tiers?|shelf|shelves)\b", text)
    if kind == "shelves" and count and not says("doors?|cabinet|cupboard|bins|baskets|drawers|boxes"):
        claims.append(Claim("tiers", str(NUMBERS.get(count[1], count[1]))))
    return claims


def sections(shape: Solid) -> np.ndarray:
    """The area of each level cut, with its holes filled."""
    return np.array([ndimage.binary_fill_holes(shape.filled[:, y]).sum() for y in range(shape.height)])


def layers(shape: Solid) -> np.ndarray:
    """For each vertical line through the shape, how many times it enters it from above."""
    padded = np.pad(shape.filled, ((0, 0), (0, 1), (0, 0)))
    return (padded[:, :-1] & ~padded[:, 1:]).sum(1)


def is_bed(shape: Solid) -> bool:
    """A broad level deck, with something that rises above it."""
    longest = max(shape.filled.shape)
    broad = min(shape.width, shape.depth) > 0.38 * longest and max(shape.width, shape.depth) > 0.9 * longest
    covered = shape.filled.any(axis=1).mean() > 0.55
    return broad and covered and shape.height - np.quantile(shape.roof[shape.roof > 0], 0.5) >= 2


def is_cabinet(shape: Solid) -> bool:
    """A box that is mostly closed over at least a seventh of its height, and is no mattress."""
    closed = (shape.filled.mean(axis=(0, 2)) > 0.5).mean() > 1 / 7
    return closed and shape.filled.any(axis=1).mean() > 0.85 and not is_bed(shape)


def is_shelves(shape: Solid) -> bool:
    """Level boards with room between them, and no deeper than wide."""
    areas = shape.filled.sum(axis=(0, 2))
    count = ndimage.label(areas > areas.min() + 0.4 * np.ptp(areas))[1]
    return (
        count >= 1 + (shape.height > 0.5 * shape.width)
        and shape.depth < 1.25 * shape.width
        and shape.filled.mean() < 0.75
    )


def is_lamp(shape: Solid) -> bool:
    """A shade of some height, over a far thinner stem."""
    areas = sections(shape)
    upper = areas[span(shape.height, 0.6, 1)]
    deep = (upper > 0.3 * upper.max()).sum() > 4
    return deep and areas[span(shape.height, 0.15, 0.8)].min() < 0.3 * upper.max()


def is_vase(shape: Solid) -> bool:
    """Walls all round a mouth at the top."""
    near_top = shape.filled[:, int(0.88 * shape.height)]
    return bool(
        ndimage.binary_fill_holes(near_top).sum() > near_top.sum()
        and shape.filled[:, span(shape.height, 0.3, 0.8)].any(axis=2).mean() > 0.45
    )


SIGNS = {"bed": is_bed, "cabinet": is_cabinet, "shelves": is_shelves, "lamp": is_lamp, "vase": is_vase}


def tiers(shape: Solid) -> set[int]:
    """The commonest number of boards above one another. A closed top may or may not be counted as a tier."""
    counts = layers(shape)[span(shape.width, 0.1, 0.9), span(shape.depth, 0.15, 0.5)]
    ((boards, _),) = Counter(counts[counts > 0].tolist() or [0]).most_common(1)
    return {boards, boards - 1}


def bears_out(shape: Solid, claim: Claim) -> bool:
    """Whether a shape of any kind has what is claimed."""
    group, value = claim.group, claim.value
    if group == "kind" and value in SIGNS:
        return bool(SIGNS[value](shape))
    match group:
        case "proportion":
            return shape.height > 0.8 * shape.width if value == "upright" else shape.width > 1.1 * shape.height
        case "berths":
            return int(np.median(layers(shape))) == int(value)
        case "bed size":
            return shape.width < 0.62 * shape.depth if value == "twin" else shape.width > 0.75 * shape.depth
        case "headboard":
            middle = shape.roof[span(shape.width, 0.25, 0.75)]
            rise = middle[:, span(shape.depth, 0, 0.06)].max() - np.median(middle[:, span(shape.depth, 0.5, 0.8)])
            return bool(rise > 4) == (value == "yes")
        case "tiers":
            return int(value) in tiers(shape)
    return shape.bears_out(claim)


def is_sound(shape: Solid, kind: str) -> bool:
    """Whole, for its kind. A wall shelf need not stand, and a vase has no raised deck, so one piece is enough there."""
    return shape.in_one_piece() if kind in SIGNS else shape.whole()
