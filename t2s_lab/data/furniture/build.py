"""From a design to a coloured, labelled grid."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from t2s_lab.data.furniture.design import Design, labels_of
from t2s_lab.geometry.grid import DATA_RESOLUTION, FILL, SOFTNESS, centers
from t2s_lab.geometry.voxels import CUBE, Voxels

REACH = 4 * SOFTNESS  # in voxels: further from the surface than this, alpha is stored as 0


def build(design: Design, parts: Sequence[str] = ()) -> Voxels:
    """Voxelise the union of a design's solids. Alpha follows the distance to the surface, so it holds no staircase.

    Voxels are labelled by their place in `parts`, which are those of the design's own family unless given.
    """
    solids, parts = design.solids(), parts or labels_of([type(design)])
    bounds = np.array([solid.bounds() for solid in solids])  # (solids, 2, 3)
    low, high = bounds[:, 0].min(0), bounds[:, 1].max(0)
    side = (high - low).max() / FILL
    voxel = float(side / DATA_RESOLUTION)
    axes = [
        (middle + side * centers(np.arange(DATA_RESOLUTION), DATA_RESOLUTION)).astype(np.float32)
        for middle in (low + high) / 2
    ]

    distance = np.full(CUBE, REACH * voxel, np.float32)
    labels = np.zeros(CUBE, np.uint8)
    for solid, (first, last) in zip(solids, bounds):
        x, y, z = box = tuple(
            slice(*np.searchsorted(axis, [start - REACH * voxel, stop + REACH * voxel]))
            for axis, start, stop in zip(axes, first, last)
        )
        own = solid.distance(axes[0][x, None, None], axes[1][None, y, None], axes[2][None, None, z])
        np.copyto(labels[box], np.uint8(parts.index(solid.part) + 1), where=own < distance[box])
        np.minimum(distance[box], own, out=distance[box])

    near = labels > 0
    alpha = np.zeros(CUBE, np.uint8)
    alpha[near] = np.rint(255 * expit(-distance[near] / (SOFTNESS * voxel)))
    palette = np.zeros((len(parts) + 1, 3), np.uint8)
    for part in {solid.part for solid in solids}:
        palette[parts.index(part) + 1] = design.finishes[part].rgb
    return Voxels(alpha, palette[labels[near]], labels[near])
