"""A small task for attention: paint one chair as each of many captions says."""

from itertools import permutations

import numpy as np
import torch
from scipy.spatial import KDTree
from torch import Tensor

from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.corpus import design_at
from t2s_lab.data.furniture.design import PARTS
from t2s_lab.geometry.grid import DATA_RESOLUTION, centers
from t2s_lab.geometry.surface import Surface, grid_surface

CHAIR = 158  # of the built-in furniture: a cushion, a slatted back and curved legs
PHRASES = {"seat": "a {} seat", "back": "a {} back", "legs": "{} legs"}
COLORS = {
    "red": (0.8, 0.15, 0.15),
    "orange": (0.95, 0.55, 0.1),
    "yellow": (0.95, 0.85, 0.2),
    "green": (0.2, 0.6, 0.25),
    "blue": (0.2, 0.35, 0.8),
    "purple": (0.55, 0.25, 0.7),
    "white": (0.95, 0.95, 0.95),
    "black": (0.1, 0.1, 0.1),
}


class PaintingTask:
    """Every way to give the three parts three different colours, once each, with the parts named in any order.

    Attributes:
        points: (n, 3), the chair's vertices.
        parts: (n,), each point's place in `part_names`. The frame under the seat goes with the legs.
        palettes: (captions, 3 parts, 3), the colours that each caption asks for, from 0 to 1.
        train, test: the captions' row numbers. No test palette is trained on.
    """

    def __init__(self, device: torch.device) -> None:
        voxels, rng = build(design_at(CHAIR)), np.random.default_rng(0)
        self.chair, self.part_names = grid_surface(voxels.grid()), list(PHRASES)
        nearest = KDTree(centers(np.argwhere(voxels.alpha), DATA_RESOLUTION)).query(self.chair.vertices)[1]
        groups = np.array([self.part_names.index(part if part in PHRASES else "legs") for part in PARTS])
        self.points = torch.tensor(self.chair.vertices, device=device)
        self.parts = torch.tensor(groups[voxels.parts[nearest] - 1], device=device)

        choices = rng.permutation(list(permutations(COLORS, 3)))
        phrases = [list(map(str.format, PHRASES.values(), names)) for names in choices]
        self.captions = ["a chair with {}, {} and {}".format(*rng.permutation(three)) for three in phrases]
        self.palettes = torch.tensor([[COLORS[name] for name in names] for names in choices], device=device)
        self.test, self.train = torch.arange(len(choices), device=device).tensor_split([len(choices) // 6])

    def painted(self, colors: Tensor) -> Surface:
        """The chair with these colours (n, 3) at its points."""
        return self.chair._replace(colors=(255 * colors.detach().clamp(0, 1)).round().byte().cpu().numpy())
