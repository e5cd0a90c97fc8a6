"""A field's values on a grid, from few queries: the cost follows the shape's surface, not the cube's volume.

A coarse grid is queried in full. Each finer grid is first guessed by interpolation, and then queried only

1. where the guess is too near zero to trust, which finds parts thinner than the coarse grid's spacing;
2. at the corners of the cells that the surface crosses, which is all that marching cubes reads;
3. around each voxel whose sign was guessed wrongly, and so on, which follows a missed part to its end.

The first step assumes that logits fall off with distance about as `SOFTNESS` says. The others assume nothing.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from t2s_lab.geometry.grid import DATA_RESOLUTION, SOFTNESS, centers, check_resolution
from t2s_lab.geometry.marching import crossed_cells

Field = Callable[[np.ndarray], np.ndarray]  # (n, 3) float32 points to (n,) logits, positive inside
Paint = Callable[[np.ndarray], np.ndarray]  # (n, 3) float32 points to (n, 3) uint8 sRGB

COARSEST = 32
DENSE_UP_TO = 40  # this close to the coarsest grid, refining it would save nothing
POINTS_AT_ONCE = 1 << 20
NEIGHBORS = np.indices((3, 3, 3)).reshape(3, 1, 27) - 1


def sample_field(field: Field, resolution: int, dense: bool = False) -> np.ndarray:
    """(R, R, R) float32 logits at the voxel centres: exact beside the surface, and of the right sign elsewhere.

    Args:
        dense: query every voxel, for a field that gives no warning of a surface nearby.
    """
    resolution = check_resolution(resolution)
    if dense or resolution <= DENSE_UP_TO:
        values = np.empty((resolution,) * 3, np.float32)
        for voxels, points in _batches(np.ones(values.shape, bool)):
            values.put(voxels, field(points))
        return values

    coarse = max(COARSEST, (resolution + 1) // 2)
    values = _upsample(sample_field(field, coarse), resolution)
    asked = _corners(crossed_cells(values > 0))
    doubt = _doubt(coarse)
    for marks, guesses in zip(asked, values):
        marks |= np.abs(guesses) < doubt

    wrong = np.concatenate([np.empty(0, int), *(_correct(values, field, *batch) for batch in _batches(asked))])
    while len(voxels := _unasked_neighbors(wrong, asked)):
        asked.put(voxels, True)
        wrong = _correct(values, field, voxels, _points(voxels, resolution))
    return values


def field_grid(field: Field, paint: Paint, resolution: int, dense: bool = False) -> np.ndarray:
    """The uint8 RGBA grid of just the voxels whose centres are inside. Loose pieces are kept."""
    inside = sample_field(field, resolution, dense) > 0
    grid = np.zeros((*inside.shape, 4), np.uint8)
    rgba = grid.reshape(-1, 4)
    for voxels, points in _batches(inside):
        rgba[voxels, :3] = paint(points)
        rgba[voxels, 3] = 255
    return grid


def _doubt(coarse: int) -> float:
    """How far a logit that was interpolated from a grid of this resolution may be wrong.

    On the coarsest grid, a part can hide half a cell's diagonal from every sample; a quarter is added for safety.
    A network that learned from `DATA_RESOLUTION` grids is nearly smooth on finer ones, so the error then shrinks
    faster than the spacing does.
    """
    half_diagonal = 3**0.5 / 2 * DATA_RESOLUTION / COARSEST  # in the data's voxels
    return 1.25 * half_diagonal / SOFTNESS * (COARSEST / coarse) ** 1.5


def _upsample(values: np.ndarray, resolution: int) -> np.ndarray:
    """Trilinear interpolation, one axis at a time."""
    size = len(values)
    places = ((np.arange(resolution, dtype=np.float32) + 0.5) * size / resolution - 0.5).clip(0, size - 1)
    below = np.minimum(places.astype(int), size - 2)
    weights = (places - below).astype(np.float32)

    def stretch(rows: np.ndarray) -> np.ndarray:
        return rows[below] * (1 - weights[:, None]) + rows[below + 1] * weights[:, None]

    @lru_cache(2)
    def enlarged(index: int) -> np.ndarray:
        return stretch(np.ascontiguousarray(stretch(values[index].T).T))

    fine = np.empty((resolution,) * 3, np.float32)
    for layer, index, weight in zip(fine, below, weights):  # a layer at a time stays in the CPU's cache
        np.add(enlarged(index) * (1 - weight), enlarged(index + 1) * weight, out=layer)
    return fine


def _corners(cells: np.ndarray) -> np.ndarray:
    """Which voxels are a corner of a marked cell: (R + 1, R + 1, R + 1) to (R, R, R)."""
    marks = cells[1:] | cells[:-1]
    marks = marks[:, 1:] | marks[:, :-1]
    return marks[:, :, 1:] | marks[:, :, :-1]


def _correct(values: np.ndarray, field: Field, voxels: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Replace the guesses at these voxels with the truth, and return the voxels whose sign that changed."""
    truth = field(points)
    wrong = voxels[(truth > 0) != (values.take(voxels) > 0)]
    values.put(voxels, truth)
    return wrong


def _unasked_neighbors(voxels: np.ndarray, asked: np.ndarray) -> np.ndarray:
    around = np.array(np.unravel_index(voxels, asked.shape))[:, :, None] + NEIGHBORS  # (3, n, 27)
    neighbors = np.ravel_multi_index(tuple(around), asked.shape, mode="clip")
    return np.unique(neighbors[~asked.take(neighbors)])


def _batches(marks: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The marked voxels' flat indices (n,) and centres (n, 3), a bounded number at a time and never none."""
    for start in range(0, marks.size, POINTS_AT_ONCE):
        voxels = start + np.flatnonzero(marks.ravel()[start : start + POINTS_AT_ONCE])
        if len(voxels):
            yield voxels, _points(voxels, len(marks))


def _points(voxels: np.ndarray, resolution: int) -> np.ndarray:
    flat = voxels.astype(np.int32)
    rows = flat // resolution
    layers = rows // resolution
    return centers(np.stack([layers, rows - layers * resolution, flat - rows * resolution], 1), resolution)
