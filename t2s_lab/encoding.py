"""From voxels to a latent."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from t2s_lab.data.dataset import Voxels
from t2s_lab.data.points import point_batch
from t2s_lab.implicit.autoencoder import AutoEncoder

COLOR_POINTS = 1024


@torch.no_grad()
def encode_voxels(autoencoder: AutoEncoder, shapes: Sequence[Voxels]) -> Tensor:
    """The encoder's latents, (shapes, latent_dim)."""
    batch = point_batch(shapes, 16, COLOR_POINTS, autoencoder.reads_rgb, np.random.default_rng(0))
    return autoencoder.encode(batch.scan(next(autoencoder.parameters()).device))
