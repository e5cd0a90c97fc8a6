"""Stage 6: Liu et al.'s manipulation (Eq. 8 and 9). A copy of the IMLE generator is tuned to mix two captions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.geometry.overlap import iou
from t2s_lab.implicit.cyclic import rescan
from t2s_lab.implicit.manipulation import mix, two_way_cyclic_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.training.captions import CaptionBatch, Captions
from t2s_lab.training.settings import ManipulationSettings, Settings
from t2s_lab.training.stages.priors import ImleStage


class UnpairedBatch(NamedTuple):
    rows: np.ndarray | Tensor
    for_shape: CaptionBatch  # the first few rows
    for_color: CaptionBatch  # the next few
    overlap: np.ndarray | Tensor  # the IoU of their true shapes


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
        networks, config, generator = self.networks, self.networks.config, self.networks.manipulation
        for_shape, for_color = (
            networks.text(captions.tokens(self.device)) for captions in (batch.for_shape, batch.for_color)
        )
        noise = torch.randn(len(for_shape.latent), 1, config.noise_dim, device=self.device)  # shared by all three
        with torch.no_grad():
            shape_from, color_from = (generator(reading.latent, noise)[:, 0] for reading in (for_shape, for_color))
        edited = generator(mix(for_shape.latent, for_color.latent, config.shape_dim), noise)[:, 0]
        fields = networks.autoencoder.decode(edited, for_shape.words, for_color.words)
        recoded = networks.autoencoder.encode(rescan(fields, len(edited), self.settings.cyclic_resolution, self.device))
        overlap = torch.as_tensor(batch.overlap)
        cyclic = two_way_cyclic_loss(
            recoded, shape_from, color_from, config.shape_dim, overlap, self.settings.iou_threshold
        )
        return {
            "cyclic": self.settings.cyclic_weight * cyclic,
            "imle": 2 * super().forward(batch.rows, progress)["imle"],
        }
