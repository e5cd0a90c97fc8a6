"""Mesh files, read into painted triangles."""

import codecs
import io
import json
import re
from pathlib import Path

import numpy as np
import trimesh
from trimesh.visual.color import linear_to_srgb, to_float
from trimesh.visual.material import PBRMaterial

from t2s_lab.data.formats.assets import Assets, texture_pixels
from t2s_lab.data.formats.reading import check_size, check_triangles
from t2s_lab.data.formats.wavefront import read_obj
from t2s_lab.errors import InputError
from t2s_lab.geometry.painted import UNPAINTED, Painted, multiply

MESH_SUFFIXES = (".glb", ".gltf", ".obj", ".ply", ".stl")
UNREAD_GEOMETRY = {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "EXT_mesh_gpu_instancing"}
UNREAD_COLOR = {"KHR_texture_basisu", "KHR_texture_transform"}


def read_mesh(path: Path, assets: Assets) -> list[Painted]:
    """The triangles of a file, each where its scene puts it."""
    check_size(path.stat().st_size)
    content, kind = path.read_bytes().removeprefix(codecs.BOM_UTF8), path.suffix.lower()[1:]
    parts = read_obj(content, assets) if kind == "obj" else _read_scene(content, kind, assets)
    parts = [part for part in parts if len(part.triangles)]
    if not parts:
        raise InputError("it holds no triangles: it may be empty, cut short, a point cloud, or saved as UTF-16")
    check_triangles(sum(len(part.triangles) for part in parts))
    return parts


def _read_scene(content: bytes, kind: str, assets: Assets) -> list[Painted]:
    gltf = kind in ("glb", "gltf")
    header = _gltf_header(content, kind) if gltf else {}
    _check_gltf(header, assets)
    promised = _ply_faces(content) if kind == "ply" else 0
    check_triangles(promised)
    scene = trimesh.load_scene(io.BytesIO(content), kind, assets, process=False)  # type: ignore[arg-type]
    placed = [scene.graph[node] for node in scene.graph.nodes_geometry]
    meshes = {name: mesh for name, mesh in scene.geometry.items() if isinstance(mesh, trimesh.Trimesh)}
    count = sum(len(meshes[name].faces) for _, name in placed if name in meshes)
    check_triangles(count)
    if count < promised:
        raise InputError(f"it is cut short: its header promises {promised:,} faces, but {count:,} follow")
    textures: dict[int, np.ndarray] = {}
    painted = {name: _painted(mesh, gltf, textures) for name, mesh in meshes.items() if len(mesh.faces)}
    if sum(part.texture is not None for part in painted.values()) < _textured_primitives(header) and not assets.notes:
        assets.notes.add("a texture is damaged, or in a format that is not supported")
    return [_moved(painted[name], matrix) for matrix, name in placed if name in painted]


def _ply_faces(content: bytes) -> int:
    """How many faces a PLY file's header declares."""
    declared = re.search(rb"element\s+face\s+(\d+)", content[: content.find(b"end_header")])
    return int(declared[1]) if declared else 0


def _gltf_header(content: bytes, kind: str) -> dict:
    """A .gltf file is all JSON. A .glb gives the JSON's length at byte 12, and starts it at byte 20."""
    return json.loads(content if kind == "gltf" else content[20 : 20 + int.from_bytes(content[12:16], "little")])


def _textured_primitives(header: dict) -> int:
    textured = ["baseColorTexture" in each.get("pbrMetallicRoughness", {}) for each in header.get("materials", [])]
    primitives = [primitive for mesh in header.get("meshes", []) for primitive in mesh["primitives"]]
    return sum(textured[primitive["material"]] for primitive in primitives if "material" in primitive)


def _check_gltf(header: dict, assets: Assets) -> None:
    """Look in the header for what trimesh would get wrong without a word."""
    used = set(header.get("extensionsUsed", []))
    if used & UNREAD_GEOMETRY:
        raise InputError(f"it uses {min(used & UNREAD_GEOMETRY)}, which is not supported: export it without that")
    assets.notes.update(f"{extension} is not supported" for extension in used & UNREAD_COLOR)
    check_triangles(max((accessor["count"] // 3 for accessor in header.get("accessors", [])), default=0))


def _painted(mesh: trimesh.Trimesh, linear: bool, textures: dict[int, np.ndarray]) -> Painted:
    """A mesh with its colours in sRGB. glTF keeps material and vertex colours linear; PLY does not.

    `textures` holds the images that have been decoded so far, since many meshes may share one.
    """

    def srgb(colors: np.ndarray) -> np.ndarray:
        values = to_float(colors)[..., :3].clip(0, 1)
        return linear_to_srgb(values) if linear else values

    visual, shape = mesh.visual, mesh.triangles.shape
    if isinstance(visual, trimesh.visual.TextureVisuals):
        colors, image = np.ones(3), getattr(visual.material, "image", None)
        if isinstance(visual.material, PBRMaterial):
            factor, image = visual.material.baseColorFactor, visual.material.baseColorTexture
            colors = colors if factor is None else srgb(factor)
        if "color" in visual.vertex_attributes:
            colors = multiply(colors, srgb(visual.vertex_attributes["color"]))[mesh.faces]
        if image is None or visual.uv is None:
            return Painted(mesh.triangles, np.broadcast_to(colors, shape))
        if id(image) not in textures:
            textures[id(image)] = texture_pixels(image)
        return Painted(mesh.triangles, np.broadcast_to(colors, shape), textures[id(image)], visual.uv[mesh.faces])
    colors = np.array(UNPAINTED)
    if isinstance(visual, trimesh.visual.ColorVisuals) and visual.defined:
        colors = srgb(visual.face_colors[:, None] if visual.kind == "face" else visual.vertex_colors[mesh.faces])
    return Painted(mesh.triangles, np.broadcast_to(colors, shape))


def _moved(part: Painted, matrix: np.ndarray) -> Painted:
    return part._replace(triangles=part.triangles @ matrix[:3, :3].T + matrix[:3, 3])
