"""Metrics in a joint embedding of texts and shapes. Row i of one array belongs with row i of the other."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import hypergeom

POOL = 32


def r_precision(queries: np.ndarray, keys: np.ndarray, pool: int = POOL) -> float:
    """The chance that a query is nearer its own key, by cosine, than all of `pool` − 1 others drawn at random.

    It is the exact mean over every draw, so it needs no seed. Guessing scores 1 / pool, and a tie is a miss.
    With fewer keys than `pool`, the pool is all of them.

    Args:
        queries: (n, d), such as the shapes' embeddings.
        keys: (n, d), such as their captions'.
    """
    return float(retrieval_chances(queries, keys, np.arange(len(keys)), pool).mean())


def retrieval_chances(queries: np.ndarray, keys: np.ndarray, own: np.ndarray, pool: int = POOL) -> np.ndarray:
    """(queries,): each query's R-precision, where `own` holds the index of its key."""
    distances = cdist(queries, keys, "cosine")
    to_own = distances[np.arange(len(queries)), own]
    rivals = (distances <= to_own[:, None]).sum(1) - 1  # the other keys that are as near or nearer
    others = len(keys) - 1
    return hypergeom.pmf(0, others, rivals, min(pool - 1, others))


def manipulation_r_precisions(edited: np.ndarray, texts: np.ndarray, originals: np.ndarray) -> tuple[float, float]:
    """Liu et al.'s R-precision₁ and ₂: does an edited shape still find its original text, and its original shape?

    Both reward what an edit keeps and neither what it changes, so an edit that does nothing scores best.
    """
    return r_precision(edited, texts), r_precision(edited, originals)


def embedding_mse(shapes: np.ndarray, texts: np.ndarray) -> float:
    """The mean squared error between shapes' embeddings and their captions' (Fukamizu et al., §4.1)."""
    return float(np.square(shapes - texts).mean())
