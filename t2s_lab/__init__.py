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
    from t2s_lab.model import Model
    from t2s_lab.shape import Shape, gallery
    from t2s_lab.training.train import train
    from t2s_lab.widgets.studio.app import studio
    from t2s_lab.zoo.loading import load

# Asked in its usual way whether there is a GPU, torch starts CUDA, and `notebook_launcher` can then no longer fork.
os.environ.setdefault("PYTORCH_NVML_BASED_CUDA_CHECK", "1")

register_formatters()

# Each is imported when it is first used, as torch takes seconds.
HOMES = {
    "Model": "model",
    "Shape": "shape",
    "gallery": "shape",
    "load": "zoo.loading",
    "read_voxels": "data.formats.readers",
    "studio": "widgets.studio.app",
    "train": "widgets.training",
}

__all__ = [
    "InputError",
    "LabError",
    "Model",
    "Shape",
    "TrainingError",
    "UnfamiliarTextWarning",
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
