"""Where a fitted latent keeps failing its shape: thin parts that it leaves out, and ghost parts that it adds.

A leg two voxels wide costs the mean occupancy loss almost nothing, so a plain fit gives it up. Here a voxel gains
weight for as long as it stays wrong, as a Lagrange multiplier does while its constraint is broken.
"""

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor

from t2s_lab.data.points import positions
from t2s_lab.implicit.autoencoders.base import Fields
from t2s_lab.implicit.losses import margin_loss

THIN = 0.19  # a voxel is on a thin part if less than this share of the 5³ around it is filled; a sheet fills 0.2
SURE = 0.5  # the logit that a thin part should reach
GHOST_WEIGHT = 0.2  # beside a thin voxel's 1: a stout leg is better than none
DECAY, VOXEL_WEIGHT, MAX_WEIGHT = 0.9, 1 / 4000, 0.3  # past the last, flat faces would be given up for thin parts
POINTS = 1024


class Faults:
    def __init__(self, filled: np.ndarray) -> None:
        self.filled = filled
        self.thin = filled & (ndimage.uniform_filter(filled.astype(np.float32), 5) < THIN)
        self.clear = ~ndimage.maximum_filter(filled, 3)  # not even beside the shape
        self.weights = np.zeros(filled.shape)
        self.voxels = np.flatnonzero(self.weights)

    def review(self, logits: np.ndarray) -> None:
        """Add weight wherever this grid of logits is wrong."""
        self.weights = DECAY * self.weights + (self.thin & (logits < SURE)) + GHOST_WEIGHT * (self.clear & (logits > 0))
        self.voxels = np.flatnonzero(self.weights)

    def loss(self, fields: Fields, device: torch.device, rng: np.random.Generator) -> Tensor:
        """The weighted hinge loss over those voxels, estimated from a sample of them."""
        if not len(self.voxels):
            return torch.zeros((), device=device)
        weights = self.weights.take(self.voxels)
        drawn = rng.choice(self.voxels, POINTS, p=weights / weights.sum())
        points, inside = (torch.from_numpy(array).to(device) for array in (positions(drawn), self.filled.take(drawn)))
        hinge = margin_loss(fields.occupancy(points[None]), 2.0 * inside - 1, 1)
        return min(VOXEL_WEIGHT * weights.sum(), MAX_WEIGHT) * hinge
