"""What the judges learn to tell: attributes such as "legs=4", which gives "legs" the value "4"."""

import warnings

import numpy as np
from scipy.cluster.vq import kmeans2

from t2s_lab.attributes import Attribute
from t2s_lab.data.dataset import Caption, Record
from t2s_lab.evaluation.claims.other_kinds import read_any_claims

UNSEEN = ("material", "size", "shade")  # a grid shows neither of the first two, and a shade needs its colour
CLUSTERS = 16


def stated_attributes(caption: Caption) -> list[Attribute]:
    """What a caption says that a grid can show. The built-in corpus knows; other captions are read by pattern."""
    if caption.attributes:
        return [each for each in caption.attributes if each.name not in UNSEEN and not each.value.startswith("not ")]
    return [
        Attribute("color", claim.value, claim.part)
        if claim.part
        else Attribute(claim.group.replace("colour", "color"), claim.value)
        for claim in read_any_claims(caption.text)
    ]


def known_attributes(record: Record) -> set[Attribute]:
    """A shape's own labels, and whatever any of its captions says."""
    return {*record.attributes, *(attribute for caption in record.captions for attribute in stated_attributes(caption))}


def kind_of(record: Record) -> str:
    """The one kind that a shape's labels and captions give it, or ""."""
    kinds = [attribute.value for attribute in known_attributes(record) if attribute.name == "kind"]
    return kinds[0] if len(kinds) == 1 else ""


def clustered_styles(occupancy: np.ndarray) -> list[Attribute]:
    """Classes for shapes that have no labels: k-means on their (shapes, 32, 32, 32) grids, pooled to 8³."""
    pooled = occupancy.reshape(-1, 8, 4, 8, 4, 8, 4).sum((2, 4, 6), dtype=np.float32).reshape(-1, 8**3)
    count = min(CLUSTERS, len(pooled), max(2, len(pooled) // 4))
    with warnings.catch_warnings(action="ignore"):  # a cluster that ends up empty does no harm
        _, clusters = kmeans2(np.sqrt(pooled), count, minit="points", seed=0)
    return [Attribute("style", f"cluster {cluster}") for cluster in clusters]
