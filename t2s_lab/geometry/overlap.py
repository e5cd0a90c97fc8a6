"""How well two boolean grids agree."""

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from t2s_lab.geometry.grid import FILL
from t2s_lab.geometry.marching import march


def iou(a: np.ndarray, b: np.ndarray) -> float:
    """Intersection over union. Two empty grids agree fully."""
    union = np.count_nonzero(a | b)
    return float(np.count_nonzero(a & b) / union) if union else 1.0


def agreement(a: np.ndarray, b: np.ndarray, slack: int) -> float:
    """The smaller of the shares of each grid that lie within `slack` voxels of the other."""
    near_a, near_b = (ndimage.maximum_filter(grid, 2 * slack + 1) for grid in (a, b))
    return float(min((a & near_b).sum() / max(a.sum(), 1), (b & near_a).sum() / max(b.sum(), 1)))


def surface_f_score(a: np.ndarray, b: np.ndarray, tolerance: float = 0.02) -> float:
    """The harmonic mean of the shares of each surface that lie near the other.

    Args:
        tolerance: how near, as a share of a shape's longest side.
    """
    if not (a.any() and b.any()):
        return 0.0
    ours, theirs = (march(np.where(grid, np.float32(1), np.float32(-1)))[0] / (len(grid) * FILL) for grid in (a, b))
    precision, recall = (
        (KDTree(to).query(start)[0] <= tolerance).mean() for start, to in ((ours, theirs), (theirs, ours))
    )
    return float(2 * precision * recall / (precision + recall)) if precision + recall else 0.0
