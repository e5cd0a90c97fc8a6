"""What the judges see of a grid: a pooled copy, and points on its surface."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from t2s_lab.errors import InputError
from t2s_lab.geometry.grid import DATA_RESOLUTION, filled

POINTS = 512
GRID_SHAPES = [(side, side, side, 4) for side in (16, 32, DATA_RESOLUTION)]


class Skin(NamedTuple):
    """Alpha is cut at a half and hidden colours are dropped, so neither can tell real shapes from generated ones."""

    filled: np.ndarray  # (64, 64, 64) bool
    places: np.ndarray  # (n, 3): the indices of the filled voxels that have an empty neighbour
    colors: np.ndarray  # (n, 3) uint8


class Views(NamedTuple):
    """All uint8, so that thousands fit in memory."""

    occupancy: Tensor  # (shapes, 32, 32, 32): how many of a cell's 8 voxels are filled
    colors: Tensor  # (shapes, 16, 16, 16, 3): the mean colour of the surface in a cell, or mid-grey
    points: Tensor  # (shapes, POINTS, 6): x, y, z and RGB

    def rows(self, rows: np.ndarray | slice) -> "Views":
        return Views(*(tensor[rows] for tensor in self))

    def scaled(self) -> "Views":
        """As the networks take them: occupancy from 0 to 1, and the rest from −1 to 1."""
        return Views(self.occupancy / 8, (self.colors - 128.0) / 128, (self.points - 128.0) / 128)


def full_size(grid: np.ndarray) -> np.ndarray:
    """A grid at 64³. A coarser one has its voxels repeated."""
    if not isinstance(grid, np.ndarray) or grid.dtype != np.uint8 or grid.shape not in GRID_SHAPES:
        found = f"{grid.dtype} {grid.shape}" if isinstance(grid, np.ndarray) else type(grid).__name__
        raise InputError(f"expected a uint8 grid (R, R, R, 4) with R 16, 32 or 64, as voxels() gives, not {found}")
    times = DATA_RESOLUTION // len(grid)
    return grid if times == 1 else grid.repeat(times, 0).repeat(times, 1).repeat(times, 2)


def checked(grids: Iterable[np.ndarray], count: int) -> Iterator[np.ndarray]:
    """The grids at 64³, of which there must be `count`."""
    given = 0
    for given, grid in enumerate(grids, 1):
        if given > count:
            break
        yield full_size(grid)
    if given != count:
        raise InputError(f"expected a grid for each of {count} captions, not {given if given < count else 'more'}")


def skin_of(grid: np.ndarray) -> Skin:
    solid = filled(grid)
    hidden = np.zeros_like(solid)
    inner = np.s_[1:-1]
    hidden[inner, inner, inner] = (
        (solid[:-2, inner, inner] & solid[2:, inner, inner])
        & (solid[inner, :-2, inner] & solid[inner, 2:, inner])
        & (solid[inner, inner, :-2] & solid[inner, inner, 2:])
    )
    voxels = np.flatnonzero(solid & ~hidden)
    return Skin(solid, np.stack(np.unravel_index(voxels, solid.shape), 1), grid.reshape(-1, 4).take(voxels, 0)[:, :3])


def view_of(skin: Skin) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One shape's row of each of the `Views`."""
    occupancy = skin.filled.view(np.uint8)
    occupancy = occupancy[::2] + occupancy[1::2]
    occupancy = occupancy[:, ::2] + occupancy[:, 1::2]
    occupancy = occupancy[:, :, ::2] + occupancy[:, :, 1::2]

    cells = np.ravel_multi_index(tuple(skin.places.T // 4), (16, 16, 16))
    counts = np.bincount(cells, minlength=16**3)[:, None]
    sums = np.stack([np.bincount(cells, channel, 16**3) for channel in skin.colors.T], 1)
    colors = np.where(counts, sums / counts.clip(1), 128).astype(np.uint8).reshape(16, 16, 16, 3)

    points = np.full((POINTS, 6), 128, np.uint8)  # an empty shape is one grey dot
    if len(cells):
        drawn = np.random.default_rng(0).integers(len(cells), size=POINTS)
        points[:, :3], points[:, 3:] = 4 * skin.places[drawn] + 2, skin.colors[drawn]
    return occupancy, colors, points


def views_of(skins: Iterable[Skin], count: int) -> Views:
    """Of `count` shapes, holding one at a time."""
    sizes = (32, 32, 32), (16, 16, 16, 3), (POINTS, 6)
    arrays = [np.empty((count, *size), np.uint8) for size in sizes]
    for row, skin in zip(range(count), skins, strict=True):
        for array, view in zip(arrays, view_of(skin)):
            array[row] = view
    return Views(*map(torch.from_numpy, arrays))
