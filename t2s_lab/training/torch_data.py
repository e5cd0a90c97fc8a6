"""Shapes, latents and text features as plain tensors, for a training loop of one's own."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.data.points import occupancy_at, point_batch
from t2s_lab.errors import InputError
from t2s_lab.inference.encoding import encode_voxels
from t2s_lab.model import Model
from t2s_lab.storage.files import PathLike
from t2s_lab.training.encoded import in_batches


class Captioned(torch.utils.data.Dataset):
    """An item for each caption of a split."""

    def __init__(self, data: Dataset | PathLike, split: str) -> None:
        self.data = data if isinstance(data, Dataset) else Dataset(data)
        pairs = [(index, each.text) for index in self.data.split(split) for each in self.data.records[index].captions]
        if not pairs:
            raise InputError(f"the data set in {self.data.folder} has no {split} shapes")
        self.shapes, self.texts = [index for index, _ in pairs], [text for _, text in pairs]

    def __len__(self) -> int:
        return len(self.texts)


class ShapeDataset(Captioned):
    """A torch `Dataset` with an item for each caption, read from disk when it is asked for.

    An item is a dict: `text`; `grid` (4, 64, 64, 64), RGBA from 0 to 1; `points` (n, 3), mostly near the surface, with
    their `occupancy` (n,); and `color_points` (n, 3), on the shape, with their `colors` (n, 3). The points are drawn
    afresh each time, and follow torch's seed.

    Args:
        data: a prepared data set, or its folder.
        split: "train", "validation" or "test".
        points: n.
    """

    def __init__(self, data: Dataset | PathLike, split: str = "train", points: int = 1024) -> None:
        super().__init__(data, split)
        self.points = points

    def __getitem__(self, row: int) -> dict[str, Any]:
        voxels, rng = self.data.voxels(self.shapes[row]), np.random.default_rng(int(torch.randint(2**62, ())))
        batch = point_batch([voxels], self.points, self.points, False, rng)
        scan = batch.scan(torch.device("cpu"))
        return {
            "text": self.texts[row],
            "grid": torch.from_numpy(voxels.grid()).movedim(-1, 0) / 255,
            "points": batch.points[0],
            "occupancy": occupancy_at(scan.grids[:, -1:], batch.points)[0],
            "color_points": scan.points[0],
            "colors": scan.colors[0],
        }


class LatentDataset(Captioned):
    """A torch `Dataset` of what a model's frozen encoders make of each caption and of its shape.

    `tensors` holds each of these for all the captions, on the CPU. An item is a dict of one row of each, and `text`.

    - `latent` (latent_dim,): the shape's f. `Latent.from_vector(latent, model.config.shape_dim)` names its parts.
    - `text_latent` (latent_dim,): the caption's f̄.
    - `condition` (latent_dim + attributes,): f̄, and the chance that the caption states each of `config.attributes`.
    - `bert` (bert_width,): the mean of BERT's features over the caption.

    Args:
        data: a prepared data set, or its folder.
        split: "train", "validation" or "test".
    """

    def __init__(self, model: Model, data: Dataset | PathLike, split: str = "train") -> None:
        super().__init__(data, split)
        networks = model.networks
        networks.require("autoencoder", "text")
        shapes, rows = np.unique(self.shapes, return_inverse=True)
        latents, features = [], []
        with torch.no_grad():
            for indices in in_batches(shapes.tolist(), "encoding shapes"):
                latents.append(encode_voxels(networks.autoencoder, [*map(self.data.voxels, indices)]).vector())
            for texts in in_batches(self.texts, "encoding captions"):
                tokens = networks.bert(texts)
                text = networks.text(tokens)
                features.append((text.latent.vector(), text.condition(), tokens.mean()))
        columns = dict(zip(("text_latent", "condition", "bert"), map(torch.cat, zip(*features))))
        self.tensors: dict[str, Tensor] = {
            name: values.cpu() for name, values in ({"latent": torch.cat(latents)[rows]} | columns).items()
        }

    def __getitem__(self, row: int) -> dict[str, Any]:
        return {"text": self.texts[row]} | {name: values[row] for name, values in self.tensors.items()}
