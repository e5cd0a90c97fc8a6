"""The text embedding learns beside a shape encoder, which is then thrown away."""

from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.data.dataset import Dataset
from t2s_lab.gan.embedding import EMBEDDING_DIM
from t2s_lab.gan.grids import LOW, as_rgba, low_grid, vector_encoder, visible
from t2s_lab.geometry.surface import grid_surface
from t2s_lab.implicit.losses import attribute_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.blocks import Residual
from t2s_lab.layers.contrastive import contrastive_loss
from t2s_lab.training.captions import CaptionBatch, Captions, multi_hot
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Preview, Stage
from t2s_lab.training.stages.text import DrawCaptions, fit_familiarity


@dataclass
class DrawPairs(DrawCaptions):
    dataset: Dataset

    def __call__(self, rng: np.random.Generator) -> tuple[CaptionBatch, Tensor]:  # type: ignore[override]
        batch = super().__call__(rng)
        return batch, torch.stack([low_grid(self.dataset.voxels(index)) for index in self.captions.shapes[batch.rows]])


class EmbeddingStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        config, self.settings = networks.config, settings.embedding
        self.will_train("embedding")
        if networks.path("text") and not networks.path("embedding"):  # the implicit model's heads can already read
            networks.embedding.reader.load_state_dict(networks.text.state_dict())
        self.shape_encoder = nn.Sequential(vector_encoder(config, 4, LOW, EMBEDDING_DIM), Residual(EMBEDDING_DIM))
        self.captions = Captions(dataset, self.train_shapes, networks)
        self.draw, self.examples = DrawPairs(self.captions, self.settings.batch_size, dataset), len(self.captions)
        # Where captions are labelled, their attributes must be readable off the embedding, or the small ones are lost.
        self.attributes = multi_hot([caption.attributes for caption in self.captions.captions], config.attributes).to(
            self.device
        )
        self.probe = nn.Linear(EMBEDDING_DIM, len(config.attributes)) if self.attributes.any() else None

    def forward(self, batch: tuple[CaptionBatch, Tensor], progress: float) -> dict[str, Tensor]:
        (captions, grids), embedding = batch, self.networks.embedding
        tokens = captions.tokens(self.device)
        reading = embedding.reader(tokens._replace(features=F.dropout(tokens.features, self.settings.dropout)))
        texts = embedding(reading)
        losses = {"matching": contrastive_loss(texts, self.shape_encoder(visible(grids)))}
        if self.probe:
            truth, weight = self.attributes[captions.rows].float(), self.settings.attribute_weight
            losses["attributes"] = weight * (
                attribute_loss(reading.attributes, truth) + attribute_loss(2 * self.probe(texts) - 5, truth)
            )
        return losses

    def preview(self) -> Preview:
        """For each of a few captions, the nearest of their shapes."""
        texts, embedding = self.preview_texts(), self.networks.embedding
        grids = torch.stack([low_grid(self.dataset.voxels(index)) for index in self.preview_shapes])
        shapes = F.normalize(self.shape_encoder(visible(grids.to(self.device))))
        nearest = (embedding(embedding.reader(self.networks.bert(texts))) @ shapes.T).argmax(1).cpu()
        return Preview([grid_surface(as_rgba(grid)) for grid in grids[nearest]], texts, {})

    def finish(self) -> None:
        fit_familiarity(self.networks, self.networks.embedding.reader, self.captions)
