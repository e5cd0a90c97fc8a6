"""The edit pairs of a corpus, as a data set offers them to training."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from t2s_lab.data.dataset import Dataset
from t2s_lab.data.edit_pairs import Edit, Repainting
from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design
from t2s_lab.data.furniture.edits.recolor import recolored
from t2s_lab.data.furniture.edits.reshape import caption_change, idle_change, reshaped
from t2s_lab.geometry.voxels import Voxels

DENIABLE = ("outline",)


@dataclass
class DesignEdits:
    """Each shape is rebuilt from its design with one thing changed."""

    dataset: Dataset
    design_at: Callable[[int], Design]
    denials: float = 0  # the share of edits that only say what the shape should no longer be

    def variant(self, index: int) -> Voxels:
        return build(self.reshape(index, self.design_at(index))[0], self.dataset.parts)

    def draw(self, index: int, recolorings: int) -> Iterator[Edit]:
        rng, design, areas = Chance(f"pairs {index}"), self.design_at(index), self.dataset.part_areas(index)
        variant, shown = self.reshape(index, design)
        for before, after in (design, variant), (variant, design):
            added, withdrawn = caption_change(rng, before, after, shown)
            if len(shown) == 1 and rng.happens(self.denials):  # "a table that is not round" for "a round table"
                added = {each.denied() for each in withdrawn if each.name in DENIABLE} or added
            yield Edit(index, added, withdrawn, from_variant=before is not design, to_variant=after is not design)
        shares, colors = np.array([*areas.values()]), self.colors(design)
        for _ in range(recolorings):
            repainted, added, withdrawn = recolored(rng, design, areas, self.denials)
            yield Edit(index, added, withdrawn, repainting=Repainting(shares, colors, self.colors(repainted)))
        if rng.happens(0.15):
            yield Edit(index, *idle_change(rng, design))

    def reshape(self, index: int, design: Design) -> tuple[Design, list[tuple[str, ...]]]:
        return reshaped(Chance(f"variant {index}"), design)

    def colors(self, design: Design) -> np.ndarray:
        """A part that the design's family lacks has no area, so any colour will do for it."""
        return np.array([design.finishes.get(part, design.finishes["frame"]).rgb for part in self.dataset.parts]) / 255
