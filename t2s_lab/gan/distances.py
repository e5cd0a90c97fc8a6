"""How far apart two distributions are (Fukamizu et al., §2.3): exactly, for cases small enough to write down.

A GAN can only estimate these, so they are what its estimates are tested against. A histogram is a row of weights,
one for each bin, which need not add up to 1. Logarithms are natural.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, spatial, special, stats

from t2s_lab.errors import InputError


def kl_divergence(p: ArrayLike, q: ArrayLike) -> float:
    """KL(p ‖ q) = Σ p·log(p / q), for two histograms. It is infinite if q is empty anywhere that p is not."""
    return float(special.rel_entr(*_probabilities(p, q)).sum())


def js_divergence(p: ArrayLike, q: ArrayLike) -> float:
    """JSD = ½·KL(p ‖ m) + ½·KL(q ‖ m), where m is their average. It is log 2 whenever they do not overlap."""
    p, q = _probabilities(p, q)
    return (kl_divergence(p, p + q) + kl_divergence(q, p + q)) / 2  # m, once it is scaled to add up to 1


def wasserstein_on_line(p: ArrayLike, q: ArrayLike, places: ArrayLike) -> float:
    """The least mass × distance that turns one histogram into the other, with their bins at these places."""
    p, q = _probabilities(p, q)
    if np.shape(places) != p.shape or not np.isfinite(places).all():
        raise InputError(f"there must be one finite place for each of the {len(p)} bins")
    return float(stats.wasserstein_distance(places, places, p, q))


def cheapest_pairing(x: ArrayLike, y: ArrayLike) -> np.ndarray:
    """For two clouds of points (n, d), the index in y that each point of x goes to, with the least travel in all.

    With equal clouds, no plan that splits a point does better. It takes up to n³ steps, so keep n to a few thousand.
    """
    x, y = np.asarray(x, float), np.asarray(y, float)
    if x.ndim != 2 or x.shape != y.shape or not x.size:
        raise InputError(f"the clouds must have the same shape (n, d), and some points, not {x.shape} and {y.shape}")
    if not np.isfinite([x, y]).all():
        raise InputError("a point is not finite")
    return optimize.linear_sum_assignment(spatial.distance.cdist(x, y))[1]


def wasserstein_distance(x: ArrayLike, y: ArrayLike) -> float:
    """W = the least E‖x − y‖ over all ways to pair two clouds of points (n, d)."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    partners = cheapest_pairing(x, y)
    return float(np.linalg.norm(x - y[partners], axis=1).mean())


def _probabilities(p: ArrayLike, q: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    p, q = np.asarray(p, float), np.asarray(q, float)
    if p.ndim != 1 or p.shape != q.shape:
        raise InputError(f"the histograms must be rows of the same length, not of shapes {p.shape} and {q.shape}")
    if not (np.isfinite([p, q]).all() and (np.minimum(p, q) >= 0).all() and p.any() and q.any()):
        raise InputError("a histogram's weights must be finite, not negative, and not all zero")
    return p / p.sum(), q / q.sum()
