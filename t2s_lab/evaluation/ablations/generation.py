"""Scoring a row that generates: the benchmark's metrics, and two that are measured on the grids with no judge."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL.Image import Image

from t2s_lab.data.dataset import Caption, Record
from t2s_lab.evaluation.ablations.bootstrap import Summary
from t2s_lab.evaluation.ablations.rows import Row
from t2s_lab.evaluation.claims.faithfulness import solid
from t2s_lab.evaluation.claims.parsing import COLORS, Claim, read_claims
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.evaluation.metrics.attributes import Verdicts, pooled_scores
from t2s_lab.evaluation.report import METRICS
from t2s_lab.evaluation.scoring import Benchmark, mean_score
from t2s_lab.geometry.grid import DATA_RESOLUTION
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.geometry.surface import grid_surface
from t2s_lab.model import Model
from t2s_lab.shape import Shape

SHOWN, SIZE = 6, 128  # pictures in a sheet, and the width of each
PART_COLOR = "part colour"


def part_colors(caption: Caption) -> list[Claim]:
    """The colours that a caption gives to the parts that can be found by measurement."""
    return [
        Claim(PART_COLOR, each.value, each.part, least=0.5)
        for each in caption.attributes
        if each.name == "color" and each.part in ("legs", "seat", "top") and each.value in COLORS
    ]


def most_colorful(record: Record) -> Caption:
    """The first of a shape's captions that colours the most parts, so that part colour has enough cases."""
    return max(record.captions, key=lambda caption: len(part_colors(caption)))


def true_claims(caption: Caption, real: Solid) -> list[Claim]:
    """A claim that the real shape fails is beyond the measurements, and would only add noise."""
    of_shape = (claim for claim in read_claims(caption.text) if claim.group not in ("colour", "wood", PART_COLOR))
    return list(filter(real.bears_out, [*part_colors(caption), *of_shape]))


class GenerationTest:
    """The first `count` test shapes, each with one caption. A shape's number is the seed that it is generated with."""

    def __init__(self, count: int) -> None:
        self.benchmark = benchmark = Benchmark(limit=count, choose_caption=most_colorful)
        self.claims = list(map(true_claims, benchmark.captions, map(Solid, benchmark.grids())))

    def shape(self, model: Model, row: Row, index: int) -> Shape:
        return model.generate(self.benchmark.texts[index], index, prior=row.prior, wlst=row.wlst, force=True)

    def summary(self, model: Model | None, row: Row) -> Summary:
        verdicts: list[Verdicts] = []

        def grids() -> Iterator[np.ndarray]:
            for index, claims in enumerate(self.claims):
                grid = self.shape(model, row, index).voxels() if model else self.benchmark.grid(index)
                made = solid(grid)
                verdicts.append(
                    {(each.group, each.part or each.value): bool(made and made.bears_out(each)) for each in claims}
                )
                yield grid

        measurements = self.benchmark.measure(grids())

        def summary(rows: np.ndarray) -> dict[str, Any]:
            scores, groups = self.benchmark.summarize(measurements, rows), pooled_scores(verdicts[at] for at in rows)
            geometric = {"part_color": groups.pop(PART_COLOR, None), "shape_claims": mean_score(groups)}
            return {metric: scores[metric] for metric in METRICS} | geometric

        return summary

    def sheet(self, model: Model | None, row: Row) -> Image:
        """The first shapes that were scored, with nothing picked."""
        texts = self.benchmark.texts[:SHOWN]
        surfaces = (
            self.shape(model, row, index).surface(DATA_RESOLUTION)
            if model
            else grid_surface(self.benchmark.grid(index))
            for index in range(len(texts))
        )
        return contact_sheet(surfaces, texts, SHOWN, SIZE)
