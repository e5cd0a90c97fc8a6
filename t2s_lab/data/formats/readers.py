"""One door for every kind of shape file."""

import warnings
from pathlib import Path

import numpy as np

from t2s_lab.data.formats.assets import Assets
from t2s_lab.data.formats.meshes import MESH_SUFFIXES, read_mesh
from t2s_lab.data.formats.reading import check_size, reading
from t2s_lab.data.formats.text2shape import read_nrrd
from t2s_lab.errors import InputError
from t2s_lab.geometry.axes import rotation
from t2s_lab.geometry.grid import DATA_RESOLUTION, check_resolution
from t2s_lab.geometry.voxelize import voxelize
from t2s_lab.storage.files import PathLike


def read_voxels(path: PathLike, resolution: int = DATA_RESOLUTION, *, up: str = "y", front: str = "z") -> np.ndarray:
    """Read a Text2Shape .nrrd, or a GLB, glTF, OBJ, PLY or STL mesh, as a solid grid in our frame.

    A missing material or texture gives a warning, and a plain colour in its place.

    Args:
        resolution: the grid's side; up to 256 for a mesh.
        up, front: the mesh's axes that point up and to its front, such as "z" and "-y".

    Returns:
        uint8 (R, R, R, 4): axes x, y, z, then sRGB and an alpha of 0 or 255.
    """
    file, resolution, turn = Path(path).expanduser(), check_resolution(resolution), rotation(up, front)
    with reading(path):
        if file.suffix.lower() == ".nrrd":
            check_unturned(turn)
            check_size(file.stat().st_size)
            return read_nrrd(file.read_bytes(), resolution)
        if file.suffix.lower() not in MESH_SUFFIXES:
            raise InputError(f"its name must end in .nrrd, {', '.join(MESH_SUFFIXES)}")
        grid, notes = mesh_grid(file, file.parent, resolution, turn)
    for note in notes:
        warnings.warn(f"the colours of {path} may be wrong: {note}", stacklevel=2)
    return grid


def mesh_grid(path: Path, root: Path, resolution: int, turn: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """A mesh's grid, and notes on any colours that could not be read. No file outside `root` is opened for it."""
    assets = Assets(path, root)
    parts = [part._replace(triangles=part.triangles @ turn.T) for part in read_mesh(path, assets)]
    return voxelize(parts, resolution), sorted(assets.notes)


def check_unturned(turn: np.ndarray) -> None:
    if not np.array_equal(turn, np.eye(3)):
        raise InputError("up and front are for meshes: the axes of Text2Shape's voxel files are known")
