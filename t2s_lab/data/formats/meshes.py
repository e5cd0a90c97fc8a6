"""Mesh files, read into painted triangles.

trimesh reads STL. Its readers of the other formats give wrong shapes and colours without an error: they fan concave
faces across their gaps, and pass over much of glTF. assimp-py hands over no embedded textures and opens any file that
a mesh names, and plyfile is under the GPL. So those three formats are read here.
"""

import io

import numpy as np
import trimesh

from t2s_lab.data.formats.assets import Assets
from t2s_lab.data.formats.gltf import read_gltf
from t2s_lab.data.formats.ply import read_ply
from t2s_lab.data.formats.reading import check_triangles
from t2s_lab.data.formats.wavefront import read_obj
from t2s_lab.errors import InputError
from t2s_lab.geometry.painted import UNPAINTED, Painted


def read_stl(content: bytes, assets: Assets) -> list[Painted]:
    if b"\0" not in content:  # it is text, in which trimesh ends lines only at line feeds
        content = content.replace(b"\r", b"\n")
    triangles = trimesh.load_mesh(io.BytesIO(content), "stl", process=False).triangles
    return [Painted(triangles, np.broadcast_to(UNPAINTED, triangles.shape))]


READERS = {".glb": read_gltf, ".gltf": read_gltf, ".obj": read_obj, ".ply": read_ply, ".stl": read_stl}
MESH_SUFFIXES = tuple(READERS)


def read_mesh(assets: Assets) -> list[Painted]:
    """The triangles of a file, each where its scene puts it."""
    content = assets.mesh.read()
    if content.startswith(b"version https://git-lfs"):
        raise InputError("it is a Git LFS pointer, and not the mesh itself: run git lfs pull")
    parts = [part for part in READERS[assets.mesh.suffix](content, assets) if len(part.triangles)] if content else []
    if not parts:
        raise InputError("it holds no triangles: it may be empty, cut short, a point cloud, or saved as UTF-16")
    check_triangles(sum(len(part.triangles) for part in parts))
    return parts
