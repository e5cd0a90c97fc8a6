"""A z-buffer in numpy: which triangle is nearest at each pixel, and what it holds there."""

import numpy as np

FACES_AT_ONCE = 1 << 16
PIXELS_AT_ONCE = 1 << 19


def rasterize(points: np.ndarray, faces: np.ndarray, values: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Draw the triangles that face the viewer, blending `values` across each.

    Args:
        points: (n, 3). x runs right and y down, from 0 to 1 across the picture; then depth, the nearest smallest.
        faces: (m, 3), drawn if they look anticlockwise.
        values: (n, c), such as colours.

    Returns:
        The picture (size, size, c), which is zero where nothing was drawn, and the mask (size, size) of what was.
    """
    x, y = np.ascontiguousarray(points[:, :2].T * size - 0.5, dtype=np.float32)  # pixel centres are whole numbers
    depth = points[:, 2].astype(np.float32)
    nearest = np.full(size * size, np.inf, np.float32)
    picture = np.zeros((size * size, values.shape[1]), np.float32)

    for start in range(0, len(faces), FACES_AT_ONCE):
        for batch in _batches(x, y, faces[start : start + FACES_AT_ONCE].T, size):
            pixels, corners, weights = _fragments(x, y, batch, size)
            depths = (depth[corners] * weights).sum(0)
            np.minimum.at(nearest, pixels, depths)
            won = np.flatnonzero(depths == nearest[pixels])
            picture[pixels[won]] = sum(values.take(c[won], axis=0) * w[won, None] for c, w in zip(corners, weights))
    return picture.reshape(size, size, -1), np.isfinite(nearest).reshape(size, size)


def _span(coordinates: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The first pixel that each triangle may cover along one axis, and how many."""
    first = np.ceil(coordinates.min(0)).clip(0, size).astype(np.int32)
    last = np.floor(coordinates.max(0)).clip(-1, size - 1).astype(np.int32)
    return first, last - first + 1


def _batches(x: np.ndarray, y: np.ndarray, corners: np.ndarray, size: int) -> list[np.ndarray]:
    """Drop the triangles (3, m) that face away or fall between pixels, and split the rest to bound the memory."""
    corners = np.ascontiguousarray(corners)
    xs, ys = x[corners], y[corners]
    facing = (xs[1] - xs[0]) * (ys[2] - ys[0]) < (xs[2] - xs[0]) * (ys[1] - ys[0])
    areas = _span(xs, size)[1] * _span(ys, size)[1]
    kept = np.flatnonzero(facing & (areas > 0))
    cuts = np.flatnonzero(np.diff(areas[kept].cumsum() // PIXELS_AT_ONCE)) + 1
    return np.split(corners.take(kept, axis=1), cuts, axis=1)


def _fragments(x: np.ndarray, y: np.ndarray, corners: np.ndarray, size: int) -> tuple[np.ndarray, ...]:
    """Every pixel (k,) inside a triangle, with that triangle's corners (3, k) and their barycentric weights (3, k)."""
    xs, ys = x[corners], y[corners]
    (left, width), (top, height) = _span(xs, size), _span(ys, size)
    counts = width * height
    place = np.arange(counts.sum(), dtype=np.int32) - (counts.cumsum(dtype=np.int32) - counts).repeat(counts)
    row, column = np.divmod(place, width.repeat(counts))
    row, column = row + top.repeat(counts), column + left.repeat(counts)

    # A corner's weight is the area between the pixel and the opposite edge. Two triangles that share an edge
    # compute the same two products for it, so rounding cannot open a crack between them.
    ax, bx, cx = xs.repeat(counts, axis=1) - column.astype(np.float32)
    ay, by, cy = ys.repeat(counts, axis=1) - row.astype(np.float32)
    areas = np.stack([by * cx - bx * cy, cy * ax - cx * ay, ay * bx - ax * by])
    totals = areas.sum(0)
    inside = np.flatnonzero((areas.min(0) >= 0) & (totals > 0))
    owners = np.arange(len(counts)).repeat(counts)[inside]
    return (
        row[inside] * size + column[inside],
        corners.take(owners, axis=1),
        areas.take(inside, axis=1) / totals[inside],
    )
