"""Marching cubes: from values at voxel centres to the triangles that part the positive ones from the rest.

A *cell* is the cube between eight neighbouring voxel centres. Only cells with corners of both signs hold triangles,
and furniture is mostly air, so just the boxes around those cells are marched through, and the parts are then welded.
"""

from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np

# The values' sizes are kept in this range. Each vertex then stays clear of the voxel centres, where it
# would coincide with other vertices, by enough for float32 to tell them apart at any resolution.
SMALLEST, LARGEST = 0.002, 16.0
SPARE_CELLS = 16_000  # marching through this many empty cells costs about as much as one more box does


def march(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The closed, outward-wound surface around `values > 0`. All beyond the array counts as outside.

    Args:
        values: (x, y, z) logits.

    Returns:
        Vertices (n, 3) in voxel indices, and faces (m, 3).
    """
    crossed = crossed_cells(values > 0)
    vertices, faces, count = [np.empty((0, 3))], [np.empty((0, 3), np.int64)], 0
    for first, shape in _boxes(crossed, np.full(3, -1)):  # the first cell starts at voxel -1
        box_vertices, box_faces = march_box(_corner_values(values, first, first + shape + 1))
        vertices.append(box_vertices + first)
        faces.append(box_faces.astype(np.int64) + count)
        count += len(box_vertices)
    return _weld(np.concatenate(vertices), np.concatenate(faces), max(values.shape))


def by_pymcubes(box: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    import mcubes

    return mcubes.marching_cubes(box, 0.0)


def by_scikit_image(box: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same triangles as PyMCubes makes: both use one table of cases, but with the axes and the sign reversed."""
    from skimage.measure import marching_cubes

    vertices, faces, _, _ = marching_cubes(-box.T, 0.0, method="lorensen", gradient_direction="ascent")
    return vertices[:, ::-1], faces


march_box = by_pymcubes if find_spec("mcubes") else by_scikit_image  # pyproject.toml installs one or the other


def crossed_cells(inside: np.ndarray) -> np.ndarray:
    """Which cells have corners both inside and outside, border cells too: (x, y, z) to (x + 1, y + 1, z + 1)."""
    counts = np.pad(inside, 1).view(np.uint8)
    counts = counts[1:] + counts[:-1]
    counts = counts[:, 1:] + counts[:, :-1]
    counts = counts[:, :, 1:] + counts[:, :, :-1]
    counts &= 7  # eight corners inside becomes the same as none
    return counts > 0


def _boxes(cells: np.ndarray, first: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Cover the marked cells with boxes that hold few others: shrink to fit, and halve while that leaves much air."""
    plan = np.logical_or.reduce(cells)
    used = [np.flatnonzero(line) for line in (cells.any((1, 2)), plan.any(1), plan.any(0))]
    if len(used[0]) == 0:
        return
    cells = cells[tuple(slice(line[0], line[-1] + 1) for line in used)]
    first = first + np.array([line[0] for line in used])
    if cells.size <= SPARE_CELLS + 3 * np.count_nonzero(cells):
        yield first, np.array(cells.shape)
        return
    axis = int(np.argmax(cells.shape))
    middle = cells.shape[axis] // 2
    low, high = np.split(cells, [middle], axis)
    yield from _boxes(low, first)
    yield from _boxes(high, first + middle * (np.arange(3) == axis))


def _corner_values(values: np.ndarray, start: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """`values[start:stop]`, made safe to march through, and far outside where the range leaves the array."""
    low, high = np.maximum(start, 0), np.minimum(stop, values.shape)
    part = values[tuple(map(slice, low, high))]
    sizes = np.fmin(np.abs(part), LARGEST).clip(min=SMALLEST)
    box = np.full(stop - start, -LARGEST)
    box[tuple(map(slice, low - start, high - start))] = np.where(part > 0, sizes, -sizes)
    return box


def _weld(vertices: np.ndarray, faces: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Merge the vertices that two boxes both made. An edge holds one vertex at most, so its midpoint names it."""
    midpoints = (np.floor(vertices + 1e-6) + np.ceil(vertices - 1e-6)).astype(np.int64) + 1  # in half voxels
    names = np.ravel_multi_index(tuple(midpoints.T), (2 * size + 1,) * 3)
    _, kept, renumbered = np.unique(names, return_index=True, return_inverse=True)
    return vertices.take(kept, axis=0), renumbered[faces]
