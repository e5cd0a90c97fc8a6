"""Text2Shape's voxel files (Chen et al. 2018): RGBA grids in the NRRD format."""

import io
import zlib

import nrrd
import numpy as np

from t2s_lab.errors import InputError
from t2s_lab.geometry.grid import FILL
from t2s_lab.geometry.resample import resample

MAX_SIDE = 256


def read_nrrd(content: bytes, resolution: int) -> np.ndarray:
    """A grid in our frame.

    The file's axes are up, front to back and left to right, the last changing slowest, and the shape sits in a
    corner. ShapeNet's models face -Z, so reversing both level axes turns them round without mirroring them.
    """
    voxels = _decode(content).transpose(0, 2, 1)[::-1, :, ::-1]  # (x, y, z), each voxel's RGBA in one number
    solid = voxels >= 128 << 24
    if not solid.any():
        raise InputError("it has no filled voxel")
    spans = [np.flatnonzero(solid.any(axis=others)) for others in [(1, 2), (0, 2), (0, 1)]]
    box = tuple(slice(span[0], span[-1] + 1) for span in spans)
    cells = (voxels[box] | np.uint32(255 << 24)) * solid[box]
    packed = resample(cells, FILL * resolution / max(cells.shape), resolution)
    return packed.astype("<u4", copy=False)[..., None].view(np.uint8)


def _decode(content: bytes) -> np.ndarray:
    """The voxels as stored. `nrrd.read` would unpack data of any size, from any file that the header names."""
    stream = io.BytesIO(content)
    header = nrrd.read_header(stream)
    channels, *sides = (int(size) for size in header["sizes"])
    if channels != 4 or len(sides) != 3 or header["type"] not in ("uint8", "uint8_t", "uchar", "unsigned char"):
        raise InputError(f"it holds {header['type']} of sizes {header['sizes']}, not Text2Shape's uint8 [4 R R R]")
    if not 0 < min(sides) <= max(sides) <= MAX_SIDE:
        raise InputError(f"its grid has sides {sides}, but the limit is {MAX_SIDE}")
    if header["encoding"] not in ("gzip", "gz", "raw"):
        raise InputError(f"its encoding is {header['encoding']}, not gzip or raw")
    data, size = stream.read(), channels * int(np.prod(sides))
    if header["encoding"] != "raw":
        data = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data, size + 1)
    if len(data) != size:
        raise InputError(f"it is damaged or cut short: its voxels should take {size:,} bytes")
    return np.frombuffer(data, "<u4").reshape(sides[::-1])
