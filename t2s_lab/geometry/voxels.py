"""The compact form of a coloured 64³ grid, which data sets and saved shapes store."""

import zlib
from typing import NamedTuple

import numpy as np

from t2s_lab.geometry.grid import DATA_RESOLUTION

CUBE = (DATA_RESOLUTION,) * 3


class Voxels(NamedTuple):
    """A grid without the colours of empty space, which is the form that is stored and trained on."""

    alpha: np.ndarray  # (64, 64, 64) uint8
    colors: np.ndarray  # (n, 3) uint8, for the n voxels with any alpha, in C order
    parts: np.ndarray  # (n,) uint8: 0 where unknown, else 1 + the index in the data set's parts

    @classmethod
    def from_grid(cls, grid: np.ndarray) -> "Voxels":
        colors = grid[grid[..., 3] > 0, :3]
        return cls(grid[..., 3], colors, np.zeros(len(colors), np.uint8))

    @classmethod
    def unpack(cls, packed: bytes) -> "Voxels":
        """The reverse of `pack`. Damaged bytes raise a ValueError or a zlib.error."""
        unpacker = zlib.decompressobj()
        values = np.frombuffer(unpacker.decompress(packed, 5 * DATA_RESOLUTION**3 + 1), np.uint8)
        alpha, rest = np.split(values, [DATA_RESOLUTION**3])
        if not unpacker.eof or len(rest) != 4 * np.count_nonzero(alpha):
            raise ValueError("the voxels are not whole")
        channels = rest.reshape(4, -1)
        return cls(alpha.reshape(CUBE), channels[:3].T, channels[3])

    def pack(self) -> bytes:
        return zlib.compress(self.alpha.tobytes() + self.colors.T.tobytes() + self.parts.tobytes(), 1)

    def grid(self) -> np.ndarray:
        grid = np.zeros((*self.alpha.shape, 4), np.uint8)
        grid[..., 3] = self.alpha
        grid[self.alpha > 0, :3] = self.colors
        return grid
