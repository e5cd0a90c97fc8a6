"""Distributions in the plane, where all that a GAN does can be seen. Each draws a number of points (count, 2)."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

Toy = Callable[[int], Tensor]

SPREAD = 0.08  # of the noise around each mode or curve
ANGLES = torch.arange(8) * math.tau / 8
RING_MODES = 2 * torch.stack([ANGLES.cos(), ANGLES.sin()], 1)  # (8, 2)


def ring(count: int) -> Tensor:
    """Eight clusters around a circle. A generator is tempted to serve only a few."""
    return RING_MODES[torch.randint(len(RING_MODES), (count,))] + SPREAD * torch.randn(count, 2)


def spiral(count: int) -> Tensor:
    """A thin curve, as real data is thin in its own space."""
    angles = 3 * math.pi * torch.empty(count, 1).uniform_(0.04, 1).sqrt()  # the root spreads them evenly along it
    return angles / 4 * torch.cat([angles.cos(), angles.sin()], 1) + SPREAD * torch.randn(count, 2)


def modes_covered(points: Tensor) -> int:
    """How many of the ring's clusters have at least a fifth of their share of the points (n, 2) close by."""
    near = torch.cdist(points.cpu(), RING_MODES) < 0.5  # (n, 8); the clusters are 1.5 apart
    return int((near.float().mean(0) >= 0.2 / len(RING_MODES)).sum())
