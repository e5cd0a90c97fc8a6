"""A loop inside a loop, done by NumPy in one go."""

import numpy as np


def expand(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every pair (i, k) with k in range(starts[i], stops[i]), as two arrays."""
    starts = starts.astype(np.intp)
    counts = stops.astype(np.intp) - starts
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts + counts - np.cumsum(counts))[owners]
