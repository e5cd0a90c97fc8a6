"""A surface as the content of a file. The formats are simple enough to write faster than trimesh can be imported."""

import struct
from collections.abc import Callable

import numpy as np

from t2s_lab.errors import InputError
from t2s_lab.geometry.gltf import glb_bytes
from t2s_lab.geometry.render import render
from t2s_lab.geometry.sheet import png_bytes
from t2s_lab.geometry.surface import Surface

PICTURE_SIZE = 768
LINES_AT_ONCE = 1 << 16

PLY_HEADER = """ply
format binary_little_endian 1.0
element vertex {vertices}
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face {faces}
property list uchar int vertex_indices
end_header
"""


def _ply(surface: Surface) -> bytes:
    vertices = np.empty(len(surface.vertices), [("position", "<f4", 3), ("color", "u1", 3)])
    vertices["position"], vertices["color"] = surface.vertices, surface.colors
    faces = np.empty(len(surface.faces), [("count", "u1"), ("corners", "<i4", 3)])
    faces["count"], faces["corners"] = 3, surface.faces
    return PLY_HEADER.format(vertices=len(vertices), faces=len(faces)).encode() + vertices.tobytes() + faces.tobytes()


def _obj(surface: Surface) -> bytes:
    """Text, with each vertex's sRGB colour after its position, as Blender and MeshLab read it."""
    vertices = _lines(b"v %.8f %.8f %.8f %.4f %.4f %.4f\n", np.hstack([surface.vertices, surface.colors / 255]))
    return b"# t2s-lab\n" + vertices + _lines(b"f %d %d %d\n", surface.faces + 1)


def _lines(pattern: bytes, rows: np.ndarray) -> bytes:
    batches = np.split(rows, range(LINES_AT_ONCE, len(rows), LINES_AT_ONCE))
    return b"".join(pattern * len(batch) % tuple(batch.ravel().tolist()) for batch in batches)


def _stl(surface: Surface) -> bytes:
    """Separate triangles, without colour."""
    faces = np.zeros(len(surface.faces), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])
    areas = surface.area_vectors()
    faces["normal"] = areas / np.linalg.norm(areas, axis=1, keepdims=True).clip(min=1e-30)
    faces["corners"] = surface.vertices.take(surface.faces, axis=0)
    return struct.pack("<80sI", b"t2s-lab", len(faces)) + faces.tobytes()


def _png(surface: Surface) -> bytes:
    return png_bytes(render(surface, PICTURE_SIZE))


_WRITERS: dict[str, Callable[[Surface], bytes]] = {
    ".glb": glb_bytes,
    ".ply": _ply,
    ".obj": _obj,
    ".stl": _stl,
    ".png": _png,
}
MESH_SUFFIXES = tuple(_WRITERS)


def mesh_bytes(surface: Surface, suffix: str) -> bytes:
    """What a file with this suffix, one of `MESH_SUFFIXES` in either case, should hold."""
    if suffix.lower() not in _WRITERS:
        raise InputError(f"cannot write a mesh as {suffix!r}: use one of {', '.join(MESH_SUFFIXES)}")
    return _WRITERS[suffix.lower()](surface)
