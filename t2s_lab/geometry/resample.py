"""Change a solid's resolution without losing its thin parts.

Sampling at the new voxels' centres misses any leg that passes between them, and keeping every voxel that the solid
touches fattens it all over. Font rasterisers meet the same problem in thin strokes, and their answer is dropout
control: sample at the centres, and give a run that covers none of them the one voxel at its middle.
"""

import numpy as np

from t2s_lab.geometry.ranges import expand

TIE_BREAK = 1 - 1e-6  # what lies just between two voxels goes to the inner one, so symmetric shapes stay symmetric


def resample(cells: np.ndarray, scale: float, resolution: int, inset: float = 0.0) -> np.ndarray:
    """Scale a block of cells and centre it in a cube. Cells that shared a face stay joined by faces.

    Args:
        cells: (a, b, c), zero where empty. Other values, such as packed colours, are carried over unmixed.
        scale: a cell's side, in new voxels.
        resolution: the cube's side, in new voxels.
        inset: how far the true surface lies inside the outermost cells, in cells.
    """
    for _ in range(3):
        cells = _resample_last_axis(np.moveaxis(cells, 0, -1), scale * TIE_BREAK, resolution, inset)
    return cells


def _resample_last_axis(cells: np.ndarray, scale: float, resolution: int, inset: float) -> np.ndarray:
    def place(position: np.ndarray) -> np.ndarray:
        return (position - cells.shape[2] / 2) * scale + resolution / 2

    def centers_within(start: np.ndarray, stop: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return np.rint(place(start + inset)).astype(int), np.rint(place(stop - inset)).astype(int)

    result = np.zeros((*cells.shape[:2], resolution), cells.dtype)
    solid = np.zeros((*cells.shape[:2], cells.shape[2] + 2), bool)
    solid[..., 1:-1] = cells

    # Dropout control keeps each run, and also each stretch where two neighbouring runs touch.
    for di, dj in (1, 0), (0, 1), (0, 0):
        i, j, start, stop = _runs(solid[di:, dj:] & solid[: solid.shape[0] - di, : solid.shape[1] - dj])
        first, last = centers_within(start, stop)
        i, j, middle = i[first == last], j[first == last], (start + stop)[first == last] / 2
        for row in (i, j), (i + di, j + dj):
            result[*row, place(middle).astype(int)] = cells[*row, middle.astype(int)]

    i, j, start, stop = _runs(solid)
    first, last = centers_within(start, stop)
    run, voxel = expand(first, last)
    source = ((voxel + 0.5 - resolution / 2) / scale + cells.shape[2] / 2).astype(int)
    source = np.where(voxel == first[run], start[run], source)  # the surface keeps the surface's values
    source = np.where(voxel == last[run] - 1, stop[run] - 1, source)
    result[i[run], j[run], voxel] = cells[i[run], j[run], source]
    return result


def _runs(padded: np.ndarray) -> tuple[np.ndarray, ...]:
    """The row (i, j), start and stop of each run of True along the last axis, which has a False added at each end."""
    changes = padded[..., 1:] != padded[..., :-1]
    i, j, k = np.unravel_index(np.flatnonzero(changes), changes.shape)
    return i[::2], j[::2], k[::2], k[1::2]
