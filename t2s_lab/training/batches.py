"""What a step trains on. A batch depends on the seed and the step alone, so a resumed run sees the same ones."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.data.points import PointBatch, point_batch
from t2s_lab.training.captions import CaptionBatch, Captions
from t2s_lab.training.settings import AutoEncoderSettings

Draw = Callable[[np.random.Generator], Any]  # must be picklable: Windows and macOS send it to their workers


@dataclass
class Steps:
    """A torch data set whose items are whole batches, one for each step."""

    draw: Draw
    seed: int
    stage: str
    process: int

    def __getitem__(self, step: int) -> tuple[int, Any]:
        """A seed for the step's own random numbers, and its batch."""
        rng = np.random.default_rng([self.seed, zlib.crc32(self.stage.encode()), self.process, step])
        return int(rng.integers(2**62)), self.draw(rng)


@dataclass
class DrawRows:
    """Row numbers, for a stage that keeps all of its data on the device."""

    rows: int
    batch_size: int
    chances: np.ndarray | None = None  # of each row, if they are not all alike

    def __call__(self, rng: np.random.Generator) -> np.ndarray:
        return rng.choice(self.rows, self.batch_size, p=self.chances)


def rows_of_one_length(captions: Captions, size: int, rng: np.random.Generator) -> np.ndarray:
    """Random captions of about one length, which need little padding."""
    count = len(captions)
    rows = abs(rng.integers(count) + rng.integers(-(count // 20) - 8, count // 20 + 9, size))
    return abs(count - 1 - abs(count - 1 - rows)) % count  # reflected at both ends


class ShapeBatch(NamedTuple):
    indices: np.ndarray | Tensor  # in the data set
    shapes: PointBatch
    captions: CaptionBatch | tuple[()]


@dataclass
class DrawShapes:
    """Training shapes with their points and, if there are captions, one for each."""

    dataset: Dataset
    indices: list[int]
    settings: AutoEncoderSettings
    rgb: bool
    captions: Captions | None = None

    def __call__(self, rng: np.random.Generator) -> ShapeBatch:
        captions: CaptionBatch | tuple[()]
        if self.captions:
            rows = rows_of_one_length(self.captions, self.settings.batch_size, rng)
            indices, captions = self.captions.shapes[rows], self.captions.batch(rows)
        else:
            indices, captions = rng.choice(self.indices, self.settings.batch_size), ()
        voxels = [self.dataset.voxels(index) for index in indices]
        return ShapeBatch(
            indices, point_batch(voxels, self.settings.points, self.settings.color_points, self.rgb, rng), captions
        )
