"""Building blocks that several networks share."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn


class Residual(nn.Module):
    """x + MLP(x), with a hidden layer twice as wide. A gate lets it multiply its inputs together."""

    def __init__(self, width: int, gated: bool = False) -> None:
        super().__init__()
        self.gated = gated
        self.norm = nn.LayerNorm(width)
        self.expand = nn.Linear(width, (4 if gated else 2) * width)
        self.project = nn.Linear(2 * width, width)

    def forward(self, x: Tensor) -> Tensor:
        hidden = self.expand(self.norm(x))
        if self.gated:
            value, gate = hidden.chunk(2, -1)
            return x + self.project(value * F.silu(gate))
        return x + self.project(F.silu(hidden))


def zero_linear(inputs: int, outputs: int) -> nn.Linear:
    """A layer that starts at zero, so that adding it to a trained network changes nothing at first."""
    layer = nn.Linear(inputs, outputs)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


def normalized(x: Tensor) -> Tensor:
    """Layer normalisation with nothing learned: each vector gets mean 0 and variance 1."""
    return F.layer_norm(x, x.shape[-1:])


def enlarged(grids: Tensor, side: int) -> Tensor:
    """Trilinear interpolation of (batch, channels, n, n, n), as three matrix products, which a CPU does far faster."""
    matrix = F.interpolate(torch.eye(grids.shape[-1], device=grids.device)[None], side, mode="linear")[0]
    across = matrix.T @ (grids @ matrix)  # z, and then y
    return (matrix.T @ across.flatten(3)).unflatten(3, across.shape[3:])


def store_by_columns(network: nn.Module) -> None:
    """Lay the linear layers' weights out in memory as a CPU reads them fastest for a few rows. The values stay."""
    for layer in network.modules():
        if isinstance(layer, nn.Linear):
            layer.weight.data = layer.weight.data.T.contiguous().T


def split_heads(x: Tensor, heads: int) -> Tensor:
    return x.unflatten(-1, (heads, -1)).transpose(1, 2)  # (batch, n, width) to (batch, heads, n, width / heads)


def join_heads(x: Tensor) -> Tensor:
    return x.transpose(1, 2).flatten(2)
