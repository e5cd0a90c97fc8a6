"""Stage 2: the text heads learn to predict a shape's latent from its caption (Liu et al., Eq. 4).

Where captions are labelled, the heads also learn which attributes are stated and which part each word speaks of. That
teaches in minutes what the latents alone hardly teach at all: which colour goes where.
"""

from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.data.dataset import Dataset
from t2s_lab.implicit.losses import attribute_loss, regression_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.contrastive import contrastive_loss
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextHeads
from t2s_lab.training.batches import rows_of_one_length
from t2s_lab.training.captions import CaptionBatch, Captions, multi_hot
from t2s_lab.training.encoded import shape_latents
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Preview, Stage

FAMILIARITY_SAMPLE = 20_000


@dataclass
class DrawCaptions:
    """Captions of about one length."""

    captions: Captions
    batch_size: int

    def __call__(self, rng: np.random.Generator) -> CaptionBatch:
        return self.captions.batch(rows_of_one_length(self.captions, self.batch_size, rng))


def alignment_loss(from_text: Latent, from_shape: Latent) -> Tensor:
    """InfoNCE for the shape vectors and for the colour vectors. Taken together, colour alone would tell pairs apart."""
    return (
        contrastive_loss(from_text.shape, from_shape.shape) + contrastive_loss(from_text.color, from_shape.color)
    ) / 2


def fit_familiarity(networks: Networks, heads: TextHeads, captions: Captions) -> None:
    """Show the text heads a sample of the captions, so that they can tell when a text is like none of them."""
    rows = np.arange(0, len(captions), len(captions) // FAMILIARITY_SAMPLE + 1)
    with torch.no_grad():
        means = [
            captions.read(networks, captions.batch(chunk)).mean() for chunk in np.array_split(rows, len(rows) // 64 + 1)
        ]
    heads.familiarity.fit(torch.cat(means))


class TextStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        self.settings = settings.text
        self.will_train("text")
        self.captions = Captions(dataset, self.train_shapes, networks)
        self.draw, self.examples = DrawCaptions(self.captions, self.settings.batch_size), len(self.captions)
        self.targets = shape_latents(networks, dataset, self.train_shapes)[self.captions.shapes]
        self.attributes = multi_hot(
            [caption.attributes for caption in self.captions.captions], networks.config.attributes
        ).to(self.device)
        self.labeled = torch.tensor([bool(each.attributes) for each in self.captions.captions], device=self.device)
        self.tagger = nn.Linear(networks.config.text_width, len(dataset.parts)) if dataset.parts else None

    def forward(self, batch: CaptionBatch, progress: float) -> dict[str, Tensor]:
        settings, tokens = self.settings, batch.tokens(self.device)
        reading = self.networks.text(tokens._replace(features=F.dropout(tokens.features, settings.dropout)))
        losses = {"regression": settings.regression_weight * regression_loss(reading.latent, self.targets[batch.rows])}
        if settings.contrastive_weight:
            losses["contrastive"] = settings.contrastive_weight * alignment_loss(
                reading.latent, self.targets[batch.rows]
            )
        if self.tagger:
            # Among labelled captions, one without labels does not say that it states nothing.
            stated = reading.attributes.masked_fill(~self.labeled[batch.rows, None], -30)
            losses["attributes"] = settings.attribute_weight * attribute_loss(
                stated, self.attributes[batch.rows].float()
            )
            truth = batch.token_parts[..., None] >> torch.arange(self.tagger.out_features, device=self.device) & 1
            logits = self.tagger(reading.words.features).masked_fill(~tokens.mask[..., None], -30)
            losses["parts"] = settings.part_weight * attribute_loss(logits.flatten(0, 1), truth.flatten(0, 1).float())
        return losses

    def preview(self) -> Preview:
        return self.generations("regression")

    def finish(self) -> None:
        fit_familiarity(self.networks, self.networks.text, self.captions)
