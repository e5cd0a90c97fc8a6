"""From a painted mesh to a solid, coloured grid.

1. Cast rays along a lattice of half-voxel cells (`rays`).
2. Fill the cells that the surface touches and those inside it (`solid`).
3. Halve the resolution, keeping what is thin (`resample`).
4. Give each voxel the colour of the nearest surface that can be seen from outside.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from trimesh.triangles import area

from t2s_lab.errors import InputError
from t2s_lab.geometry.grid import FILL
from t2s_lab.geometry.painted import Painted
from t2s_lab.geometry.rays import Crossings, cast_rays
from t2s_lab.geometry.resample import resample
from t2s_lab.geometry.solid import add_wires, fill_inside, touched_cells

MAX_MESH_RESOLUTION = 256
MAX_SAMPLES = 20_000_000  # roughly, the ray hits and the points on edges; furniture at 64³ needs under a million
FAINT = 0.02  # the weight of undersides and of clear texels, so that they colour only what nothing else does


class Samples(NamedTuple):
    """Places on the surface that colour is taken from."""

    points: np.ndarray  # (n, 3) on the lattice
    faces: np.ndarray  # (n,) their triangles
    weights: np.ndarray  # (n,)
    inward: np.ndarray  # (n, 3) a step along the ray that found them


def voxelize(parts: Sequence[Painted], resolution: int) -> np.ndarray:
    """A grid of the mesh, centred and scaled into the frame. Alpha is 0 or 255."""
    if resolution > MAX_MESH_RESOLUTION:
        raise InputError(f"a mesh can be voxelised at a resolution of up to {MAX_MESH_RESOLUTION}, not {resolution}")
    triangles, shape = _onto_lattice(np.concatenate([part.triangles for part in parts]), 2 * resolution)
    if area(triangles).sum() + np.abs(triangles - np.roll(triangles, 1, axis=1)).max(axis=2).sum() > MAX_SAMPLES:
        raise InputError(f"the mesh has too much surface to voxelise (over {MAX_SAMPLES:,} samples): simplify it")

    crossings = [cast_rays(triangles, axis) for axis in range(3)]
    shell = touched_cells(crossings, shape)
    wire_points, wire_faces = add_wires(shell, triangles)
    solid = fill_inside(shell, crossings)
    filled = resample(solid, 0.5, resolution, inset=0.5)

    wire_weights = FAINT * np.where(_inside_out(parts)[wire_faces], FAINT**2, 1)
    wires = Samples(wire_points, wire_faces, wire_weights, np.zeros(wire_points.shape, int))
    points, faces, weights, inward = map(np.concatenate, zip(wires, *_visible_hits(crossings, solid)))
    colors = _colors_at(parts, triangles, points, faces)
    voxels = ((points - np.array(shape) / 2 + resolution) / 2).astype(int)
    voxels += inward * ~filled[*voxels.T, None]  # a ray that finds no voxel at the surface goes on to the next
    return _paint(filled, voxels.clip(0, resolution - 1), colors[:, :3], weights * np.maximum(colors[:, 3], FAINT))


def _onto_lattice(triangles: np.ndarray, cells_across: int) -> tuple[np.ndarray, tuple[int, ...]]:
    """Scale and move the triangles to the middle of a lattice with a margin of air, and give its shape."""
    if not np.isfinite(triangles).all():
        raise InputError("the mesh has a vertex that is not a finite number")
    corners = triangles[area(triangles) > 0].reshape(-1, 3)
    if not len(corners):
        raise InputError("the mesh has no triangle with any area")
    low, high = corners.min(axis=0), corners.max(axis=0)
    scale = (FILL * cells_across - 0.01) / (high - low).max()  # a hair less, to stay inside the outermost cells
    half = np.ceil((high - low) * scale / 2) + 3
    placed = (triangles.clip(low, high) - (low + high) / 2) * scale + half
    snapped = (np.round(placed * 1024) + 0.5) / 1024  # so the unit changes nothing, and no vertex lies between cells
    return snapped, tuple(2 * half.astype(int))


def _inside_out(parts: Sequence[Painted]) -> np.ndarray:
    """For each triangle, whether its part has a negative volume, as the lining of a wire with doubled faces has."""
    volumes = [np.linalg.det(part.triangles - part.triangles[:1, :1]).sum() for part in parts]
    return np.repeat(np.less(volumes, 0), [len(part.triangles) for part in parts])


def _visible_hits(crossings: list[Crossings], solid: np.ndarray) -> Iterator[Samples]:
    """The hits that a ray makes on coming out of the air, from either end.

    So a cloth hides the table top under it, however close they lie.
    """
    in_air = ~ndimage.minimum_filter(solid, size=2)  # the lattice points that touch an empty cell
    for hits in crossings:
        for side in -1, 1:
            uncovered = np.floor(hits.neighbors(hits.depths, side, np.inf)) != np.floor(hits.depths)
            visible = uncovered & in_air[*hits.lattice_points(side).T]
            weights = np.full(visible.sum(), FAINT if (hits.axis, side) == (1, -1) else 1.0)
            inward = np.tile(-side * np.eye(3, dtype=int)[hits.axis], (visible.sum(), 1))
            yield Samples(hits.points[visible], hits.faces[visible], weights, inward)


def _colors_at(parts: Sequence[Painted], triangles: np.ndarray, points: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """The (n, 4) colours at points on `triangles`, which are those of all the parts, end to end."""
    colors = np.empty((len(points), 4))
    order = np.argsort(faces)
    starts = np.cumsum([0, *(len(part.triangles) for part in parts)])
    for part, start, stop, own in zip(
        parts, starts, starts[1:], np.split(order, faces[order].searchsorted(starts[1:]))
    ):
        colors[own] = part._replace(triangles=triangles[start:stop]).colors_at(points[own], faces[own] - start)
    return colors


def _paint(filled: np.ndarray, voxels: np.ndarray, colors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Average each sample into the filled voxel nearest to its own, then spread the colours inwards."""
    targets, owners = np.unique(_nearest(filled, voxels), return_inverse=True)
    sums = np.column_stack([np.bincount(owners, weights * channel) for channel in colors.T])
    means = sums / np.bincount(owners, weights)[:, None]
    painted = np.zeros_like(filled)
    painted.flat[targets] = True
    grid = np.zeros((*filled.shape, 4), np.uint8)
    grid[filled, :3] = np.rint(255 * means)[targets.searchsorted(_nearest(painted, np.argwhere(filled)))]
    grid[filled, 3] = 255
    return grid


def _nearest(mask: np.ndarray, voxels: np.ndarray) -> np.ndarray:
    """The flat index of the True voxel that is nearest to each of (n, 3) voxels."""
    indices = ndimage.distance_transform_edt(~mask, return_distances=False, return_indices=True)
    return np.ravel_multi_index(tuple(indices[:, *voxels.T]), mask.shape)
