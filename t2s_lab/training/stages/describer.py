"""Stage 8: the describer, on data that knows its shapes' sizes and materials."""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.attributes import MATERIALS
from t2s_lab.data.dataset import Dataset
from t2s_lab.errors import InputError
from t2s_lab.implicit.losses import attribute_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.training.batches import DrawRows
from t2s_lab.training.captions import Captions, multi_hot
from t2s_lab.training.encoded import caption_conditions, shape_latents
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Stage

ABSENT = -1  # the material of a part that a shape lacks


def can_describe(dataset: Dataset, settings: Settings) -> bool:
    return bool(settings.model.parts) and any(record.physical for record in dataset.records)


class DescriberStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        if not can_describe(dataset, settings):
            raise InputError("the describer stage needs data with sizes and materials, as corpus=all-kinds has")
        self.settings, config, records = settings.describer, networks.config, dataset.records
        self.will_train("describer")
        captions = Captions(dataset, self.train_shapes, networks)
        known = np.flatnonzero([records[index].physical is not None for index in captions.shapes])
        self.stated = caption_conditions(networks, captions)[known, config.latent_dim :]
        self.shapes = torch.from_numpy(captions.shapes[known]).to(self.device)
        self.latents = shape_latents(networks, dataset, self.train_shapes)
        self.attributes = multi_hot([record.attributes for record in records], config.attributes).to(self.device)
        log_metres, materials = np.zeros(len(records), np.float32), np.full((len(records), len(config.parts)), ABSENT)
        for index, physical in enumerate(record.physical for record in records):
            if physical:
                log_metres[index] = np.log(physical.metres)
                for part in physical.materials.keys() & config.parts:
                    materials[index, config.parts.index(part)] = MATERIALS.index(physical.materials[part])
        self.log_metres, self.materials = (torch.from_numpy(each).to(self.device) for each in (log_metres, materials))
        self.draw, self.examples = DrawRows(len(known), self.settings.batch_size), len(known)

    def forward(self, rows: Tensor, progress: float) -> dict[str, Tensor]:
        shapes = self.shapes[rows]
        roughness = self.settings.latent_noise * torch.rand(len(rows), 1, device=self.device)
        latent = self.latents[shapes].map(lambda part: part + roughness * torch.randn_like(part))
        predicted, materials = self.networks.describer(latent, self.stated[rows].float()), self.materials[shapes]
        return {
            "attributes": 0.1 * attribute_loss(predicted.attributes, self.attributes[shapes].float()),
            "parts": 0.1 * attribute_loss(predicted.parts, (materials != ABSENT).float()),
            "size": F.l1_loss(predicted.log_metres.float(), self.log_metres[shapes]),
            "materials": F.cross_entropy(predicted.materials.flatten(0, 1), materials.flatten(), ignore_index=ABSENT),
        }
