"""Where to ask a decoder about a shape while it trains.

Nearly all of the cube is empty, so uniform points teach little. Most are drawn near the surface instead.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.geometry.grid import DATA_RESOLUTION, centers
from t2s_lab.geometry.voxels import CUBE, Voxels
from t2s_lab.implicit.autoencoders.base import Paint, Scan

# Shares of the points, and their spread in voxels. The rest are uniform.
ON_SURFACE, NEAR_SURFACE, ON_OTHER_SHAPES = (0.5, 0.6), (0.15, 2.5), (0.28, 1.0)


class PointBatch(NamedTuple):
    grids: Tensor  # (batch, channels, 64, 64, 64) uint8: RGBA, or alpha alone
    points: Tensor  # (batch, n, 3), where occupancy is asked for
    color_points: Tensor  # (batch, m, 3), on the shape
    colors: Tensor  # (batch, m, 3) from 0 to 1
    parts: Tensor  # (batch, m): the index of each colour point's part, or -1

    def scan(self, device: torch.device) -> Scan:
        grids, points, colors = (tensor.to(device) for tensor in (self.grids, self.color_points, self.colors))
        return Scan(grids.float().mul_(1 / 255), points, colors, torch.ones_like(points[..., 0]))


def surface_voxels(alpha: np.ndarray) -> np.ndarray:
    """The flat indices of the voxels on either side of the surface."""
    filled = alpha.ravel() > 127
    border = np.zeros_like(filled)
    for stride in 1, DATA_RESOLUTION, DATA_RESOLUTION**2:
        differs = filled[stride:] != filled[:-stride]
        border[stride:] |= differs
        border[:-stride] |= differs
    return np.flatnonzero(border)


def draw_by_level(voxels: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Draw voxels, favouring sparse levels: otherwise a table's top would take the points that its legs need."""
    candidates = voxels[rng.integers(len(voxels), size=3 * count)]
    levels = candidates // DATA_RESOLUTION & (DATA_RESOLUTION - 1)
    total = np.cumsum((np.bincount(levels).clip(1) ** -0.5)[levels])
    return candidates[np.searchsorted(total, np.arange(count) * (total[-1] / count))]


def positions(voxels: np.ndarray) -> np.ndarray:
    return centers(np.stack(np.unravel_index(voxels, CUBE), axis=-1), DATA_RESOLUTION)


def occupancy_points(surfaces: Sequence[np.ndarray], count: int, rng: np.random.Generator) -> np.ndarray:
    """Points near each shape's surface, and near the others', which is where ghost arms and legs would appear."""
    groups = []
    for kind in ON_SURFACE, NEAR_SURFACE, ON_OTHER_SHAPES:
        share, spread = kind
        drawn = np.stack([draw_by_level(surface, int(share * count), rng) for surface in surfaces])
        if kind is ON_OTHER_SHAPES:
            drawn = rng.permuted(drawn, axis=0)
        groups.append(
            positions(drawn) + rng.standard_normal((*drawn.shape, 3), np.float32) * (spread / DATA_RESOLUTION)
        )
    rest = count - sum(group.shape[1] for group in groups)
    return np.concatenate([*groups, rng.random((len(surfaces), rest, 3), np.float32) - 0.5], axis=1)


def point_batch(
    shapes: Sequence[Voxels], count: int, color_count: int, rgb: bool, rng: np.random.Generator
) -> PointBatch:
    surfaces = [surface_voxels(shape.alpha) for shape in shapes]
    places, colors, parts = [], [], []
    for shape, surface in zip(shapes, surfaces):
        colored = shape.alpha.ravel() > 0
        drawn = draw_by_level(surface[colored[surface]], color_count, rng)
        rows = np.searchsorted(np.flatnonzero(colored), drawn)
        places.append(positions(drawn))
        colors.append(shape.colors[rows] / np.float32(255))
        parts.append(shape.parts[rows].astype(np.int64) - 1)
    grids = [np.moveaxis(shape.grid(), -1, 0) if rgb else shape.alpha[None] for shape in shapes]
    arrays = grids, occupancy_points(surfaces, count, rng), places, colors, parts
    return PointBatch(*(torch.from_numpy(np.array(array)) for array in arrays))


def occupancy_at(alpha: Tensor, points: Tensor, resolution: int = DATA_RESOLUTION) -> Tensor:
    """The true occupancy between voxel centres.

    Args:
        alpha: (batch, 1, 64, 64, 64) from 0 to 1.
        points: (batch, n, 3).
        resolution: below 64, a coarse cell counts as filled if any voxel in it is, as in Liu et al.'s schedule.
    """
    if resolution < DATA_RESOLUTION:
        alpha = F.max_pool3d(alpha, DATA_RESOLUTION // resolution)
    places = 2 * points.flip(-1)[:, :, None, None]  # grid_sample wants z, y, x from -1 to 1
    return F.grid_sample(alpha, places, align_corners=False).flatten(1)


def surroundings_at(alpha: Tensor, points: Tensor) -> Tensor:
    """The filled share of what lies within a few voxels of each point: in space or, if that is less, at its height.

    By space alone, the top of a leg would not count as thin, and that is where legs break off.
    """
    level = alpha.reshape(-1, 4, 64 * 64).sum(1).view(-1, 1, 16, 64, 16, 4).sum(-1) / 4**2
    space = level.view(-1, 1, 16, 16, 4, 16).mean(4)
    return torch.minimum(occupancy_at(level, points), occupancy_at(space, points))


class TrueFields:
    """Real shapes, answering as a decoder's fields do. A point has the colour of the nearest that was scanned."""

    def __init__(self, scan: Scan) -> None:
        self.scan = scan

    def occupancy(self, points: Tensor) -> Tensor:
        return occupancy_at(self.scan.grids[:, -1:], points).logit(1e-3)

    def paint(self, points: Tensor) -> Paint:
        nearest = torch.cdist(points, self.scan.points).argmin(-1, keepdim=True)  # (batch, n, 1)
        return Paint(self.scan.colors.take_along_dim(nearest, 1))
