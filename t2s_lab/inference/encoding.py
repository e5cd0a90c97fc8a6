"""From voxels to a latent."""

from collections.abc import Sequence

import numpy as np
import torch

from t2s_lab.data.points import point_batch
from t2s_lab.errors import InputError
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.implicit.autoencoders.base import AutoEncoder
from t2s_lab.layers.latent import Latent

COLOR_POINTS = 1024


@torch.no_grad()
def encode_voxels(autoencoder: AutoEncoder, shapes: Sequence[Voxels]) -> Latent:
    """The encoder's latents, a row for each shape."""
    batch = point_batch(shapes, 16, COLOR_POINTS, autoencoder.reads_rgb, np.random.default_rng(0))
    return autoencoder.encode(batch.scan(next(autoencoder.parameters()).device))


def encode_shape(autoencoder: AutoEncoder, shape: Voxels) -> Latent:
    """One shape's latent, for editing.

    Gradient descent on the latent would fit the shape more closely, but takes it off the manifold that the editor was
    trained on, and its edits then break.
    """
    if not (shape.alpha > 127).any():
        raise InputError("there is nothing to encode: the shape is empty")
    return encode_voxels(autoencoder, [shape])[0]
