"""A grid drawn as what it is, a pile of cubes, in full colour. `grid_surface` draws the smooth shape that it means."""

from itertools import product

import numpy as np

from t2s_lab.geometry.grid import centers, filled
from t2s_lab.geometry.surface import Surface

SQUARE = np.array([[1, -1, -1], [1, 1, -1], [1, 1, 1], [1, -1, 1]]) / 2  # a cube's +X side, anticlockwise from outside
TRIANGLES = np.array([[0, 1, 2], [0, 2, 3]])


def cube_surface(grid: np.ndarray, checker: float = 0.12) -> Surface:
    """A square wherever a filled voxel meets an empty one. They share no vertices, so edges and colours are sharp.

    Args:
        checker: how much darker every other voxel is drawn, so that they can be told apart. 0 gives the true colours.
    """
    solid = np.pad(filled(grid), 1)
    corners, colors = [], []
    for axis, side in product(range(3), (1, -1)):
        voxels = np.argwhere(solid & ~np.roll(solid, -side, axis)) - 1  # (n, 3)
        square = side * np.roll(SQUARE, axis, axis=1)[::side]  # the mirror image is wound the other way
        corners.append(voxels[:, None] + square)
        colors.append((grid[*voxels.T, :3] * (1 - checker * (voxels.sum(1, keepdims=True) % 2))).astype(np.uint8))
    vertices = centers(np.concatenate(corners).reshape(-1, 3), len(grid))
    faces = (np.arange(0, len(vertices), 4)[:, None, None] + TRIANGLES).reshape(-1, 3)
    return Surface(vertices, faces, np.concatenate(colors).repeat(4, axis=0))
