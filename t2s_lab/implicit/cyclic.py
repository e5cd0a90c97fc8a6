"""The cyclic loss (Liu et al., Eq. 5): a decoded shape, encoded again, should give back the latent."""

import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.geometry.grid import DATA_RESOLUTION
from t2s_lab.implicit.autoencoders.base import AutoEncoder, Fields, Scan


def rescan(fields: Fields, batch: int, resolution: int, device: torch.device) -> Scan:
    """Query the fields on a coarse grid and enlarge it to what the encoder reads. Nothing is rounded, so gradients
    pass through."""
    steps = (torch.arange(resolution, device=device) + 0.5) / resolution - 0.5
    points = torch.cartesian_prod(steps, steps, steps).expand(batch, -1, -1)
    alpha, colors = fields.occupancy(points).sigmoid(), fields.paint(points).colors
    coarse = torch.cat([colors, alpha[..., None]], -1).mT.unflatten(-1, (resolution,) * 3)  # (batch, 4, r, r, r)
    return Scan(F.interpolate(coarse, DATA_RESOLUTION, mode="trilinear"), points, colors, alpha)


def cyclic_loss(autoencoder: AutoEncoder, fields: Fields, latent: Tensor, resolution: int = 16) -> Tensor:
    """‖E(S) − f‖², where S is the shape that the fields describe.

    Args:
        latent: (batch, d), the encoder's latent for the true shape.
    """
    return F.mse_loss(autoencoder.encode(rescan(fields, len(latent), resolution, latent.device)), latent)
