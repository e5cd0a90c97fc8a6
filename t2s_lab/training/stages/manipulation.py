"""Stage 6: Liu et al.'s manipulation (Eq. 8 and 9). A copy of the IMLE generator is tuned to mix two captions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.geometry.overlap import iou
from t2s_lab.implicit.cyclic import recode
from t2s_lab.implicit.manipulation import mix, two_way_cyclic_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens
from t2s_lab.training.captions import CaptionBatch, Captions
from t2s_lab.training.settings import ManipulationSettings, Settings
from t2s_lab.training.stages.priors import ImleStage


class UnpairedBatch(NamedTuple):
    rows: np.ndarray | Tensor
    for_shape: CaptionBatch  # the first few rows of the first half
    for_color: CaptionBatch  # and of the second
    overlap: np.ndarray | Tensor  # the IoU of those few pairs' true shapes


@dataclass
class DrawUnpaired:
    """Unrelated captions stand in for an original and its edit. Either may be called the original, so one loss
    covers both a shape edit (Eq. 8) and a colour edit (Eq. 9)."""

    dataset: Dataset
    captions: Captions
    settings: ManipulationSettings

    def __call__(self, rng: np.random.Generator) -> UnpairedBatch:
        rows = rng.integers(len(self.captions), size=2 * self.settings.batch_size)
        first, second = rows.reshape(2, -1)[:, : self.settings.cyclic_shapes]
        grids = (
            [self.dataset.voxels(index).alpha > 127 for index in self.captions.shapes[few]] for few in (first, second)
        )
        overlap = np.array([iou(a, b) for a, b in zip(*grids)], np.float32)
        return UnpairedBatch(rows, self.captions.batch(first), self.captions.batch(second), overlap)


class ManipulationStage(ImleStage):
    name = "manipulation"

    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        networks.manipulation.load_state_dict(networks.imle.state_dict())
        self.draw = DrawUnpaired(dataset, self.captions, self.settings)

    def forward(self, batch: UnpairedBatch, progress: float) -> dict[str, Tensor]:
        networks, settings, config = self.networks, self.settings, self.networks.config
        texts = Latent.from_vector(self.conditions[batch.rows, : config.latent_dim].float(), config.shape_dim)
        for_shape, for_color = texts[: settings.batch_size], texts[settings.batch_size :]
        noise = networks.imle.draw_noise(len(for_shape))  # shared by G₁, G₂ and G₃
        # The targets come from the generator as it was. If they moved with it, ignoring the text would satisfy them.
        shape_from, color_from = (networks.imle.generate(text, noise) for text in (for_shape, for_color))
        edited = networks.manipulation.generate(mix(for_shape, for_color), noise)
        losses = {name: 2 * loss for name, loss in super().forward(batch.rows, progress).items()}  # L_G₁ + L_G₂
        if settings.latent_weight:
            losses["latent"] = settings.latent_weight * two_way_cyclic_loss(edited, shape_from, color_from)
        if settings.cyclic_weight:
            few = slice(len(batch.overlap))
            shape_words, color_words = (
                networks.text(captions.tokens(self.device)).words for captions in (batch.for_shape, batch.for_color)
            )
            losses["cyclic"] = settings.cyclic_weight * two_way_cyclic_loss(
                self.cycle(edited[few], shape_words, color_words),
                self.cycle(shape_from[few], shape_words, shape_words),  # through the same grid, whose damage cancels
                self.cycle(color_from[few], color_words, color_words),
                torch.as_tensor(batch.overlap) > settings.iou_threshold,
            )
        return losses

    def cycle(self, latent: Latent, shape_words: Tokens, color_words: Tokens) -> Latent:
        autoencoder = self.networks.autoencoder
        fields = autoencoder.decode(latent, shape_words, color_words)
        return recode(autoencoder, fields, len(latent), self.settings.cyclic_resolution)
