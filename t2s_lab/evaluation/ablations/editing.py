"""Scoring a row that edits. Every method starts from the same shapes, and is told which kind of edit it is."""

from functools import lru_cache

import numpy as np
from PIL.Image import Image

from t2s_lab.evaluation.ablations.generation import SHOWN, SIZE
from t2s_lab.evaluation.ablations.pairs import edit_pairs
from t2s_lab.evaluation.ablations.rows import Row
from t2s_lab.evaluation.claims.edits import kept
from t2s_lab.evaluation.scoring import Benchmark, opinions, score_edits
from t2s_lab.geometry.grid import DATA_RESOLUTION, filled
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.model import Model
from t2s_lab.shape import Shape


def originals(model: Model, prior: str | None, count: int, seed: int) -> list[Shape]:
    pairs = edit_pairs()[:count]
    return [model.generate(pair["original"], number, prior=prior) for number, pair in enumerate(pairs, seed * count)]


@lru_cache(3)  # one for each seed, which all the rows share
def originals_with_grids(model: Model, prior: str | None, count: int, seed: int) -> list[tuple[Shape, np.ndarray]]:
    return [(shape, shape.voxels()) for shape in originals(model, prior, count, seed)]


def edited(model: Model, shape: Shape, pair: dict[str, str], method: str | None) -> Shape:
    change = "color" if pair["keep"] == "geometry" else "shape"
    return model.edit(shape, pair["edited"], change=change, method=method, seed=shape.seed) if method else shape


def scores(model: Model, row: Row, benchmark: Benchmark, seed: int) -> dict[str, float]:
    """The paper's columns, and two that an edit which does nothing cannot both win.

    "followed" is the share of edited shapes that the judges put nearer the new caption than the old one.
    """
    judges, pairs = benchmark.judges, edit_pairs()[: len(benchmark)]
    shapes, before = zip(*originals_with_grids(model, row.prior, len(pairs), seed))
    after = (
        [edited(model, shape, pair, row.method).voxels() for shape, pair in zip(shapes, pairs)]
        if row.method
        else before
    )
    old_texts, new_texts = ([pair[side] for pair in pairs] for side in ("original", "edited"))
    seen = opinions(judges, after, len(pairs)).embeddings
    followed = (seen * (judges.read(new_texts) - judges.read(old_texts))).sum(1) > 0
    intact = [filled(a).any() and filled(b).any() and kept(pair, a, b) for pair, a, b in zip(pairs, before, after)]
    ours = {"followed": float(followed.mean()), "kept": float(sum(intact) / len(intact))}
    return score_edits(judges, old_texts, before, after) | ours


def sheet(model: Model, row: Row, benchmark: Benchmark) -> Image:
    """The first few pairs, each original followed by its edit."""
    pairs = zip(originals(model, row.prior, SHOWN // 2, 0), edit_pairs())
    shapes = [each for shape, pair in pairs for each in (shape, edited(model, shape, pair, row.method))]
    surfaces = (shape.surface(DATA_RESOLUTION) for shape in shapes)
    return contact_sheet(surfaces, [shape.caption for shape in shapes], SHOWN, SIZE)
