"""Soft edges for a grid whose voxels are only full or empty, so that its mesh shows no staircase."""

import numpy as np
from scipy import ndimage
from scipy.special import expit

from t2s_lab.geometry.voxels import Voxels

BLUR = 0.7  # σ, in voxels
SURE = 4.0  # the largest logit, either way: past it, alpha is stored as 0
LEAST, THIN = 0.2, 3.0  # the least logit of any filled voxel, and of one on a part that is one voxel thick


def antialiased(grid: np.ndarray) -> Voxels:
    """The same filled voxels and colours, with an alpha that places the surface between the voxels' centres.

    The surface lies where the blurred occupancy is half of its local peak. At a fixed ½, a thin leg would blur away.
    """
    inside = grid[..., 3] > 127
    blurred = ndimage.gaussian_filter(inside.astype(np.float32), BLUR, mode="constant")
    logits = SURE * (2 * blurred / ndimage.maximum_filter(blurred, 3).clip(0.25) - 1)
    least = np.where(ndimage.binary_opening(inside, np.ones((2, 2, 2))), LEAST, THIN)
    return soft_voxels(np.where(inside, logits.clip(least), logits.clip(max=-LEAST)), spread_colors(grid, inside))


def spread_colors(grid: np.ndarray, known: np.ndarray) -> np.ndarray:
    """(R, R, R, 3): for every voxel, the colour of the nearest one whose colour is known."""
    return grid[..., :3][nearest(known)]


def nearest(marks: np.ndarray) -> tuple[np.ndarray, ...]:
    """For every voxel, the indices of the nearest marked one."""
    return tuple(ndimage.distance_transform_edt(~marks, return_distances=False, return_indices=True))


def soft_alpha(logits: np.ndarray) -> np.ndarray:
    """Alpha as data sets and saved shapes store it: sigmoid(logit), from 0 to 255."""
    alpha = np.rint(255 * expit(logits)).astype(np.uint8)
    alpha[logits <= -SURE] = 0
    return alpha


def soft_voxels(logits: np.ndarray, colors: np.ndarray) -> Voxels:
    return Voxels.from_grid(np.concatenate([colors, soft_alpha(logits)[..., None]], -1))
