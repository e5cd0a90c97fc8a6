"""Which cells of a lattice a mesh fills, even when the mesh has holes, loose sheets or flipped faces.

Cell (i, j, k) is the unit cube whose lowest corner is the lattice point (i, j, k).
"""

import itertools

import numpy as np
from scipy import ndimage

from t2s_lab.geometry.ranges import expand
from t2s_lab.geometry.rays import COINCIDENT, Crossings

NARROW = 1 / 6  # of the longest side: an open tube this narrow is a leg, a wider one may be a tablecloth


def touched_cells(crossings: list[Crossings], shape: tuple[int, ...]) -> np.ndarray:
    """The cells with an edge that the surface cuts: four around each hit."""
    cells = np.zeros(shape, bool)
    for hits in crossings:
        corners = hits.lattice_points(-1)
        for offset in itertools.product((0, 1), repeat=2):
            cells[*(corners - np.insert(offset, hits.axis, 0)).T] = True
    return cells


def add_wires(cells: np.ndarray, triangles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fill the cells along the triangles' edges, for parts so thin that the rays pass them by.

    Returns:
        The (n, 3) points on edges that were in no cell yet, and the (n,) triangles that they belong to.
    """
    touched = cells.copy()
    found_points, found_faces = [], []
    for corner in range(3):
        start, edge = triangles[:, corner - 1], triangles[:, corner] - triangles[:, corner - 1]
        counts = np.abs(edge).max(axis=1).astype(int) + 1
        faces, steps = expand(np.zeros_like(counts), counts)
        stride = (edge / counts[:, None])[faces]
        points = start[faces] + steps[:, None] * stride
        here, there = points.astype(int), (points + stride).astype(int)
        missed = ~touched[*here.T]
        found_points.append(points[missed])
        found_faces.append(faces[missed])
        for axis in range(3):  # one axis at a time, so that each cell shares a face with the last
            cells[*here.T] = True
            here[:, axis] = there[:, axis]
    return np.concatenate(found_points), np.concatenate(found_faces)


def fill_inside(shell: np.ndarray, crossings: list[Crossings]) -> np.ndarray:
    """Add to a shell of cells what it encloses, or nearly encloses.

    Each point looks along the six directions, and is inside if five of them say so: a box with no bottom is solid.
    """
    votes = np.zeros(shell.shape, np.int8)
    for hits in crossings:
        votes += _inside_votes(_without_twins(hits), shell.shape)
    inside = ndimage.maximum_filter(votes >= 5, size=2, origin=-1)  # the cells with such a point at any corner
    regions, _ = ndimage.label(~(shell | inside))
    return regions != regions[0, 0, 0]  # all that the air around the shape cannot reach


def _without_twins(hits: Crossings) -> Crossings:
    """On a ray that meets every wall twice, keep one hit of each pair.

    Twins face both ways, so they do not say which side is out. The ray is taken to enter and leave in turn.
    """
    first = hits.rays.searchsorted(hits.rays)
    place = np.arange(len(first)) - first
    alone = (place % 2 == 0) & (np.abs(hits.neighbors(hits.depths, 1, np.inf) - hits.depths) > COINCIDENT)
    doubled = np.bincount(first, alone)[first] == 0
    signs, kept = np.where(doubled, place % 4 - 1, hits.signs), ~doubled | (place % 2 == 0)
    return Crossings(hits.axis, hits.points[kept], hits.faces[kept], signs[kept], hits.rays[kept])


def _inside_votes(hits: Crossings, shape: tuple[int, ...]) -> np.ndarray:
    """For each lattice point, how many of the two directions along the rays find it inside.

    A direction does when it meets a wall, and the signs of the hits beyond that wall cancel. Each closed part is
    hit an even number of times, so the space under a table's top gets no votes, however its faces are turned.
    Two such walls close together earn a third vote, which fills a leg that is open at both ends.
    """
    total = np.cumsum(hits.signs)
    first, last = hits.rays.searchsorted(hits.rays), hits.rays.searchsorted(hits.rays, "right") - 1
    wall_ahead = total == total[last]
    wall_behind = total - hits.signs == (total - hits.signs)[first]

    narrow = hits.depths - hits.neighbors(hits.depths, -1, -np.inf) < NARROW * max(shape)
    before = wall_ahead.astype(int) + hits.neighbors(wall_behind, -1, 0)  # the votes just before each hit
    before += narrow & (before == 2)
    after = np.roll(before, -1)
    after[last] = wall_behind[last]

    changes = np.zeros(shape, np.int8)  # the votes are the running sum of these along each ray
    entries = hits.lattice_points(-1)[first]
    entries[:, hits.axis] = 0
    changes[*entries.T] = before[first]
    np.add.at(changes, tuple(hits.lattice_points(1).T), (after - before).astype(np.int8))
    return np.cumsum(changes, axis=hits.axis, dtype=np.int8)
