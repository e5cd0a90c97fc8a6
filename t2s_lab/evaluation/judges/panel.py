"""The judges together, and the file that stores them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from t2s_lab.attributes import parse_attribute
from t2s_lab.config import ModelConfig
from t2s_lab.errors import InputError
from t2s_lab.evaluation.judges.networks import POINT_FEATURES, CaptionNet, PointNet, VoxelNet
from t2s_lab.evaluation.judges.views import Views
from t2s_lab.evaluation.metrics.distributions import Gaussian
from t2s_lab.storage.tensors import read_tensors, write_tensors
from t2s_lab.text.bert import Bert

FORMAT = 1
SHIPPED = Path(__file__).parents[2] / "weights" / "judges" / "furniture.safetensors"
BATCH = 64


class Opinions(NamedTuple):
    """What the judges make of some shapes."""

    voxel: dict[str, np.ndarray]  # for each attribute, (shapes, values): the voxel classifier's probabilities
    point: dict[str, np.ndarray]  # the same from the PointNet
    features: np.ndarray  # (shapes, 64), the PointNet's
    embeddings: np.ndarray  # (shapes, 128), in the space shared with captions


@cache
def bert() -> Bert:
    """As it was published, whatever the model under test has done to its own."""
    return Bert(ModelConfig.bert, ModelConfig.bert_revision).eval()


class Judges(nn.Module):
    mean: Tensor
    covariance: Tensor

    def __init__(self, choices: dict[str, list[str]]) -> None:
        """`choices` gives the values that each can take, such as {"kind": ["chair", "table"]}."""
        super().__init__()
        self.choices = choices
        self.attributes = [parse_attribute(f"{key}={value}") for key, values in choices.items() for value in values]
        self.voxel_net, self.point_net = VoxelNet(len(self.attributes)), PointNet(len(self.attributes))
        self.caption_net = CaptionNet(ModelConfig.bert_width)
        self.register_buffer("mean", torch.zeros(POINT_FEATURES))
        self.register_buffer("covariance", torch.eye(POINT_FEATURES))
        self.checksum = ""  # of the file that they were read from

    @property
    def real(self) -> Gaussian:
        """The PointNet's features of the training shapes, which FPD measures from."""
        return Gaussian(self.mean.double().numpy(), self.covariance.double().numpy())

    def split(self, columns: Tensor) -> dict[str, Tensor]:
        """From (shapes, attributes) to (shapes, values) for each attribute."""
        return dict(zip(self.choices, columns.split([len(values) for values in self.choices.values()], 1)))

    @torch.inference_mode()
    def look(self, views: Views) -> Opinions:
        outputs = []
        for start in range(0, len(views.points), BATCH):
            occupancy, colors, points = views.rows(slice(start, start + BATCH)).scaled()
            outputs.append((*self.voxel_net(occupancy, colors), *self.point_net(points)))
        voxel_logits, embeddings, point_logits, features = (torch.cat(parts).double() for parts in zip(*outputs))
        voxel, point = (
            {name: own.softmax(1).numpy() for name, own in self.split(logits).items()}
            for logits in (voxel_logits, point_logits)
        )
        return Opinions(voxel, point, features.numpy(), embeddings.numpy())

    @torch.inference_mode()
    def read(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, 128) embeddings."""
        order = np.argsort([len(text) for text in texts])  # texts of like length need little padding
        batches = ([texts[row] for row in order[start : start + 16]] for start in range(0, len(texts), 16))
        return torch.cat([self.caption_net(bert()(batch)) for batch in batches]).double().numpy()[order.argsort()]

    def save(self, path: Path) -> None:
        weights = {name: weight.half() for name, weight in self.state_dict().items()}
        write_tensors(path, weights, FORMAT, attributes=self.choices)


def read_judges(path: Path) -> Judges:
    weights, notes = read_tensors(path, FORMAT)
    try:
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers as they were
            judges = Judges(notes["attributes"])
        judges.load_state_dict(weights)
    except (KeyError, RuntimeError) as error:
        raise InputError(f"{path} does not hold judges") from error
    judges.checksum = notes["checksum"]
    return judges.eval().requires_grad_(False)
