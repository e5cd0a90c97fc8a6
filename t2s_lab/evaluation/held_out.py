"""The real shapes, with their captions, that a model is scored against: by default, the built-in furniture's."""

import warnings
from collections.abc import Iterator

from t2s_lab.data.dataset import Dataset, Record
from t2s_lab.data.furniture import corpus
from t2s_lab.errors import InputError
from t2s_lab.geometry.voxels import Voxels

TEST_SHAPES = range(9, 50_000, 10)  # of the built-in furniture


def furniture_tests(limit: int) -> Iterator[tuple[Record, Voxels]]:
    """The first test shapes of the built-in furniture, built on the spot without the rest of it."""
    return map(corpus.shape_at, TEST_SHAPES[:limit])


def dataset_tests(dataset: Dataset, limit: int) -> Iterator[tuple[Record, Voxels]]:
    """A data set's first test shapes. Metrics of a set need two, so a tiny one borrows its validation shapes."""
    tests = dataset.split("test")
    indices = tests if len(tests) >= 2 else tests + dataset.split("validation")
    if len(indices) < 2:
        raise InputError(
            f"evaluating needs at least 2 shapes outside the training split, and {dataset.folder} has {len(indices)}: "
            "prepare more shapes, or choose the splits with --splits"
        )
    if indices != tests:
        warnings.warn("there are under 2 test shapes, so the validation split is scored too", stacklevel=2)
    return ((dataset.records[index], dataset.voxels(index)) for index in indices[:limit])


def held_out_shapes(dataset: Dataset | None, limit: int) -> tuple[str, Iterator[tuple[Record, Voxels]]]:
    """The name of the data, and its test shapes."""
    return (
        (corpus.CORPORA["seats-and-tables"].name, furniture_tests(limit))
        if dataset is None
        else (dataset.name, dataset_tests(dataset, limit))
    )
