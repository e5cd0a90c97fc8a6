import io
import json
import struct

import numpy as np
import pytest
import trimesh
from PIL import Image

from t2s_lab.errors import InputError
from t2s_lab.geometry.export import MESH_SUFFIXES, mesh_bytes
from t2s_lab.geometry.srgb import from_linear
from t2s_lab.geometry.surface import Surface

BALL = trimesh.creation.icosphere(2, 0.4)
EVERY_LEVEL = np.arange(BALL.vertices.size).astype(np.uint8).reshape(-1, 3)
SURFACE = Surface(np.float32(BALL.vertices), BALL.faces, EVERY_LEVEL)


def reopen(suffix):
    return trimesh.load_mesh(io.BytesIO(mesh_bytes(SURFACE, suffix)), suffix[1:].lower())


@pytest.mark.parametrize("suffix", [".glb", ".ply", ".obj", ".stl", ".STL"])
def test_another_reader_finds_the_same_closed_mesh(suffix):
    mesh = reopen(suffix)
    assert mesh.is_volume
    assert np.allclose(mesh.triangles, BALL.triangles, atol=1e-7)


@pytest.mark.parametrize("suffix", [".ply", ".obj"])
def test_srgb_colors_come_back_exactly(suffix):
    assert np.array_equal(reopen(suffix).visual.vertex_colors[:, :3], EVERY_LEVEL)


def test_glb_has_linear_colors_unit_normals_and_no_metal():
    content = mesh_bytes(SURFACE, ".glb")
    magic, version, length, text_length = struct.unpack_from("<4sIII", content)
    assert (magic, version, length, text_length % 4) == (b"glTF", 2, len(content), 0)
    document = json.loads(content[20 : 20 + text_length])
    (primitive,) = document["meshes"][0]["primitives"]

    def attribute(name):
        accessor = document["accessors"][primitive["attributes"][name]]
        start = 28 + text_length + document["bufferViews"][accessor["bufferView"]]["byteOffset"]
        return np.frombuffer(content, "<f4", 3 * accessor["count"], start).reshape(-1, 3)

    assert np.array_equal(from_linear(attribute("COLOR_0")), EVERY_LEVEL)
    assert np.allclose(attribute("NORMAL"), BALL.vertices / 0.4, atol=0.03)
    assert document["materials"][primitive["material"]]["pbrMetallicRoughness"]["metallicFactor"] == 0


def test_png_shows_the_shape():
    picture = Image.open(io.BytesIO(mesh_bytes(SURFACE, ".png")))
    assert picture.format == "PNG"
    assert picture.getpixel((picture.width // 2, picture.height // 2)) != picture.getpixel((0, 0))


@pytest.mark.parametrize("suffix", MESH_SUFFIXES)
def test_an_empty_surface_can_be_written(suffix):
    assert mesh_bytes(Surface(*(array[:0] for array in SURFACE)), suffix)


def test_an_unknown_suffix_is_named_beside_the_known_ones():
    with pytest.raises(InputError, match=r"\.fbx.*\.glb"):
        mesh_bytes(SURFACE, ".fbx")
