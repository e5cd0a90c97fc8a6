"""The real shapes, with their captions, that a model is scored against: by default, the built-in furniture's."""

import warnings
from collections.abc import Iterator

from t2s_lab.config import ModelConfig
from t2s_lab.data.dataset import Dataset, Record
from t2s_lab.data.furniture.corpus import CORPORA, shape_at
from t2s_lab.errors import InputError
from t2s_lab.geometry.voxels import Voxels

TEST_SHAPES = range(9, 50_000, 10)  # of the built-in furniture


def corpus_of(config: ModelConfig) -> str:
    """The built-in corpus to score a model on: all kinds if it has learned them, and else seats and tables."""
    learned = all(f"kind={family.kind}" in config.attributes for family in CORPORA["all-kinds"].families)
    return "all-kinds" if learned else "seats-and-tables"


def furniture_tests(limit: int, corpus: str) -> Iterator[tuple[Record, Voxels]]:
    """The first test shapes of a built-in corpus, built on the spot without the rest of it."""
    return (shape_at(index, CORPORA[corpus].families) for index in TEST_SHAPES[:limit])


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


def held_out_shapes(dataset: Dataset | None, limit: int, corpus: str) -> tuple[str, Iterator[tuple[Record, Voxels]]]:
    """The name of the data, and its test shapes."""
    if corpus not in CORPORA:
        raise InputError(f"there is no corpus called {corpus!r}: choose from {', '.join(CORPORA)}")
    if dataset is None:
        return CORPORA[corpus].name, furniture_tests(limit, corpus)
    return dataset.name, dataset_tests(dataset, limit)
