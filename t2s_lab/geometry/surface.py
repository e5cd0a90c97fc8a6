"""A coloured triangle mesh as three plain arrays: what the renderer, the viewer and the exporters take."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import ndimage

from t2s_lab.geometry.grid import centers
from t2s_lab.geometry.marching import march

if TYPE_CHECKING:
    from trimesh import Trimesh


class Surface(NamedTuple):
    vertices: np.ndarray  # (n, 3) float32
    faces: np.ndarray  # (m, 3) int, anticlockwise when seen from outside
    colors: np.ndarray  # (n, 3) uint8 sRGB

    def trimesh(self) -> "Trimesh":
        """A copy as a `trimesh.Trimesh`, with the vertices in the same order."""
        from trimesh import Trimesh  # slow to import, and most uses never need it

        return Trimesh(self.vertices.copy(), self.faces.copy(), vertex_colors=self.colors.copy(), process=False)

    def __repr__(self) -> str:
        return f"Surface({len(self.vertices):,} vertices)"

    def area_vectors(self) -> np.ndarray:
        """(m, 3): for each face, a vector that points outward and is as long as the face's area."""
        a, b, c = (self.vertices.take(corner, axis=0) for corner in self.faces.T)
        return np.cross(b - a, c - a) / 2

    def normals(self) -> np.ndarray:
        """(n, 3) unit vectors: at each vertex, the mean direction of its faces, weighted by their areas."""
        areas = self.area_vectors()
        sums = np.stack([np.bincount(self.faces.ravel(), axis.repeat(3), len(self.vertices)) for axis in areas.T], 1)
        sums[~sums.any(1), 1] = 1  # a vertex with no area around it has no direction: point it up
        return (sums / np.linalg.norm(sums, axis=1, keepdims=True)).astype(np.float32)


def grid_surface(grid: np.ndarray) -> Surface:
    """The smooth surface of an RGBA grid. Each vertex takes the colour of the nearest voxel that has any alpha."""
    alpha = grid[..., 3]
    vertices, faces = march(_logits(alpha))

    # A vertex lies between two voxel centres, and one of the two is filled.
    near = np.rint(vertices)
    far = near + np.sign(vertices - near)
    near_rgba, far_rgba = (grid[tuple(end.astype(int).clip(0, len(grid) - 1).T)] for end in (near, far))
    colors = np.where(near_rgba[:, 3:] > 0, near_rgba, far_rgba)[:, :3]
    return Surface(centers(vertices, len(grid)), faces, colors)


def _logits(alpha: np.ndarray) -> np.ndarray:
    """Values that are positive at just the filled voxels, and that change evenly across the surface."""
    if ((alpha > 0) & (alpha < 255)).any():
        occupancy = (alpha.astype(np.float32) + 0.5) / 256
        return np.log(occupancy / (1 - occupancy))

    # All-or-nothing voxels would give stairs. Blur them, but let no voxel change sides, so that thin parts survive.
    signs = np.where(alpha > 0, np.float32(1), np.float32(-1))
    blurred = ndimage.gaussian_filter(signs, 0.8, mode="constant", cval=-1)
    return np.where(alpha > 0, blurred.clip(min=0.25), blurred.clip(max=-0.1))
