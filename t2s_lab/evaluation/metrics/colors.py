"""How far apart two shapes' colours are, wherever on the shapes they lie."""

from typing import NamedTuple

import numpy as np
from scipy.stats import wasserstein_distance_nd

BINS = 4  # along each of red, green and blue


class Palette(NamedTuple):
    colors: np.ndarray  # (k, 3) from 0 to 1
    shares: np.ndarray  # (k,), summing to 1


def palette(colors: np.ndarray) -> Palette:
    """A histogram of (n, 3) uint8 colours. A bin stands at the mean of its own colours, so flat ones stay exact."""
    bins = np.ravel_multi_index(tuple(colors.T // (256 // BINS)), (BINS,) * 3)
    counts = np.bincount(bins)
    sums = np.stack([np.bincount(bins, channel) for channel in colors.T], axis=1)
    used = counts > 0
    return Palette(sums[used] / counts[used, None] / 255, counts[used] / len(colors))


def color_emd(a: Palette, b: Palette) -> float:
    """The earth mover's distance: the least mean distance that paint must move through RGB to turn `a` into `b`.

    Black to white is 1, which is the most that there can be. An empty shape scores that too.
    """
    if not (len(a.shares) and len(b.shares)):
        return 1.0
    return abs(float(wasserstein_distance_nd(a.colors, b.colors, a.shares, b.shares))) / 3**0.5
