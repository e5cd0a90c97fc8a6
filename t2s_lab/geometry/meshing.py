"""From a field to a watertight mesh."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from t2s_lab.geometry.field import Field, sample_field
from t2s_lab.geometry.grid import centers
from t2s_lab.geometry.marching import march

SPECK = 0.005  # of the whole volume


def field_mesh(field: Field, resolution: int, dense: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Vertices (n, 3) float32 and outward-wound faces (m, 3) of the field's zero level. Both may be empty."""
    return logits_mesh(sample_field(field, resolution, dense))


def logits_mesh(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same, from the field's values (R, R, R) at the voxel centres."""
    vertices, faces = march(values)
    return drop_specks(centers(vertices, len(values)), faces)


def drop_specks(vertices: np.ndarray, faces: np.ndarray, only_cavities: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Remove the pieces and cavities of a closed mesh that are under `SPECK` of its volume. The largest stays."""
    # A graph of the vertices and then the faces, with each face linked to its corners, needs no sorting.
    starts = np.concatenate([np.zeros(len(vertices), int), np.arange(0, faces.size + 1, 3)])
    links = csr_array((np.ones(faces.size), faces.ravel(), starts), (len(vertices) + len(faces),) * 2)
    count, labels = connected_components(links, directed=False)
    piece = labels[: len(vertices)]
    if count <= 1:
        return vertices, faces

    # Each face and the origin make a tetrahedron. Their signed volumes add up to a piece's, or minus a cavity's.
    a, b, c = (vertices.take(corner, axis=0) for corner in faces.T)
    volumes = np.bincount(piece[faces[:, 0]], np.einsum("ij,ij->i", a, np.cross(b - a, c - a)) / 6)
    large = np.abs(volumes) >= min(SPECK * volumes.sum(), volumes.max())
    kept = (large | (only_cavities & (volumes > 0)))[piece]
    return vertices[kept], (kept.cumsum() - 1)[faces[kept[faces[:, 0]]]]
