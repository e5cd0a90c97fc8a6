"""Scoring a row that edits. Every method starts from the same shapes, and is told which kind of edit it is."""

from collections.abc import Iterator
from functools import cached_property
from itertools import cycle, islice

import numpy as np
from PIL.Image import Image
from scipy.spatial import KDTree

from t2s_lab.evaluation.ablations.bootstrap import Summary
from t2s_lab.evaluation.ablations.generation import SHOWN, SIZE
from t2s_lab.evaluation.ablations.pairs import edit_pairs
from t2s_lab.evaluation.ablations.rows import Row
from t2s_lab.evaluation.judges.panel import Judges, Opinions
from t2s_lab.evaluation.judges.views import Skin, skin_of, views_of
from t2s_lab.evaluation.metrics.retrieval import retrieval_chances
from t2s_lab.evaluation.scoring import known_means, point_scores
from t2s_lab.geometry.grid import DATA_RESOLUTION
from t2s_lab.geometry.overlap import iou
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.model import Model
from t2s_lab.shape import Shape


def color_change(before: Skin, after: Skin) -> float:
    """The mean distance in RGB from points of the new surface to the nearest of the old. Black to white is 1."""
    if not (len(before.places) and len(after.places)):
        return 1.0
    sample = np.s_[:: len(after.places) // 1000 + 1]
    _, nearest = KDTree(before.places, balanced_tree=False).query(after.places[sample])
    distances = np.linalg.norm(after.colors[sample] - before.colors[nearest].astype(float), axis=1)
    return float(distances.mean()) / 255 / 3**0.5


class EditTest:
    """`count` cases for one model. They go round the pairs, and a case's number is the seed of its original."""

    def __init__(self, model: Model, prior: str | None, judges: Judges, count: int) -> None:
        self.model, self.prior, self.judges = model, prior, judges
        self.pairs = list(islice(cycle(edit_pairs()), count))

    def shape(self, case: int, method: str | None = None) -> Shape:
        """The original, or what a method makes of it."""
        original, edited, change = self.pairs[case]
        shape = self.model.generate(original, case, prior=self.prior, force=True)
        if method is None:
            return shape
        return self.model.edit(shape, edited, change=change, method=method, seed=case, as_published=True)

    def skins(self, method: str | None) -> Iterator[Skin]:
        return (skin_of(self.shape(case, method).voxels()) for case in range(len(self.pairs)))

    @cached_property
    def originals(self) -> tuple[list[Skin], Opinions]:
        skins = list(self.skins(None))
        return skins, self.judges.look(views_of(skins, len(skins)))

    def summary(self, row: Row) -> Summary:
        """The paper's columns, which an edit that does nothing wins, and three that tell what changed."""
        (skins, before), judges, count = self.originals, self.judges, len(self.pairs)
        overlaps, changes = np.full((2, count), np.nan)

        def measured() -> Iterator[Skin]:
            for case, (old, new) in enumerate(zip(skins, self.skins(row.method) if row.method else skins)):
                if self.pairs[case].change == "color":
                    overlaps[case] = iou(old.filled, new.filled)
                else:
                    changes[case] = color_change(old, new)
                yield new

        after, distinct = judges.look(views_of(measured(), count)), edit_pairs()[:count]
        own = np.arange(count) % len(distinct)  # a caption's repeats would tie with it, so each is a key only once
        old_texts = judges.read([pair.original for pair in distinct])
        new_texts = judges.read([pair.edited for pair in distinct])
        each = {
            "r_precision_1": retrieval_chances(after.embeddings, old_texts, own),
            "r_precision_2": retrieval_chances(after.embeddings, before.embeddings, np.arange(count)),
            "followed": (after.embeddings * (new_texts - old_texts)[own]).sum(1) > 0,
            "geometry_kept": overlaps,
            "color_change": changes,
        }
        return lambda rows: point_scores(judges, after, rows) | known_means(each, rows)

    def sheet(self, row: Row) -> Image:
        """The first few cases, each original followed by its edit."""
        shapes = [self.shape(case, method) for case in range(SHOWN // 2) for method in (None, row.method)]
        surfaces = (shape.surface(DATA_RESOLUTION) for shape in shapes)
        return contact_sheet(surfaces, [shape.caption for shape in shapes], SHOWN, SIZE)
