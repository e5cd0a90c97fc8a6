"""Connectivity fine-tuning: a last stage, in which the decoders practise on what the flow really draws.

Until now they have seen only the encoder's latents. The flow's fall between those, and there a leg may not quite reach
its seat. Such a shape has no truth to compare with, but it should be one piece, so its weak spots are the loss. Real
shapes go on being reconstructed beside it, which keeps the decoders from joining everything up with webs.
"""

import numpy as np
import torch
from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.geometry.field import sample_field
from t2s_lab.geometry.grid import DATA_RESOLUTION, centers
from t2s_lab.geometry.weak_spots import MARGIN, weak_spots
from t2s_lab.implicit.losses import margin_loss
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens
from t2s_lab.training.batches import DrawShapes, ShapeBatch
from t2s_lab.training.captions import Captions
from t2s_lab.training.encoded import caption_conditions, shape_latents
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Preview, Stage
from t2s_lab.training.stages.autoencoder import reconstruction_losses
from t2s_lab.training.stages.joint import attention_losses

HASTY_STEPS = 4  # of the flow: its rougher latents show more weak spots for each shape that is examined
SPOTS = 64  # drawn from each weak shape
GHOST_WORTH = 8  # all voxels to remove weigh as much as this many, since a bridge has only a few
OVERSHOOT = 1.5  # the loss asks for this many times the margin, so that a bridged gap stays bridged
# The encoder, so that every other network still fits, and the colour decoder's reading of words, which would only fade.
LEFT_ALONE = "encoder.", "color_decoder.wlst.", "color_decoder.word_projection."


class ConnectivityStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        self.settings, self.captions = settings.connectivity, Captions(dataset, self.train_shapes, networks)
        self.conditions = caption_conditions(networks, self.captions)
        self.latents = shape_latents(networks, dataset, self.train_shapes)
        self.will_train("autoencoder")
        for name, weight in networks.autoencoder.named_parameters():
            weight.requires_grad_(not name.startswith(LEFT_ALONE))
        self.draw = DrawShapes(dataset, self.train_shapes, self.settings, rgb=False, captions=self.captions)
        self.examples = len(self.captions)

    def forward(self, batch: ShapeBatch, progress: float) -> dict[str, Tensor]:
        assert batch.captions
        settings, config, words = self.settings, self.networks.config, None
        if self.step % settings.words_every == 0:  # the decoders are used both with words and without
            words = self.networks.text(batch.captions.tokens(self.device)).words
        noise = settings.latent_noise * torch.randn(len(batch.indices), config.shape_dim, device=self.device)
        latent = self.latents[batch.indices]
        fields = self.networks.autoencoder.decode(Latent(latent.shape + noise, latent.color), words)
        losses, paint = reconstruction_losses(fields, batch.shapes.scan(self.device), batch.shapes, settings, progress)
        losses |= attention_losses(paint, batch, settings.attention_weight if self.dataset.parts else 0)
        if settings.weakness_weight:
            rows = batch.captions.rows[: settings.drawn_shapes]
            losses["weakness"] = settings.weakness_weight * self.weakness(rows, words)
        return losses

    def weakness(self, rows: Tensor, words: Tokens | None) -> Tensor:
        """Draw a shape for each of these captions, and measure how far they are from being firmly one piece."""
        config, autoencoder = self.networks.config, self.networks.autoencoder
        noise = torch.randn(HASTY_STEPS, len(rows), config.latent_dim, device=self.device)
        flow, condition = self.networks.flow, self.conditions[rows].float()
        for_shape = flow.complete(condition, torch.randn(len(rows), flow.choices, device=self.device))
        latents = flow.solve(condition, noise, config.guidance, 1, config.stochasticity, for_shape)
        found = [draw_spots(Decoded(autoencoder, latent)) for latent in latents]
        weak = [row for row, spots in enumerate(found) if len(spots)]
        if not weak:
            return latents.shape.new_zeros(())
        points, signs = torch.stack([found[row] for row in weak]).to(self.device).split([3, 1], -1)
        logits = autoencoder.decode(latents[weak], words and words.rows(weak)).occupancy(points)
        return margin_loss(logits, signs[..., 0], OVERSHOOT * MARGIN) * len(weak) / len(rows)

    def preview(self) -> Preview:
        return self.generations("flow")


def draw_spots(shape: Decoded) -> Tensor:
    """`SPOTS` rows, or none if the shape is sound: a point, and then 1 if it should be inside or −1 if outside."""
    inside, outside = weak_spots(sample_field(shape.logits, DATA_RESOLUTION, shape.dense))
    signs = np.repeat(np.array([1, -1], np.float32), [len(inside), len(outside)])
    spots = torch.from_numpy(np.column_stack([centers(np.concatenate([inside, outside]), DATA_RESOLUTION), signs]))
    chances = torch.where(spots[:, 3] > 0, 1.0, GHOST_WORTH / max(len(outside), GHOST_WORTH))
    return spots[torch.multinomial(chances, SPOTS, replacement=True)] if len(spots) else spots
