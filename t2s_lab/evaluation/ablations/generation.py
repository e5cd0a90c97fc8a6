"""Scoring a row that generates, on the test captions."""

from copy import copy

from PIL.Image import Image

from t2s_lab.evaluation.ablations.rows import Row
from t2s_lab.evaluation.report import METRICS
from t2s_lab.evaluation.scoring import Benchmark
from t2s_lab.geometry.grid import DATA_RESOLUTION
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.geometry.surface import grid_surface
from t2s_lab.model import Model

SHOWN, SIZE = 6, 128  # pictures in a sheet, and the width of each


def with_caption(benchmark: Benchmark, number: int) -> Benchmark:
    """The same test shapes, each with another of its captions, so that even a row with no noise has a spread."""
    other = copy(benchmark)
    other.records = [
        record._replace(captions=[*record.captions[number:], *record.captions[:number]]) for record in benchmark.records
    ]
    other.texts = [record.captions[0].text for record in other.records]
    other.text_embeddings = benchmark.judges.read(other.texts)
    return other


def scores(model: Model | None, row: Row, benchmark: Benchmark, seed: int) -> dict[str, float]:
    if model is None:
        found = benchmark.score(benchmark.grids())
    else:
        found = benchmark.evaluate(lambda text, seed: model.generate(text, seed, prior=row.prior).voxels(), seed)
    return {metric: found[metric] for metric in METRICS}


def sheet(model: Model | None, row: Row, benchmark: Benchmark) -> Image:
    """The first shapes that were scored, with nothing picked."""
    texts = benchmark.texts[:SHOWN]
    surfaces = (
        model.generate(text, index, prior=row.prior).surface(DATA_RESOLUTION)
        if model
        else grid_surface(benchmark.grid(index))
        for index, text in enumerate(texts)
    )
    return contact_sheet(surfaces, texts, SHOWN, SIZE)
