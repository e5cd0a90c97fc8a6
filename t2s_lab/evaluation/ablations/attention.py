"""Scoring how well the words that speak of a part pick it out, on real shapes and their test captions."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL.Image import Image
from scipy.stats import mannwhitneyu

from t2s_lab.data.furniture.design import PARTS
from t2s_lab.evaluation.ablations.generation import SHOWN, SIZE
from t2s_lab.evaluation.ablations.rows import Row
from t2s_lab.evaluation.held_out import furniture_tests
from t2s_lab.evaluation.scoring import Benchmark
from t2s_lab.geometry.grid import DATA_RESOLUTION, centers
from t2s_lab.geometry.heat import heat_colors
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.geometry.surface import grid_surface
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.inference.encoding import encode_voxels
from t2s_lab.model import Model
from t2s_lab.shape import Shape

SCORED_PARTS = ("legs", "seat", "back", "arms", "top", "shelf")
POINTS = 2000


def auc(weights: np.ndarray, on_part: np.ndarray) -> float:
    """The chance that a point on the part has more weight than a point off it. Guessing scores a half."""
    return float(mannwhitneyu(weights[on_part], weights[~on_part]).statistic / on_part.sum() / (~on_part).sum())


def mentions(model: Model, benchmark: Benchmark) -> Iterator[tuple[Voxels, Shape, str, list[int]]]:
    """Each part that a caption speaks of, with the real shape, its reconstruction and the places of those tokens."""
    for record, (_, voxels) in zip(benchmark.records, furniture_tests(len(benchmark))):
        text, _, word_parts = record.captions[0]
        shape = Shape(model, encode_voxels(model.networks.autoencoder, [voxels])[0], text, 0, "regression")
        words = model.networks.bert.tokenize([text])[0].word_ids
        for part in SCORED_PARTS:
            bit = 1 << PARTS.index(part)
            if tokens := [place for place, word in enumerate(words) if word is not None and word_parts[word] & bit]:
                yield voxels, shape, part, tokens


def scores(model: Model, row: Row, benchmark: Benchmark, seed: int) -> dict[str, float]:
    """Averaged over each part's mentions and then over the parts, at points of the true surface."""
    by_part, rng = defaultdict(list), np.random.default_rng(seed)
    for voxels, shape, part, tokens in mentions(model, benchmark):
        drawn = rng.choice(np.flatnonzero(voxels.alpha[voxels.alpha > 0] < 255), POINTS)
        on_part = voxels.parts[drawn] == PARTS.index(part) + 1
        if on_part.any() and not on_part.all():
            points = centers(np.argwhere(voxels.alpha)[drawn], DATA_RESOLUTION)
            by_part[part].append(auc(shape.decoded.attention(points, tokens), on_part))
    return {"auc": float(np.mean([np.mean(areas) for areas in by_part.values()]))}


def sheet(model: Model, row: Row, benchmark: Benchmark) -> Image:
    """The first few mentions, on the real shapes. Each map is stretched to the full range of colours."""
    surfaces, parts = [], []
    for voxels, shape, part, tokens in islice(mentions(model, benchmark), SHOWN):
        surface = grid_surface(voxels.grid())
        weights = shape.decoded.attention(surface.vertices, tokens)
        surfaces.append(surface._replace(colors=heat_colors((weights - weights.min()) / (np.ptp(weights) + 1e-9))))
        parts.append(part)
    return contact_sheet(surfaces, parts, SHOWN, SIZE)
