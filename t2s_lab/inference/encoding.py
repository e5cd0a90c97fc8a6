"""From voxels to a latent."""

from collections.abc import Sequence

import numpy as np
import torch

from t2s_lab.data.points import occupancy_at, point_batch
from t2s_lab.errors import InputError
from t2s_lab.geometry.field import sample_field
from t2s_lab.geometry.grid import DATA_RESOLUTION
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.implicit.autoencoders.base import AutoEncoder
from t2s_lab.implicit.losses import color_loss, occupancy_loss
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.faults import Faults
from t2s_lab.layers.latent import Latent

COLOR_POINTS = 1024
FIT_POINTS, FIT_COLOR_POINTS, FIT_RATE = 2048, 512, 0.3
REVIEW_EVERY = 10  # steps
FIT_PENALTY = 0.002  # L2, towards the encoder's latent, so that the editor is given one like those it trained on


@torch.no_grad()
def encode_voxels(autoencoder: AutoEncoder, shapes: Sequence[Voxels]) -> Latent:
    """The encoder's latents, a row for each shape."""
    batch = point_batch(shapes, 16, COLOR_POINTS, autoencoder.reads_rgb, np.random.default_rng(0))
    return autoencoder.encode(batch.scan(next(autoencoder.parameters()).device))


def fit_latent(autoencoder: AutoEncoder, shape: Voxels, steps: int = 160) -> Latent:
    """The encoder's latent, improved by gradient descent through the frozen decoders.

    An encoder predicts in one pass, which is rough for furniture unlike any that it was trained on.
    """
    if not (shape.alpha > 127).any():
        raise InputError("there is nothing to encode: the shape is empty")
    first = encode_voxels(autoencoder, [shape])
    latent, rng = first.map(lambda part: part.clone().requires_grad_()), np.random.default_rng(0)
    optimizer = torch.optim.Adam([latent.shape, latent.color], FIT_RATE, betas=(0.8, 0.95))
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, max(steps, 1))
    faults = Faults(shape.alpha > 127)
    with torch.enable_grad():
        for step in range(steps):
            if step % REVIEW_EVERY == 0:
                faults.review(sample_field(Decoded(autoencoder, latent.detach()[0]).logits, DATA_RESOLUTION, False))
            batch = point_batch([shape], FIT_POINTS, FIT_COLOR_POINTS, autoencoder.reads_rgb, rng)
            scan, fields = batch.scan(latent.shape.device), autoencoder.decode(latent)
            points = batch.points.to(latent.shape.device)
            loss = occupancy_loss(fields.occupancy(points), occupancy_at(scan.grids[:, -1:], points), "cross-entropy")
            loss = (
                loss
                + color_loss(fields.paint(scan.points).colors, scan.colors)
                + faults.loss(fields, points.device, rng)
                + FIT_PENALTY * (latent - first).vector().square().mean()
            )
            loss.backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    return latent.detach()[0]
