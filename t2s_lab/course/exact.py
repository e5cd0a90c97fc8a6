"""A piece of the built-in furniture as the formula that it was made from, which has no resolution."""

import numpy as np

from t2s_lab.data.furniture.design import Design
from t2s_lab.geometry.field import field_grid, sample_field
from t2s_lab.geometry.grid import DATA_RESOLUTION, FILL, SOFTNESS, centers
from t2s_lab.geometry.marching import march
from t2s_lab.geometry.surface import Surface


class ExactShape:
    """Its methods take points (n, 3) in the frame of every grid, the cube from -0.5 to 0.5."""

    def __init__(self, design: Design) -> None:
        self.solids = design.solids()
        self.palette = np.array([design.finishes[solid.part].rgb for solid in self.solids], np.uint8)
        corners = np.concatenate([solid.bounds() for solid in self.solids]).astype(np.float32)
        self.middle, self.side = (corners.min(0) + corners.max(0)) / 2, np.ptp(corners, axis=0).max() / FILL

    def distances(self, points: np.ndarray) -> np.ndarray:
        """(solids, n): the signed distance from each point to each solid."""
        x, y, z = np.ascontiguousarray((self.middle + self.side * points).T)
        return np.array([solid.distance(x, y, z) for solid in self.solids], np.float32) / self.side

    def distance(self, points: np.ndarray) -> np.ndarray:
        """Negative inside. A point is in a union if it is in any one solid, so the least distance decides."""
        return self.distances(points).min(0)

    def colors(self, points: np.ndarray) -> np.ndarray:
        return self.palette[self.distances(points).argmin(0)]

    def logits(self, points: np.ndarray, level: float = 0) -> np.ndarray:
        """Positive where the distance is below `level`. Their sigmoid is the alpha that a data set stores."""
        return (level - self.distance(points)) * (DATA_RESOLUTION / SOFTNESS)

    def grid(self, resolution: int, level: float = 0) -> np.ndarray:
        """The voxels whose centres are inside."""
        return field_grid(lambda points: self.logits(points, level), self.colors, resolution)

    def surface(self, resolution: int, level: float = 0) -> Surface:
        """What marching cubes finds, loose pieces and all."""
        indices, faces = march(sample_field(lambda points: self.logits(points, level), resolution))
        vertices = centers(indices, resolution)
        return Surface(vertices, faces, self.colors(vertices))
