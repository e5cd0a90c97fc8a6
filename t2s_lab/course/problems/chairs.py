"""Assignment 2: one chair's 262,144 voxels, held in a field of a few thousand numbers."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from t2s_lab.course.exercise import require
from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.corpus import design_at
from t2s_lab.data.furniture.design import PARTS
from t2s_lab.geometry.grid import DATA_RESOLUTION, centers
from t2s_lab.geometry.overlap import iou
from t2s_lab.geometry.voxels import Voxels

BUDGET = 6000  # numbers in the field's state_dict
CHAIRS = (45, 68, 72, 102, 108, 138, 163, 237)  # dining chairs of the built-in furniture, of similar difficulty


class Result(NamedTuple):
    iou: float
    legs: float  # the share of the legs' voxels that are filled
    logits: Tensor  # (64, 64, 64)


def chair(seed: int) -> Voxels:
    return build(design_at(CHAIRS[seed % len(CHAIRS)]))


def voxel_centers() -> Tensor:
    """(64³, 3), in the order of a flattened grid."""
    steps = torch.from_numpy(centers(np.arange(DATA_RESOLUTION), DATA_RESOLUTION))
    return torch.cartesian_prod(steps, steps, steps)


def trial(make_field: Callable[[], nn.Module], fit: Callable[[nn.Module, Tensor], object], seed: int) -> Result:
    """Fit a new field to a chair that the seed picks and turns. Then score a second field, given only its state."""
    torch.manual_seed(seed)
    voxels, field = chair(seed), make_field()
    legs = np.zeros(voxels.alpha.shape, bool)
    legs[voxels.alpha > 0] = voxels.parts == 1 + PARTS.index("legs")
    turns = seed // len(CHAIRS) % 4
    occupancy, on_legs = (torch.tensor(grid).rot90(turns, (0, 2)).contiguous() for grid in (voxels.alpha / 255, legs))
    fit(field, occupancy.float())

    size = sum(tensor.numel() for tensor in field.state_dict().values())
    require(size <= BUDGET, f"The field holds {size:,} numbers, and the limit is {BUDGET:,}.")
    copy = make_field()
    copy.load_state_dict(field.state_dict())
    with torch.no_grad():
        logits = torch.cat([copy.eval()(points) for points in voxel_centers().split(8192)]).view_as(occupancy)
    found, wanted = logits > 0, occupancy > 0.5
    return Result(iou(found.numpy(), wanted.numpy()), found[wanted & on_legs].float().mean().item(), logits)
