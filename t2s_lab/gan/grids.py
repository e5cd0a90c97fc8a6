"""RGBA grids as the GAN's tensors, (batch, 4, R, R, R) from 0 to 1, and the layers that change their resolution."""

import numpy as np
import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.layers.blocks import enlarged

LOW, HIGH = 32, 64  # the resolutions of Stage I and Stage II
CELLS = 4  # what every encoder and critic brings a grid down to
LEAK = 0.2


def high_grid(voxels: Voxels) -> Tensor:
    """(4, 64, 64, 64)."""
    grid, used = np.zeros((4, HIGH**3), np.float32), np.flatnonzero(voxels.alpha > 0)
    grid[:3, used], grid[3, used] = voxels.colors.T / 255, voxels.alpha.take(used) / 255
    return torch.from_numpy(grid).view(4, HIGH, HIGH, HIGH)


def low_grid(voxels: Voxels) -> Tensor:
    """(4, 32, 32, 32). A voxel counts as filled once a quarter of it is, or thin legs would vanish."""
    used = np.flatnonzero(voxels.alpha > 0)
    x, y, z = (axis // 2 for axis in np.unravel_index(used, voxels.alpha.shape))
    cells, alpha = (x * LOW + y) * LOW + z, voxels.alpha.take(used) / 255
    *sums, mass = (np.bincount(cells, alpha * values, LOW**3).astype(np.float32) for values in (*voxels.colors.T, 1))
    grid = [*(total / (255 * mass + 1e-6) for total in sums), 1 - (1 - mass / 8) ** 2.5]
    return torch.from_numpy(np.stack(grid)).view(4, LOW, LOW, LOW)


def as_rgba(grid: Tensor) -> np.ndarray:
    """One grid (4, R, R, R) as the uint8 (R, R, R, 4) that the rest of the library takes."""
    return (255 * grid.detach().movedim(0, -1)).round().byte().cpu().numpy()


def visible(grids: Tensor) -> Tensor:
    """Premultiplied alpha: colours times alpha, so that no network can depend on the colours of empty space."""
    colors, alpha = grids.split([3, 1], 1)
    return torch.cat([colors * alpha, alpha], 1)


def doubled(grids: Tensor) -> Tensor:
    return enlarged(grids, 2 * grids.shape[-1])


class Patches(nn.Linear):
    """A convolution whose stride is its size, which is one matrix product."""

    def __init__(self, inputs: int, outputs: int, size: int) -> None:
        super().__init__(inputs * size**3, outputs)
        self.size = size

    def forward(self, grids: Tensor) -> Tensor:
        cut = grids.view(*grids.shape[:2], *[grids.shape[-1] // self.size, self.size] * 3)
        return super().forward(cut.permute(0, 2, 4, 6, 1, 3, 5, 7).flatten(4)).movedim(-1, 1)


def spread(features: Tensor, size: int) -> Tensor:
    """The reverse of cutting into patches: (batch, channels · size³, n, n, n) to (batch, channels, n · size, ...)."""
    blocks = features.unflatten(1, (-1, size, size, size)).permute(0, 1, 5, 2, 6, 3, 7, 4)
    return blocks.reshape(*blocks.shape[:2], *[size * features.shape[-1]] * 3)


def grid_encoder(config: ModelConfig, channels: int, resolution: int, outputs: int) -> nn.Sequential:
    """Layers from (batch, channels, R, R, R) to (batch, outputs, 4, 4, 4). Each doubles the width."""
    layers: list[nn.Module] = []
    while resolution > CELLS:
        stride = 2 if layers or config.gan_form == "deconv" else 4
        resolution //= stride
        width = outputs * CELLS // resolution
        layer = nn.Conv3d(channels, width, 4, 2, 1) if config.gan_form == "deconv" else Patches(channels, width, stride)
        layers, channels = [*layers, layer, nn.LeakyReLU(LEAK)], width
    return nn.Sequential(*layers)


def vector_encoder(config: ModelConfig, channels: int, resolution: int, outputs: int) -> nn.Sequential:
    """Layers from (batch, channels, R, R, R) to (batch, outputs)."""
    width = config.gan_width
    trunk, features = grid_encoder(config, channels, resolution, 2 * width), width // 2 * CELLS**3
    narrowing = Patches(2 * width, width // 2, 1), nn.Flatten(), nn.LayerNorm(features, elementwise_affine=False)
    return nn.Sequential(trunk, *narrowing, nn.Linear(features, outputs))
