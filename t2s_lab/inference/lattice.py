"""A triplane's features at voxel centres, which is all that meshing asks for.

Every voxel in a row is projected to the same place on a plane. So the planes are interpolated once for a resolution,
at 3·R² places, and a voxel's features are then the sum of three look-ups, where any other point needs twelve.
"""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.implicit.autoencoders.planes import SIDE


def resampled(planes: Tensor, resolution: int) -> Tensor:
    """One shape's planes (3, 32, 32, features), interpolated bilinearly to a table (3·R², features)."""
    places = (torch.arange(resolution, device=planes.device) + 0.5) / resolution * (SIDE - 1)
    below, share = places.long(), places.frac()
    for axis, weights in (2, share[:, None]), (1, share[:, None, None]):
        planes = planes.index_select(axis, below).lerp_(planes.index_select(axis, below + 1), weights)
    return planes.flatten(0, 2)


def table_rows(voxels: np.ndarray, resolution: int) -> Tensor:
    """(n, 3): for each flat index (x·R + y)·R + z, its rows x·R + y, R² + x·R + z and 2·R² + y·R + z."""
    flat, area = voxels.astype(np.int32), resolution**2
    xy, x = flat // resolution, flat // area
    z, yz = flat - xy * resolution, flat - x * area
    return torch.from_numpy(np.stack([xy, area + x * resolution + z, 2 * area + yz], 1))


def features_at(table: Tensor, rows: Tensor) -> Tensor:
    """(n, features): what `sample_triplane` gives at those voxels' centres."""
    return F.embedding_bag(rows, table, mode="sum")
