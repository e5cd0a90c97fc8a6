"""Stage 1: the shape auto-encoder (Liu et al., Eq. 1).

A latent that only has to reconstruct puts three legs beside four, and a prior's samples then fall between them. So
something pulls such shapes apart: their attributes where the data has labels, or else a contrastive loss with their
captions, for which the text heads learn alongside.
"""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.data.dataset import Dataset
from t2s_lab.data.points import PointBatch, occupancy_at, surroundings_at
from t2s_lab.geometry.grid import DATA_RESOLUTION, filled
from t2s_lab.geometry.overlap import iou
from t2s_lab.implicit.autoencoders.base import Fields, Paint, Scan
from t2s_lab.implicit.losses import (
    attribute_loss,
    color_loss,
    flatness_loss,
    occupancy_loss,
    regression_loss,
    ripple_loss,
    thin_part_loss,
)
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.encoding import encode_voxels
from t2s_lab.inference.networks import Networks
from t2s_lab.training.batches import DrawShapes, ShapeBatch
from t2s_lab.training.captions import Captions, multi_hot
from t2s_lab.training.settings import AutoEncoderSettings, Settings
from t2s_lab.training.stage import Preview, Stage
from t2s_lab.training.stages.text import alignment_loss, fit_familiarity

NEIGHBOR_SPREAD = 2.5 / DATA_RESOLUTION
TEXT_WEIGHT = 0.1  # of Eq. 4, which here only keeps f̄ at the scale of f


def reconstruction_losses(
    fields: Fields, scan: Scan, shapes: PointBatch, settings: AutoEncoderSettings, progress: float
) -> tuple[dict[str, Tensor], Paint]:
    """Eq. 1 or, if the fields were given words, Eq. 3."""
    resolution = settings.resolutions[int(progress * len(settings.resolutions))]
    truth = occupancy_at(scan.grids[:, -1:], shapes.points, resolution)
    paired = shapes.points[:, : settings.points // 2 if settings.ripple_weight else 0]  # these lie on the surface
    axes = F.one_hot(torch.randint(3, paired.shape[:2], device=paired.device), 3)
    neighbors = paired + axes * torch.randn_like(paired[..., :1]) * NEIGHBOR_SPREAD
    logits, neighbor_logits = fields.occupancy(torch.cat([shapes.points, neighbors], 1)).tensor_split(
        [truth.shape[1]], 1
    )
    paint = fields.paint(scan.points)
    losses = {
        "shape": settings.shape_weight * occupancy_loss(logits, truth, settings.occupancy_loss),
        "color": settings.color_weight * color_loss(paint.colors, scan.colors, settings.color_loss),
    }
    if settings.thin_weight:
        surroundings = surroundings_at(scan.grids[:, -1:], shapes.points)
        losses["thin"] = settings.thin_weight * thin_part_loss(logits, truth, surroundings)
    if settings.ripple_weight:
        count, neighbor_truth = paired.shape[1], occupancy_at(scan.grids[:, -1:], neighbors, resolution)
        pairs = torch.stack([logits[:, :count], neighbor_logits]), torch.stack([truth[:, :count], neighbor_truth])
        losses["ripple"] = settings.ripple_weight * ripple_loss(*pairs)
        if settings.flatness_weight:
            losses["flatness"] = settings.flatness_weight * flatness_loss(*pairs)
    if paint.slots is not None:  # where parts are labelled, a slot of the palette is taught to mean each one
        labels = torch.where(shapes.parts < paint.slots.shape[-1], shapes.parts, -1).flatten()
        total = F.cross_entropy(paint.slots.flatten(0, 1), labels, ignore_index=-1, reduction="sum")
        losses["parts"] = settings.part_weight * total / len(labels)
    return losses, paint


class AutoEncoderStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        self.settings = settings.autoencoder
        aligned = bool(self.settings.contrastive_weight)
        self.will_train("autoencoder", *["text"] * aligned)
        self.captions = Captions(dataset, self.train_shapes, networks) if aligned else None
        self.draw = DrawShapes(dataset, self.train_shapes, self.settings, networks.autoencoder.reads_rgb, self.captions)
        self.examples = len(self.train_shapes)
        # Attributes must be readable off the latent by one linear layer, which moves three legs well away from four.
        attributes = [record.attributes for record in dataset.records]
        self.attributes = multi_hot(attributes, sorted({attribute for row in attributes for attribute in row})).to(
            self.device
        )
        self.probe = nn.Linear(networks.config.shape_dim, self.attributes.shape[1]) if self.attributes.numel() else None

    def forward(self, batch: ShapeBatch, progress: float) -> dict[str, Tensor]:
        config, scan = self.networks.config, batch.shapes.scan(self.device)
        noise = self.settings.latent_noise * torch.randn(len(scan.grids), config.shape_dim, device=self.device)
        latent, fields = self.networks.autoencoder(scan, noise)
        losses, _ = reconstruction_losses(fields, scan, batch.shapes, self.settings, progress)
        if batch.captions:
            from_text = self.networks.text(batch.captions.tokens(self.device)).latent
            losses["regression"] = TEXT_WEIGHT * regression_loss(from_text, latent.detach())
            losses["contrastive"] = self.settings.contrastive_weight * alignment_loss(from_text, latent)
        if self.probe:
            logits = 2 * self.probe(latent.shape) - 2
            losses["attributes"] = self.settings.attribute_weight * attribute_loss(
                logits, self.attributes[batch.indices].float()
            )
        return losses

    def preview(self) -> Preview:
        return reconstructions(self)

    def finish(self) -> None:
        if self.captions:
            fit_familiarity(self.networks, self.networks.text, self.captions)


def reconstructions(stage: Stage) -> Preview:
    autoencoder, shapes = stage.networks.autoencoder, [stage.dataset.voxels(index) for index in stage.preview_shapes]
    decoded = [Decoded(autoencoder, latent) for latent in encode_voxels(autoencoder, shapes)]
    side = stage.preview_resolution
    some = slice(DATA_RESOLUTION // side // 2, None, DATA_RESOLUTION // side)
    scores = [iou(filled(ours.grid(side)), true.alpha[some, some, some] > 127) for ours, true in zip(decoded, shapes)]
    surfaces = [ours.surface(side) for ours in decoded]
    return Preview(surfaces, [f"IoU {score:.2f}" for score in scores], {"iou": float(np.mean(scores))})
