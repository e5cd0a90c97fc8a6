"""Two ways from a vector to the logits of an RGBA grid: the paper's, and one that a CPU can train."""

import torch
from torch import Tensor, nn

from t2s_lab.gan.grids import CELLS, LOW
from t2s_lab.layers.blocks import Residual

EMPTY = -3.0  # the logit of alpha before any training, as nearly all of a grid is empty
SLOTS = 4


class DeconvDecoder(nn.Sequential):
    """A 4³ grid of features, doubled by transposed convolutions until it has the resolution."""

    def __init__(self, inputs: int, width: int, resolution: int) -> None:
        channels, side = 8 * width, 2 * CELLS
        super().__init__(nn.Linear(inputs, channels * CELLS**3), nn.Unflatten(1, (channels, CELLS, CELLS, CELLS)))
        while side <= resolution:
            outputs = channels // 2 if side < resolution else 4
            self.extend([nn.BatchNorm3d(channels), nn.ReLU(), nn.ConvTranspose3d(channels, outputs, 4, 2, 1)])
            channels, side = outputs, 2 * side


class FactoredDecoder(nn.Module):
    """A 32³ grid as a sum of pictures, each drawn out along the third axis by a line of weights.

    A table is nearly "this outline at these heights, plus that one at those", so a few pictures will do, and all the
    work is in two dimensions. Besides alpha, the sum gives each voxel to one of a few colours.
    """

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        hidden, self.rank = 8 * width, width // 4
        self.trunk = nn.Sequential(nn.Linear(inputs, hidden), Residual(hidden), Residual(hidden), nn.LayerNorm(hidden))
        self.narrow = nn.Linear(hidden, hidden // 2)
        self.lines = nn.Linear(hidden // 2, 3 * (1 + SLOTS) * LOW * self.rank)
        self.seeds = nn.Linear(hidden // 2, 3 * width // 2 * 8 * 8)
        self.pictures = nn.ModuleList(
            nn.Sequential(
                nn.Conv2d(width // 2, 2 * width, 3, padding=1),
                nn.SiLU(),
                nn.ConvTranspose2d(2 * width, width, 4, 2, 1),
                nn.SiLU(),
                nn.ConvTranspose2d(width, self.rank, 4, 2, 1),
            )
            for _ in range(3)
        )
        self.palette = nn.Sequential(nn.Linear(inputs, 4 * width), Residual(4 * width), nn.Linear(4 * width, 3 * SLOTS))

    def forward(self, vector: Tensor) -> Tensor:
        batch, hidden = len(vector), self.narrow(self.trunk(vector))
        seeds = self.seeds(hidden).view(batch, 3, -1, 8, 8).unbind(1)
        yz, xz, xy = (4 * draw(seed) for draw, seed in zip(self.pictures, seeds))  # (batch, rank, 32, 32)
        x, y, z = self.lines(hidden).view(batch, 3, 1 + SLOTS, LOW, self.rank).unbind(1)
        sums = (
            torch.einsum("bcxk,bkyz->bcxyz", x, yz)
            + torch.einsum("bcyk,bkxz->bcxyz", y, xz)
            + torch.einsum("bczk,bkxy->bcxyz", z, xy)
        )
        alpha, slots = sums.flatten(2).split([1, SLOTS], 1)
        colors = self.palette(vector).view(batch, 3, SLOTS) @ slots.softmax(1)
        return torch.cat([colors, 2 * alpha + EMPTY], 1).view(batch, 4, LOW, LOW, LOW)
