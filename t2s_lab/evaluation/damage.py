"""Shapes that are bad on purpose. A metric that cannot tell them from real ones does not measure quality."""

import numpy as np

from t2s_lab.geometry.grid import filled


def box_around(grid: np.ndarray, side: int, rng: np.random.Generator) -> tuple[slice, ...]:
    """A cube about a random filled voxel."""
    middle = np.unravel_index(rng.choice(np.flatnonzero(filled(grid))), grid.shape[:3])
    return tuple(slice(max(at - side // 2, 0), at + side // 2) for at in middle)


def damaged(grid: np.ndarray, seed: int, blows: int = 3) -> np.ndarray:
    """Each blow bites a cube out of the shape, and sticks a smaller one of any colour on somewhere else."""
    rng, result = np.random.default_rng(seed), grid.copy()
    for _ in range(blows):
        result[box_around(grid, 3 * len(grid) // 8, rng)] = 0
        result[box_around(grid, 3 * len(grid) // 16, rng)] = *rng.integers(256, size=3), 255
    return result


def noise(grid: np.ndarray, seed: int) -> np.ndarray:
    """About as many voxels as the shape has, anywhere and of any colour."""
    rng = np.random.default_rng(seed)
    result = rng.integers(256, size=grid.shape, dtype=np.uint8)
    result[..., 3] = 255 * (rng.random(grid.shape[:3]) < filled(grid).mean())
    return result
