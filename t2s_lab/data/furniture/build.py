"""From a design to a coloured, labelled grid."""

import numpy as np
from scipy.special import expit

from t2s_lab.data.furniture.design import PARTS, Design
from t2s_lab.data.furniture.seats import build_seat
from t2s_lab.data.furniture.solids import Solid
from t2s_lab.data.furniture.tables import build_table
from t2s_lab.geometry.grid import DATA_RESOLUTION, FILL, SOFTNESS, centers
from t2s_lab.geometry.voxels import CUBE, Voxels

REACH = 4 * SOFTNESS  # in voxels: further from the surface than this, alpha is stored as 0


def solids_of(design: Design) -> list[Solid]:
    return build_seat(design) if design.kind == "chair" else build_table(design)


def build(design: Design) -> Voxels:
    """Voxelise the union of a design's solids. Alpha follows the distance to the surface, so it holds no staircase."""
    solids = solids_of(design)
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
        np.copyto(labels[box], np.uint8(PARTS.index(solid.part) + 1), where=own < distance[box])
        np.minimum(distance[box], own, out=distance[box])

    near = labels > 0
    alpha, parts = np.zeros(CUBE, np.uint8), labels[near]
    alpha[near] = np.rint(255 * expit(-distance[near] / (SOFTNESS * voxel)))
    palette = np.array([design.finishes[part].rgb for part in PARTS], np.uint8)
    return Voxels(alpha, palette[parts - 1], parts)
