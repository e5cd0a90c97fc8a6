"""Where the lines of a whole-number lattice pass through a mesh."""

from typing import NamedTuple

import numpy as np

from t2s_lab.geometry.ranges import expand

COINCIDENT = 0.01  # hits this close, in cells, are on one wall


class Crossings(NamedTuple):
    """The hits of all the rays along one axis, sorted by ray and then by depth.

    ShapeNet stores each face twice, back to back. Of such twins, the one that faces an end of the ray is listed nearer
    to that end.
    """

    axis: int
    points: np.ndarray  # (n, 3): whole numbers, but for the depth in column `axis`
    faces: np.ndarray  # (n,) the triangle that is hit
    signs: np.ndarray  # (n,) 1 where the ray leaves by the triangle's front, -1 where it enters there
    rays: np.ndarray  # (n,) the same number for hits of the same ray

    @property
    def depths(self) -> np.ndarray:
        return self.points[:, self.axis]

    def neighbors(self, values: np.ndarray, step: int, missing: float) -> np.ndarray:
        """For each hit, the value of the previous (`step` -1) or next (1) hit on its ray, if there is one."""
        rays = np.pad(self.rays, 1, constant_values=-1)
        return np.where(rays[1 + step : len(rays) - 1 + step] == self.rays, np.roll(values, -step), missing)

    def lattice_points(self, side: int) -> np.ndarray:
        """The (n, 3) lattice points just before (`side` -1) or just after (1) each hit."""
        points = self.points.astype(int)
        points[:, self.axis] += side > 0
        return points


def cast_rays(triangles: np.ndarray, axis: int) -> Crossings:
    """Rasterise (n, 3, 3) triangles of positive coordinates, seen along `axis`, one scan line at a time.

    Every range includes its start and not its end, so a ray through a shared edge hits just one of its triangles.
    """
    u, v = (axis + 1) % 3, (axis + 2) % 3
    order = np.argsort(triangles[..., u], axis=1)
    corners = np.take_along_axis(triangles, order[..., None], axis=1)

    faces, lines = expand(np.ceil(corners[:, 0, u]), np.ceil(corners[:, 2, u]))
    low, middle, high = corners[faces, 0], corners[faces, 1], corners[faces, 2]
    early = (lines < middle[:, u])[:, None]
    one = _point_at(low, high, u, lines)
    other = _point_at(np.where(early, low, middle), np.where(early, middle, high), u, lines)

    spans, columns = expand(*np.ceil(np.sort([one[:, v], other[:, v]], axis=0)))
    points, faces = _point_at(one[spans], other[spans], v, columns), faces[spans]
    rays = lines[spans] * (columns.max(initial=0) + 1) + columns
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    signs = np.where(normals[faces, axis] > 0, 1, -1)
    order = np.lexsort((points[:, axis] + signs * COINCIDENT / 2, rays))
    return Crossings(axis, points[order], faces[order], signs[order], rays[order])


def _point_at(start: np.ndarray, end: np.ndarray, axis: int, values: np.ndarray) -> np.ndarray:
    """The point of each segment whose coordinate on `axis` has the given value."""
    points = start + (end - start) * ((values - start[:, axis]) / (end[:, axis] - start[:, axis]))[:, None]
    points[:, axis] = values
    return points
