"""Polygons, strips and fans, cut into triangles that face the same way as they do."""

import mapbox_earcut
import numpy as np

from t2s_lab.data.formats.reading import check_triangles
from t2s_lab.errors import InputError


def check_indices(indices: np.ndarray, count: int) -> None:
    if indices.size and not 0 <= indices.min() <= indices.max() < count:
        raise InputError("a face uses a vertex that the file does not have")


def fan(count: int) -> np.ndarray:
    """The (count - 2, 3) triangles that share the first of `count` corners."""
    return np.arange(count - 2)[:, None] * [0, 1, 1] + [0, 1, 2]


def strip(count: int) -> np.ndarray:
    """The (count - 2, 3) triangles of each three corners in a row. Every other one is turned over."""
    first = np.arange(count - 2)[:, None]
    return first + np.where(first % 2, [0, 2, 1], [0, 1, 2])


def triangulate(points: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Cut polygons as fans, or by ear clipping where a fan would fold over a gap.

    Args:
        points: (n, 3), the corners of all the polygons, end to end.
        sizes: how many corners each polygon has.

    Returns:
        (triangles, 3) indices into `points`.
    """
    check_triangles((sizes - 2).clip(0).sum())
    starts = np.cumsum(sizes) - sizes
    triangles = [np.empty((0, 3), int)]
    for size in np.unique(sizes[sizes >= 3]):
        corners = starts[sizes == size, None] + np.arange(size)  # (m, size)
        spokes = points[corners] - points[corners[:, :1]]
        blades = np.cross(spokes[:, 1:-1], spokes[:, 2:])  # the normals of the fan's triangles
        normals = blades.sum(axis=1)
        folded = (np.einsum("mtk,mk->mt", blades, normals) < 0).any(axis=1)
        triangles.append(corners[~folded][:, fan(size)].reshape(-1, 3))
        for outline, spoke, normal in zip(corners[folded], spokes[folded], normals[folded]):
            axis = np.abs(normal).argmax()
            plane = [(axis + 1) % 3, (axis + 2) % 3][:: 1 if normal[axis] > 0 else -1]
            ears = mapbox_earcut.triangulate_float64(spoke.take(plane, axis=1), np.array([size], np.uint32))
            triangles.append(outline[ears.reshape(-1, 3)])
    return np.concatenate(triangles)
