"""Measurements of shapes and models.

from t2s_lab.evaluation import evaluate

evaluate(lambda text, seed: model.generate(text, seed, force=True).voxels(), limit=64)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from t2s_lab.evaluation.scoring import Benchmark, evaluate

__all__ = ["Benchmark", "evaluate"]


def __getattr__(name: str) -> Any:
    """The judges need torch, which takes seconds to import, and the plain metrics do not."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("t2s_lab.evaluation.scoring"), name)
