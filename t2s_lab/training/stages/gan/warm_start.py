"""A warm start, which is not in the paper: each generator first learns to reconstruct real shapes.

A critic takes hours on a CPU to teach what a table is. Reconstruction does it in minutes.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.gan.grids import HIGH, high_grid, low_grid
from t2s_lab.inference.decoding import DecodedGrid
from t2s_lab.inference.networks import Networks
from t2s_lab.inference.sampling import generated_logits, noise_for
from t2s_lab.training.encoded import caption_embeddings
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Preview, Stage


class GridBatch(NamedTuple):
    rows: Tensor  # of the captions
    low: Tensor  # their real shapes at 32³
    real: Tensor  # and at the generator's own resolution


@dataclass
class DrawGrids:
    dataset: Dataset
    shapes: np.ndarray  # for each caption
    batch_size: int
    high: bool

    def __call__(self, rng: np.random.Generator) -> GridBatch:
        rows = rng.integers(len(self.shapes), size=self.batch_size)
        voxels = [self.dataset.voxels(index) for index in self.shapes[rows]]
        low = torch.stack([low_grid(each) for each in voxels])
        return GridBatch(
            torch.from_numpy(rows), low, torch.stack([high_grid(each) for each in voxels]) if self.high else low
        )


def crowding(alpha: Tensor) -> Tensor:
    """The filled share of each voxel's surroundings: in space or, if that is less, at its own height.

    By space alone, the top of a leg would be crowded by the table that it holds up, and the two would part there.
    """
    places = torch.linspace(0, 1, alpha.shape[-1], device=alpha.device)
    blur = (-((places[:, None] - places) / 0.09).square()).softmax(0)
    level = (blur.T @ (alpha @ blur).flatten(3)).view_as(alpha)  # along z, and then x
    return torch.minimum(level, blur.T @ level)


def grid_losses(logits: Tensor, real: Tensor, filled_weight: float) -> tuple[Tensor, Tensor]:
    """Cross-entropy of alpha, and squared error of colour where the real shape is. Both grids are (batch, 4, R, R, R).

    A filled voxel counts up to `filled_weight` times, the more so the emptier its surroundings. So a leg whose place
    is in doubt is drawn stouter, and not left out.
    """
    (colors, alpha), (true_colors, true_alpha) = logits.split([3, 1], 1), real.split([3, 1], 1)
    thinness = (0.8 / (crowding(true_alpha) + 1e-6)).clamp(1, filled_weight)
    shape = F.binary_cross_entropy_with_logits(alpha, true_alpha, pos_weight=thinness)
    weights = true_alpha / (true_alpha.sum((2, 3, 4), keepdim=True) + 1e-6)
    return shape, (weights * (colors.sigmoid() - true_colors).square()).sum() / len(real)


def miscolor(low: Tensor, share: float) -> Tensor:
    """Turn the colours of this share of the grids by a random linear map. Geometry and colour borders stay.

    A Stage II that can copy every colour from Stage I has no reason to read the text. This gives it one.
    """
    colors, alpha = low.split([3, 1], 1)
    mixing, offset = torch.randn(len(low), 3, 4, device=low.device).split([3, 1], -1)
    wrong = (0.4 * mixing @ (colors.flatten(2) - 0.5) + 0.5 + 0.3 * offset).clamp(0.02, 0.98).view_as(colors)
    chosen = torch.rand(len(low), 1, 1, 1, 1, device=low.device) < share
    return torch.cat([torch.where(chosen, wrong, colors), alpha], 1)


class WarmStage(Stage):
    name: str  # of the stage and its settings

    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        self.settings, self.generator = getattr(settings, self.name), self.name.removesuffix("_warm")
        self.will_train(self.generator)
        shapes, self.texts = caption_embeddings(networks, dataset, self.train_shapes)
        self.draw = DrawGrids(dataset, shapes, self.settings.batch_size, high=self.generator != "stage1")
        self.examples = len(shapes)

    def forward(self, batch: GridBatch, progress: float) -> dict[str, Tensor]:
        """Stage II is given Stage I's own reconstruction, so that it learns to correct Stage I's own faults."""
        text, settings = self.texts[batch.rows], self.settings
        noise, divergence = self.networks.stage1.posterior_noise(batch.low, text)
        logits = self.networks.stage1(text, noise)
        if self.generator != "stage1":
            low = miscolor(logits.sigmoid(), settings.miscolored) if settings.miscolored else logits.sigmoid()
            logits = self.trained[self.generator](low, text)
        shape, color = grid_losses(logits, batch.real, settings.filled_weight)
        losses = {"shape": shape, "color": settings.color_weight * color}
        return (
            losses | {"divergence": settings.divergence_weight * divergence} if self.generator == "stage1" else losses
        )

    def preview(self) -> Preview:
        texts, embedding = self.preview_texts(), self.networks.embedding
        noise = noise_for(range(len(texts)), self.networks.config.gan_noise_dim, self.device)
        text = embedding(embedding.reader(self.networks.bert(texts)))
        grids = generated_logits(self.networks, self.generator, text, noise)
        return Preview([DecodedGrid(logits).surface(HIGH) for logits in grids], texts, {})


class WarmStage1(WarmStage):
    name = "stage1_warm"


class WarmV0(WarmStage):
    name = "v0_warm"


class WarmV1(WarmStage):
    name = "v1_warm"
