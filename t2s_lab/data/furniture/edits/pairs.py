"""The edit pairs of a corpus, as a data set offers them to training."""

from collections.abc import Callable, Iterator, Sequence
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


@dataclass
class DesignEdits:
    """Each shape is rebuilt from its design with one thing changed."""

    dataset: Dataset
    design_at: Callable[[int], Design]

    def variant(self, index: int) -> Voxels:
        return build(self.reshape(index, self.design_at(index))[0], self.dataset.parts)

    def draw(self, shapes: Sequence[int], recolorings: int) -> Iterator[Edit]:
        rng = Chance("pairs")
        for index in shapes:
            design, areas = self.design_at(index), self.dataset.part_areas(index)
            variant, shown = self.reshape(index, design)
            yield Edit(index, *caption_change(rng, design, variant, shown), to_variant=True)
            yield Edit(index, *caption_change(rng, variant, design, shown), from_variant=True)
            for _ in range(recolorings):
                repainted, added, withdrawn = recolored(rng, design, areas)
                repainting = Repainting(np.array([*areas.values()]), self.colors(design), self.colors(repainted))
                yield Edit(index, added, withdrawn, repainting=repainting)
            if rng.happens(0.15):
                yield Edit(index, *idle_change(rng, design))

    def reshape(self, index: int, design: Design) -> tuple[Design, list[tuple[str, ...]]]:
        return reshaped(Chance(f"variant {index}"), design)

    def colors(self, design: Design) -> np.ndarray:
        """A part that the design's family lacks has no area, so any colour will do for it."""
        return np.array([design.finishes.get(part, design.finishes["frame"]).rgb for part in self.dataset.parts]) / 255
