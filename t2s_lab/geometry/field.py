"""A field's values on a grid, from few queries: the cost follows the shape's surface, not the cube's volume.

A coarse grid is queried in full. Each finer grid is first guessed by interpolation, and then queried only

1. where the guess is too near zero to trust, which finds parts thinner than the coarse grid's spacing;
2. at the corners of the cells that the surface crosses, which is all that marching cubes reads;
3. around each voxel whose sign was guessed wrongly, and so on, which follows a missed part to its end.

The first step assumes that logits fall off with distance about as `SOFTNESS` says. The others assume nothing.
"""

from collections.abc import Callable, Iterator

import numpy as np

from t2s_lab.geometry.grid import DATA_RESOLUTION, SOFTNESS, centers, check_resolution
from t2s_lab.geometry.marching import crossed_cells

Field = Callable[[np.ndarray], np.ndarray]  # (n, 3) float32 points to (n,) logits, positive inside
Lookup = Callable[[np.ndarray, int], np.ndarray]  # the same, for (n,) flat indices into a grid of a given resolution
Paint = Callable[[np.ndarray], np.ndarray]  # (n, 3) float32 points to (n, 3) uint8 sRGB

COARSEST = 32
DENSE_UP_TO = 40  # this close to the coarsest grid, refining it would save nothing
POINTS_AT_ONCE = 1 << 20
SLAB = 1 << 16  # this many voxels stay in the CPU's cache
NEIGHBORS = np.indices((3, 3, 3)).reshape(3, 1, 27) - 1


def sample_field(field: Field, resolution: int, dense: bool = False) -> np.ndarray:
    """(R, R, R) float32 logits at the voxel centres: exact beside the surface, and of the right sign elsewhere.

    Args:
        dense: query every voxel, for a field that gives no warning of a surface nearby.
    """
    return sample_voxels(lambda voxels, side: field(_points(voxels, side)), resolution, dense)


def sample_voxels(lookup: Lookup, resolution: int, dense: bool = False) -> np.ndarray:
    """`sample_field`, for a field that answers faster when it is told which voxels the points are."""
    resolution = check_resolution(resolution)
    if dense or resolution <= DENSE_UP_TO:
        values = np.empty((resolution,) * 3, np.float32)
        for voxels in _batches(np.ones(values.shape, bool)):
            values.ravel()[voxels] = lookup(voxels, resolution)
        return values

    coarse = max(COARSEST, (resolution + 1) // 2)
    values = _upsample(sample_voxels(lookup, coarse), resolution)
    asked = _corners(crossed_cells(values > 0))
    doubt = _doubt(coarse)
    for marks, guesses in zip(asked, values):
        marks |= np.abs(guesses) < doubt

    wrong = np.concatenate([np.empty(0, int), *(_correct(values, lookup, batch) for batch in _batches(asked))])
    while len(voxels := _unasked_neighbors(wrong, asked)):
        asked.put(voxels, True)
        wrong = _correct(values, lookup, voxels)
    return values


def field_grid(field: Field, paint: Paint, resolution: int, dense: bool = False) -> np.ndarray:
    """The uint8 RGBA grid of just the voxels whose centres are inside. Loose pieces are kept."""
    return painted_grid(sample_field(field, resolution, dense) > 0, paint)


def painted_grid(inside: np.ndarray, paint: Paint) -> np.ndarray:
    """The same, from a mask (R, R, R) of those voxels."""
    grid = np.zeros((*inside.shape, 4), np.uint8)
    rgba = grid.reshape(-1, 4)
    for voxels in _batches(inside):
        rgba[voxels, :3] = paint(_points(voxels, len(inside)))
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
    weights = (places - below).astype(np.float32)[:, None, None]

    def stretch(block: np.ndarray, part: slice = slice(None)) -> np.ndarray:
        """Along the first axis, which is the one that numpy gathers quickly."""
        low, high = block.take(below[part], axis=0), block.take(below[part] + 1, axis=0)
        return low + weights[part] * (high - low)

    fine, layers = np.empty((resolution,) * 3, np.float32), max(1, SLAB // resolution**2)
    for start in range(0, resolution, layers):
        xyz = stretch(values, slice(start, start + layers))
        zxy = stretch(xyz.transpose(2, 0, 1))
        fine[start : start + layers] = stretch(zxy.transpose(2, 1, 0)).swapaxes(0, 1)
    return fine


def _corners(cells: np.ndarray) -> np.ndarray:
    """Which voxels are a corner of a marked cell: (R + 1, R + 1, R + 1) to (R, R, R)."""
    marks = cells[1:] | cells[:-1]
    marks = marks[:, 1:] | marks[:, :-1]
    return marks[:, :, 1:] | marks[:, :, :-1]


def _correct(values: np.ndarray, lookup: Lookup, voxels: np.ndarray) -> np.ndarray:
    """Replace the guesses at these voxels with the truth, and return the voxels whose sign that changed."""
    truth = lookup(voxels, len(values))
    wrong = voxels[(truth > 0) != (values.take(voxels) > 0)]
    values.ravel()[voxels] = truth
    return wrong


def _unasked_neighbors(voxels: np.ndarray, asked: np.ndarray) -> np.ndarray:
    around = np.array(np.unravel_index(voxels, asked.shape))[:, :, None] + NEIGHBORS  # (3, n, 27)
    neighbors = np.ravel_multi_index(tuple(around), asked.shape, mode="clip")
    return np.unique(neighbors[~asked.take(neighbors)])


def _batches(marks: np.ndarray) -> Iterator[np.ndarray]:
    """The marked voxels' flat indices, a bounded number at a time and never none."""
    for start in range(0, marks.size, POINTS_AT_ONCE):
        voxels = start + np.flatnonzero(marks.ravel()[start : start + POINTS_AT_ONCE])
        if len(voxels):
            yield voxels


def _points(voxels: np.ndarray, resolution: int) -> np.ndarray:
    flat = voxels.astype(np.int32)
    rows = flat // resolution
    layers = rows // resolution
    return centers(np.stack([layers, rows - layers * resolution, flat - rows * resolution], 1), resolution)
