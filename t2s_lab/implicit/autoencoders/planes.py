"""Three feature planes (xy, xz and yz) that stand for a volume of features.

A point's features are the sum of what its three shadows fall on. The costly layers run once for a shape, to draw
the planes, and each point then costs twelve look-ups.
"""

from functools import cache
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from scipy.sparse import csc_array
from torch import Tensor, nn

from t2s_lab.layers.blocks import Residual

SIDE = 32
ROWS, COLUMNS = [0, 0, 1], [1, 2, 2]  # the axes of each plane


def doubling(inputs: int, outputs: int) -> nn.Module:
    layer = nn.ConvTranspose2d(inputs, outputs, 4, 2, 1)
    nn.init.normal_(layer.weight, std=(0.5 / inputs) ** 0.5)
    return layer


class TriplaneGenerator(nn.Module):
    """From a shape latent to planes, by way of 8² and 16² ones.

    Furniture is full of straight edges, so the latent also gives a line of features along each axis, which is
    added right across the planes. That keeps a leg straight and a top flat without their having to be learned.
    """

    def __init__(self, latent_dim: int, width: int, features: int) -> None:
        super().__init__()
        hidden = 4 * width
        self.trunk = nn.Sequential(
            nn.Linear(latent_dim, hidden), Residual(hidden), Residual(hidden), nn.LayerNorm(hidden)
        )
        self.seeds = nn.Linear(hidden, 3 * 8 * 8 * width // 2)
        self.coarse_lines = nn.Linear(hidden, 3 * 16 * width)
        self.fine_lines = nn.Linear(hidden, 3 * SIDE * features)
        self.to_coarse = nn.ModuleList(
            nn.Sequential(
                nn.Conv2d(width // 2, 3 * width // 2, 3, padding=1), nn.SiLU(), doubling(3 * width // 2, width)
            )
            for _ in range(3)
        )
        self.to_fine = nn.ModuleList(
            nn.Sequential(nn.SiLU(), nn.Conv2d(width, width, 1), nn.SiLU(), doubling(width, features)) for _ in range(3)
        )

    def forward(self, latent: Tensor) -> Tensor:
        hidden = self.trunk(latent)
        seeds = self.seeds(hidden).unflatten(1, (3, 8, 8, -1)).unbind(1)
        coarse = self.coarse_lines(hidden).unflatten(1, (3, 16, -1)).unbind(1)
        x, y, z = self.fine_lines(hidden).unflatten(1, (3, SIDE, -1)).unbind(1)
        fine = x[:, :, None], z[:, None], y[:, :, None]  # the planes are summed, so each line is needed only once
        planes = []
        for index, (row, column) in enumerate(zip(ROWS, COLUMNS)):
            plane = self.to_coarse[index](seeds[index].permute(0, 3, 1, 2))  # (batch, width, 16, 16)
            plane = plane + (coarse[row][:, :, None] + coarse[column][:, None]).permute(0, 3, 1, 2)
            planes.append(self.to_fine[index](plane).permute(0, 2, 3, 1) + fine[index])
        return torch.stack(planes, 1)  # (batch, 3, 32, 32, features)


def sample_triplane(planes: Tensor, points: Tensor) -> Tensor:
    """Interpolate each plane bilinearly and add the three: (batch, n, 3) to (batch, n, features)."""
    places = ((points + 0.5) * (SIDE - 1)).clamp(0, SIDE - 1.001)
    cells = places.floor()
    to_row, to_down, to_across = corner_maps(planes.device)
    with torch.autocast("cuda" if planes.is_cuda else "cpu", enabled=False):  # bf16 cannot count past 256
        rows = F.linear(cells, *to_row).int()  # (batch, n, 12): four corners on each plane
        weights = F.linear(places - cells, *to_down) * F.linear(places - cells, *to_across)
    rows += 3 * SIDE**2 * torch.arange(len(planes), dtype=torch.int32, device=planes.device)[:, None, None]
    add_rows = WeightedRows.apply if planes.is_cpu else weighted_rows
    sums = add_rows(planes.float().flatten(0, 3), rows.flatten(0, 1), weights.flatten(0, 1))
    return sums.unflatten(0, points.shape[:2])


@cache
@torch.inference_mode(False)
def corner_maps(device: torch.device) -> list[tuple[Tensor, Tensor]]:
    """Three linear maps, each a matrix (12, 3) and a bias, as one product is faster than many small sums.

    The first takes a cell to the rows of its twelve corners in the stacked planes. The others take a place within the
    cell to each corner's share, t or 1 − t, down the plane and across it.
    """
    plane, down, across = torch.cartesian_prod(*(torch.arange(count, device=device) for count in (3, 2, 2))).T
    row_axis, column_axis = (torch.eye(3, device=device)[axes][plane] for axes in (ROWS, COLUMNS))
    return [
        (SIDE * row_axis + column_axis, (SIDE**2 * plane + SIDE * down + across).float()),
        (row_axis * (2 * down[:, None] - 1), 1.0 - down),
        (column_axis * (2 * across[:, None] - 1), 1.0 - across),
    ]


def weighted_rows(table: Tensor, rows: Tensor, weights: Tensor) -> Tensor:
    return F.embedding_bag(rows, table, per_sample_weights=weights, mode="sum")


class WeightedRows(torch.autograd.Function):
    """`weighted_rows` is a product with a sparse matrix. On a CPU, SciPy finds its gradient five times faster."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Tensor, weights: Tensor) -> Tensor:
        context.save_for_backward(rows, weights)
        context.table_rows = len(table)
        return weighted_rows(table, rows, weights)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:  # type: ignore[override]
        rows, weights = (saved.numpy() for saved in context.saved_tensors)
        starts = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
        transposed = csc_array((weights.ravel(), rows.ravel(), starts), shape=(context.table_rows, len(rows)))
        return torch.from_numpy(transposed @ gradient.numpy()), None, None
