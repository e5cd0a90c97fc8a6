"""The one frame that every shape lives in.

Space is the cube from -0.5 to 0.5. Y is up and the front faces +Z, as in glTF. A shape's bounding box is centred
and its longest side is `FILL`. A grid is uint8 (R, R, R, 4): axes x, y, z, then sRGB and alpha. A voxel is filled
where alpha is over 127; values in between place the surface more finely than one voxel.
"""

from numbers import Integral

import numpy as np

from t2s_lab.errors import InputError

FILL = 60 / 64
MIN_RESOLUTION, MAX_RESOLUTION = 16, 512
DATA_RESOLUTION = 64  # what data sets store and the encoder reads
SOFTNESS = 0.5  # in voxels: at a signed distance d from a smooth surface, occupancy is sigmoid(-d / SOFTNESS)


def check_resolution(resolution: int) -> int:
    if not isinstance(resolution, Integral) or not MIN_RESOLUTION <= resolution <= MAX_RESOLUTION:
        raise InputError(
            f"resolution must be a whole number from {MIN_RESOLUTION} to {MAX_RESOLUTION}, not {resolution!r}"
        )
    return int(resolution)


def centers(indices: np.ndarray, resolution: int) -> np.ndarray:
    """Where the voxels with these indices lie in space."""
    return (indices.astype(np.float32) + 0.5) / resolution - 0.5


def filled(grid: np.ndarray) -> np.ndarray:
    return grid[..., 3] > 127
