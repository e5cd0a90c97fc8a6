"""Turn a sentence into a coloured 3D chair or table, and edit the shape by editing the sentence.

model = t2s_lab.load()
shape = model.generate("a red office chair with arms")
shape.save("chair.glb")
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from t2s_lab.errors import InputError, LabError, TrainingError, UnfamiliarTextWarning
from t2s_lab.widgets.formatters import register_formatters

if TYPE_CHECKING:
    from t2s_lab.data.formats.readers import read_voxels
    from t2s_lab.evaluation.scoring import Benchmark
    from t2s_lab.implicit.priors.base import Prior
    from t2s_lab.layers.latent import Latent
    from t2s_lab.model import Model
    from t2s_lab.shape import Shape, gallery
    from t2s_lab.training.extend import add_loss, add_prior, add_stage
    from t2s_lab.training.stage import Stage
    from t2s_lab.training.torch_data import LatentDataset, ShapeDataset
    from t2s_lab.training.train import train
    from t2s_lab.widgets.studio.app import studio
    from t2s_lab.zoo.loading import load

# Asked in its usual way whether there is a GPU, torch starts CUDA, and `notebook_launcher` can then no longer fork.
os.environ.setdefault("PYTORCH_NVML_BASED_CUDA_CHECK", "1")

register_formatters()

# Each is imported when it is first used, as torch takes seconds.
HOMES = {
    "Benchmark": "evaluation.scoring",
    "Latent": "layers.latent",
    "LatentDataset": "training.torch_data",
    "Model": "model",
    "Prior": "implicit.priors.base",
    "Shape": "shape",
    "ShapeDataset": "training.torch_data",
    "Stage": "training.stage",
    "add_loss": "training.extend",
    "add_prior": "training.extend",
    "add_stage": "training.extend",
    "gallery": "shape",
    "load": "zoo.loading",
    "read_voxels": "data.formats.readers",
    "studio": "widgets.studio.app",
    "train": "widgets.training",
}

__all__ = [
    "Benchmark",
    "InputError",
    "LabError",
    "Latent",
    "LatentDataset",
    "Model",
    "Prior",
    "Shape",
    "ShapeDataset",
    "Stage",
    "TrainingError",
    "UnfamiliarTextWarning",
    "add_loss",
    "add_prior",
    "add_stage",
    "gallery",
    "load",
    "read_voxels",
    "studio",
    "train",
]


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 't2s_lab' has no attribute {name!r}")
    return getattr(import_module(f"t2s_lab.{HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
