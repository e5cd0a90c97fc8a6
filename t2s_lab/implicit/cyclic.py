"""The cyclic loss (Liu et al., Eq. 5): the shape made from a caption, encoded again, should give the true latent."""

import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.geometry.grid import DATA_RESOLUTION
from t2s_lab.implicit.autoencoders.base import AutoEncoder, Fields, Scan
from t2s_lab.layers.blocks import enlarged
from t2s_lab.layers.latent import Latent

PAINTED_SHARE = 1 / 8  # of the grid's points: the fullest, as the colour of empty space counts for nothing


def rescan(fields: Fields, batch: int, resolution: int, device: torch.device, rgb: bool = False) -> Scan:
    """Query the fields on a coarse grid and enlarge it to what the encoder reads. Nothing is rounded, so gradients
    pass through. The grid has colours only with `rgb`."""
    steps = (torch.arange(resolution, device=device) + 0.5) / resolution - 0.5
    lattice = torch.cartesian_prod(steps, steps, steps)  # (r³, 3)
    alpha = fields.occupancy(lattice.expand(batch, -1, -1)).sigmoid()  # (batch, r³)
    weights, fullest = alpha.topk(int(PAINTED_SHARE * len(lattice)), sorted=False)
    colors, grids = fields.paint(lattice[fullest]).colors, alpha[:, None]
    if rgb:
        painted = colors.new_zeros(batch, 3, len(lattice)).scatter(2, fullest[:, None].expand(-1, 3, -1), colors.mT)
        grids = torch.cat([painted, grids], 1)
    return Scan(enlarged(grids.unflatten(-1, (resolution,) * 3), DATA_RESOLUTION), lattice[fullest], colors, weights)


def recode(autoencoder: AutoEncoder, fields: Fields, batch: int, resolution: int) -> Latent:
    """E(S), for the shapes S that the fields describe."""
    device = next(autoencoder.parameters()).device
    return autoencoder.encode(rescan(fields, batch, resolution, device, autoencoder.reads_rgb))


def cyclic_loss(recoded: Latent, target: Latent) -> Tensor:
    """‖f_cyc − f‖² (Eq. 5).

    Args:
        recoded: f_cyc, the shape that was decoded from the caption's f̄ and words, encoded again.
        target: f, the true shape's latent. If it comes through the same coarse grid, the grid's damage cancels.
    """
    return F.mse_loss(recoded.vector(), target.vector())
