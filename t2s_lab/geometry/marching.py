"""Marching cubes: from values at voxel centres to the triangles that part the positive ones from the rest."""

import mcubes
import numpy as np

MARGIN = 0.01  # values are kept this far from zero, or vertices would coincide at a voxel's centre
LIMIT = 16.0  # and no farther than this, for the same reason


def march(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The closed, outward-wound surface around `values > 0`. All beyond the array counts as outside.

    Args:
        values: (x, y, z) logits.

    Returns:
        Vertices (n, 3) in voxel indices, and faces (m, 3).
    """
    sizes = np.abs(values).clip(MARGIN, LIMIT)
    padded = np.pad(np.where(values > 0, sizes, -sizes), 1, constant_values=-LIMIT)
    vertices, faces = mcubes.marching_cubes(padded, 0.0)
    return vertices.reshape(-1, 3) - 1, faces.reshape(-1, 3).astype(np.int64)
