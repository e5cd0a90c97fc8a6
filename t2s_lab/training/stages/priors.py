"""Stages 4 and 5: the priors, which draw a latent for a caption. Every other network is frozen."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.implicit.priors.imle import imle_loss, precision_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.training.batches import DrawRows
from t2s_lab.training.captions import Captions
from t2s_lab.training.encoded import caption_conditions, shape_latents
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Preview, Stage
from t2s_lab.training.stages.contradictions import Contradictions

COLOR_WEIGHT = 0.3  # the colour vector is about this share of a latent
SELDOM = 0.1
REAL_LATENTS = 4096  # among which a sample's nearest is sought
COMPLETION_STRIDE = 4  # the completion learns from one caption in this many, or it would learn them by heart


class PriorStage(Stage):
    name: str  # of the stage, its settings and its network

    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        self.settings = settings.of(self.name)
        self.will_train(self.name)
        self.captions = captions = Captions(dataset, self.train_shapes, networks)
        self.conditions = caption_conditions(networks, captions)
        self.targets = shape_latents(networks, dataset, self.train_shapes)[captions.shapes]
        self.draw, self.examples = DrawRows(len(captions), self.settings.batch_size), len(captions)

    def preview(self) -> Preview:
        return self.generations(self.name)


class ImleStage(PriorStage):
    """Liu et al., Eq. 7."""

    name = "imle"

    def forward(self, rows: Any, progress: float) -> dict[str, Tensor]:
        """Shape and colour each have a nearest candidate, so m noise vectors cover m² combinations. The search needs
        no gradients: only the winners are run again with them."""
        settings, generator, target = self.settings, getattr(self.networks, self.name), self.targets[rows]
        text, shape_dim = self.conditions[rows, : generator.condition_dim].float(), self.networks.config.shape_dim
        noise = generator.draw_noise(settings.candidates)  # shared by the batch
        with torch.no_grad():
            errors = Latent.from_vector(generator(text, noise[None]), shape_dim) - target[:, None]
            nearest = errors.map(lambda error: error.square().sum(-1).argmin(1, keepdim=True))
        winners = Latent.from_vector(generator(text, noise[nearest.vector()]), shape_dim)  # (batch, 2, d)
        losses = {
            "imle": imle_loss(winners.shape[:, :1], target.shape, settings.robust_scale),
            "imle_color": COLOR_WEIGHT * imle_loss(winners.color[:, 1:], target.color),
        }
        if settings.precision_weight:
            samples = generator(text, generator.draw_noise(len(text))[:, None])[:, 0, :shape_dim]
            real = self.targets.shape[torch.randint(len(self.targets), (REAL_LATENTS,), device=self.device)]
            losses["precision"] = settings.precision_weight * precision_loss(samples, real, settings.robust_scale)
        return losses


class FlowStage(PriorStage):
    name = "flow"

    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        if self.settings.least_named_share and dataset.parts:
            self.draw = DrawRows(len(self.captions), self.settings.batch_size, self.prominence())
        self.contradictions = Contradictions(dataset, self.train_shapes, networks.config.attributes, self.device)
        if completion := networks.flow.completion:
            tokens = completion.tokenize([record.attributes for record in dataset.records])
            self.tokens = tokens[self.captions.shapes].to(self.device)

    def prominence(self) -> np.ndarray:
        """A chance for each caption. Whoever asks for black legs expects to see them, and not an armchair's feet."""
        areas = {index: self.dataset.part_areas(index) for index in self.train_shapes}
        least = [
            min(
                (areas[index][each.part] for each in caption.attributes if each.part and each.name == "color"),
                default=1,
            )
            for index, caption in zip(self.captions.shapes, self.captions.captions)
        ]
        weights = np.where(np.array(least) < self.settings.least_named_share, SELDOM, 1)
        return weights / weights.sum()

    def forward(self, rows: Tensor, progress: float) -> dict[str, Tensor]:
        target, condition = self.targets[rows], self.conditions[rows].float()
        kept = torch.rand(len(rows), 1, device=self.device) >= self.settings.unconditional
        # The text heads have seen these captions, so their f̄ is better than it will be for anyone else's.
        latent, attributes = condition.tensor_split([self.networks.config.latent_dim], 1)
        latent += self.settings.condition_noise * torch.randn_like(latent)
        if self.settings.latent_dropout:
            latent *= torch.rand(len(rows), 1, device=self.device) >= self.settings.latent_dropout
        if count := int(self.settings.contradicted * len(rows)):
            self.contradictions.add_to(attributes[:count])
        flow, blur = self.networks.flow, self.settings.shape_blur
        if flow.completion is None:
            return flow.losses(condition * kept, target, blur=blur)
        tokens, some = self.tokens[rows], slice(None, None, COMPLETION_STRIDE)
        rates = 2 * self.settings.attribute_dropout * torch.rand(len(rows), 1, device=self.device)
        shown = tokens * (torch.rand(tokens.shape, device=self.device) >= rates)
        for_shape = flow.completion.completed(condition, shown)
        losses = flow.losses(condition * kept, target, for_shape=for_shape * kept, blur=blur)
        return losses | {"completion": flow.completion.loss(flow.gains * condition[some], tokens[some])}
