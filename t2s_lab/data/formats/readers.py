"""One door for every kind of shape file."""

import warnings

import numpy as np

from t2s_lab.data.formats.assets import Assets
from t2s_lab.data.formats.files import DiskFile, File
from t2s_lab.data.formats.meshes import MESH_SUFFIXES, read_mesh
from t2s_lab.data.formats.reading import reading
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
    file, resolution, turn = DiskFile.alone(path), check_resolution(resolution), rotation(up, front)
    with reading(path):
        if file.suffix == ".nrrd":
            check_unturned(turn)
        grid, notes = read_grid(file, resolution, turn)
    if notes:
        warnings.warn(f"the colours of {path} may be wrong: {'; '.join(notes)}", stacklevel=2)
    return grid


def read_grid(file: File, resolution: int, turn: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """A file's grid, and notes on any colours that could not be read. Only a mesh is turned."""
    if file.suffix == ".nrrd":
        return read_nrrd(file.read(), resolution), []
    if file.suffix not in MESH_SUFFIXES:
        raise InputError(f"its name must end in .nrrd, {', '.join(MESH_SUFFIXES)}")
    assets = Assets(file)
    parts = [part._replace(triangles=part.triangles @ turn.T) for part in read_mesh(assets)]
    return voxelize(parts, resolution), sorted(assets.notes)


def check_unturned(turn: np.ndarray) -> None:
    if not np.array_equal(turn, np.eye(3)):
        raise InputError("up and front are for meshes: the axes of Text2Shape's voxel files are known")
