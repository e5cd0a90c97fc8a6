import base64
import io
import json
import struct

import numpy as np
import pytest
from PIL import Image

from t2s_lab.data.formats.assets import Assets
from t2s_lab.data.formats.files import DiskFile
from t2s_lab.data.formats.meshes import read_mesh
from t2s_lab.data.formats.readers import read_voxels
from t2s_lab.errors import InputError

TRIANGLE = np.float32([(0, 0, 0), (1, 0, 0), (0, 1, 0)])
RED, GREEN, BLUE, GREY = [255, 0, 0], [0, 255, 0], [0, 0, 255], [90, 90, 90]
COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}


class Gltf(dict):
    """A file with one node and one primitive, to be changed."""

    def __init__(self, points=TRIANGLE, **accessor):
        super().__init__(asset={"version": "2.0"}, accessors=[], bufferViews=[], nodes=[{"mesh": 0}])
        self.data = b""
        self.primitive = {"attributes": {"POSITION": self.add(points, **accessor)}}
        self.update(meshes=[{"primitives": [self.primitive]}], scenes=[{"nodes": [0]}])

    def view(self, content):
        self["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(content)})
        self.data += content + bytes(-len(content) % 4)
        return len(self["bufferViews"]) - 1

    def add(self, values, **more):
        kind = {1: "SCALAR", 16: "MAT4"}.get(values[0].size, f"VEC{values[0].size}")
        accessor = {"componentType": COMPONENTS[values.dtype.name], "count": len(values), "type": kind}
        self["accessors"].append(accessor | {"bufferView": self.view(values.tobytes())} | more)
        return len(self["accessors"]) - 1

    def textured(self, uv, sampler=None, alpha=255, **use):
        """The texture is red and green above, and blue and grey below."""
        image, file = Image.fromarray(np.uint8([[RED, GREEN], [BLUE, GREY]])), io.BytesIO()
        image.putalpha(alpha)
        image.save(file, "PNG")
        self.update(images=[{"bufferView": self.view(file.getvalue())}], samplers=[sampler or {}])
        self["textures"] = [{"source": 0, "sampler": 0}]
        self["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, **use}}}]
        self.primitive["material"] = 0
        self.primitive["attributes"]["TEXCOORD_0"] = self.add(np.float32([uv] * 3))
        return self

    def write(self, folder):
        text = json.dumps({"buffers": [{"byteLength": len(self.data)}]} | self).encode()
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN\0")
        header = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.data))
        (folder / "a.glb").write_bytes(header + chunks + self.data)
        return folder / "a.glb"


@pytest.fixture
def parts(tmp_path):
    def read(gltf):
        assets = Assets(DiskFile.alone(gltf.write(tmp_path)))
        found = read_mesh(assets)
        assert not assets.notes
        return found

    return read


@pytest.fixture
def triangles(parts):
    return lambda gltf: np.concatenate([part.triangles for part in parts(gltf)])


@pytest.fixture
def color(parts):
    """The RGBA at the middle of the first triangle."""

    def read(gltf):
        (part,) = parts(gltf)
        return np.rint(255 * part.colors_at(part.triangles[:1].mean(1), np.array([0]))[0]).tolist()

    return read


def normals(triangles):
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]).tolist()


@pytest.mark.parametrize(("mode", "order"), [(4, [0, 1, 2, 0, 2, 3]), (5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
@pytest.mark.parametrize("indexed", [True, False])
def test_lists_strips_and_fans_cover_a_square_and_face_one_way(triangles, mode, order, indexed):
    square = np.float32([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])
    gltf = Gltf(square if indexed else square[order])
    gltf.primitive.update({"indices": gltf.add(np.uint8(order))} if indexed else {}, mode=mode)
    gltf["meshes"][0]["primitives"].append(gltf.primitive | {"mode": 1})
    assert normals(triangles(gltf)) == [[0, 0, 1]] * 2
    assert triangles(gltf).mean((0, 1)) == pytest.approx([0.5, 0.5, 0])


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int16, np.uint16])
def test_normalised_integers_are_fractions_and_rows_may_be_padded(triangles, kind):
    limits = np.iinfo(kind)
    points = np.array([(limits.min, 0, 0, 7), (limits.max, 0, 0, 7), (0, limits.max, 0, 7)], kind)
    gltf = Gltf(points, type="VEC3", normalized=True)
    gltf["bufferViews"][0]["byteStride"] = points[0].nbytes
    assert triangles(gltf).tolist() == [[[max(limits.min, -1), 0, 0], [1, 0, 0], [0, 1, 0]]]


def test_morph_targets_are_weighted_by_the_node_or_else_the_mesh_and_may_be_sparse(triangles):
    gltf = Gltf()
    indices, values = gltf.view(bytes([2])), gltf.view(np.float32([0, 4, 0]).tobytes())
    sparse = {"count": 1, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}}
    gltf["accessors"].append({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse})
    gltf.primitive["targets"] = [{"POSITION": 1}]
    assert triangles(gltf)[0, :, 1].tolist() == [0, 0, 1]
    gltf["meshes"][0]["weights"] = [0.5]
    assert triangles(gltf)[0, :, 1].tolist() == [0, 0, 3]
    gltf["nodes"][0]["weights"] = [1]
    assert triangles(gltf)[0, :, 1].tolist() == [0, 0, 5]


def test_the_default_scene_scales_turns_and_moves_from_child_to_parent(triangles):
    gltf, shift = Gltf(), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 7, 1]
    child = {"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 0.5**0.5, 0.5**0.5], "translation": [5, 0, 0]}
    gltf["nodes"] += [{"matrix": shift, "children": [2]}, child]
    gltf.update(scene=1, scenes=[{"nodes": [0]}, {"nodes": [1]}])
    assert triangles(gltf) == pytest.approx(np.array([[(5, 0, 7), (5, 2, 7), (4, 0, 7)]]))


def test_a_mirrored_face_keeps_its_front(triangles):
    gltf = Gltf()
    gltf["nodes"][0]["scale"] = [-1, 1, 1]
    assert normals(triangles(gltf)) == [[0, 0, 1]]


def test_instances_are_placed_within_their_node(triangles):
    gltf = Gltf()
    attributes = {"TRANSLATION": gltf.add(np.float32([(0, 0, 1), (0, 0, 2)]))}
    gltf["nodes"][0].update(scale=[3, 3, 3], extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})
    assert triangles(gltf)[:, 1].tolist() == [[3, 0, 3], [3, 0, 6]]


def test_a_skinned_mesh_follows_its_joints_and_not_its_node(triangles):
    gltf, binds = Gltf(), np.tile(np.eye(4, dtype=np.float32), (2, 1, 1))
    binds[1, 3, 2] = -1  # stored by columns
    gltf["nodes"] = [{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"children": [2]}, {"translation": [0, 0, 5]}]
    gltf.update(scenes=[{"nodes": [0, 1]}], skins=[{"joints": [1, 2], "inverseBindMatrices": gltf.add(binds)}])
    weights = np.float32([(1, 0, 0, 0), (0.5, 0.5, 0, 0), (0, 1, 0, 0)])
    gltf.primitive["attributes"].update(JOINTS_0=gltf.add(np.uint8([(0, 1, 0, 0)] * 3)), WEIGHTS_0=gltf.add(weights))
    assert triangles(gltf).tolist() == [[[0, 0, 0], [1, 0, 2], [0, 1, 4]]]


@pytest.mark.parametrize(
    ("sampler", "uv", "expected"),
    [
        ({}, (1.25, -0.75), RED),
        ({"wrapS": 33071}, (2.25, 1.25), GREEN),
        ({"wrapT": 33071}, (1.25, 2.25), BLUE),
        ({"wrapS": 33648, "wrapT": 33648}, (1.25, -0.75), GREY),
        ({"wrapS": 33648, "wrapT": 33648}, (2.25, -0.25), RED),
    ],
)
def test_each_axis_wraps_as_its_sampler_says(color, sampler, uv, expected):
    assert color(Gltf().textured(uv, sampler))[:3] == expected


@pytest.mark.parametrize("uv", [(0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9)])
def test_a_transform_can_turn_the_whole_square_onto_the_lower_left_quarter(color, uv):
    transform = {"offset": [0, 1], "rotation": np.pi / 2, "scale": [0.5, 0.5]}  # the specification's example
    assert color(Gltf().textured(uv, extensions={"KHR_texture_transform": transform}))[:3] == BLUE


@pytest.mark.parametrize("use", [{"texCoord": 2}, {"extensions": {"KHR_texture_transform": {"texCoord": 2}}}])
def test_a_texture_chooses_its_set_of_coordinates(color, use):
    gltf = Gltf().textured((0.25, 0.25), **use)
    gltf.primitive["attributes"]["TEXCOORD_2"] = gltf.add(np.uint16([(50_000, 10_000)] * 3), normalized=True)
    assert color(gltf)[:3] == GREEN


def test_specular_glossiness_wins_over_its_fallback(color):
    gltf = Gltf().textured((0.25, 0.25))
    diffuse = {"diffuseFactor": [0.5, 1, 1, 1], "diffuseTexture": {"index": 0}}
    gltf["materials"] = [
        {
            "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]},
            "extensions": {"KHR_materials_pbrSpecularGlossiness": diffuse},
        }
    ]
    assert color(gltf)[:3] == [188, 0, 0]


def test_colours_are_multiplied_and_blended_in_linear_light_and_stay_exact_when_dark(color):
    gltf = Gltf()
    assert color(gltf)[:3] == [180, 180, 180]
    gltf["materials"] = [{"pbrMetallicRoughness": {"baseColorFactor": [0.007, 0.0018, 1, 1]}}]
    corners = np.uint16([(1, 1, 1, 1), (1, 1, 0, 1), (1, 1, 0, 1)]) * 65535
    gltf.primitive["material"], gltf.primitive["attributes"]["COLOR_0"] = 0, gltf.add(corners, normalized=True)
    assert color(gltf)[:3] == [20, 6, 156]


def test_an_opaque_material_ignores_its_texture_s_alpha(color):
    gltf = Gltf().textured((0.25, 0.25), alpha=0)
    assert color(gltf) == [*RED, 255]
    gltf["materials"][0]["alphaMode"] = "MASK"
    assert color(gltf)[3] == 0


@pytest.mark.parametrize("uri", ["my%20data.bin", "data:application/octet-stream;base64,"])
def test_a_buffer_may_be_a_file_or_in_the_json(tmp_path, uri):
    gltf = Gltf()
    expected = read_voxels(gltf.write(tmp_path), 16)
    (tmp_path / "my data.bin").write_bytes(gltf.data)
    gltf["buffers"] = [{"uri": uri + (base64.b64encode(gltf.data).decode() if uri.endswith(",") else "")}]
    (tmp_path / "a.gltf").write_text(json.dumps(gltf), encoding="utf-8-sig")
    assert np.array_equal(read_voxels(tmp_path / "a.gltf", 16), expected)


def test_compression_that_is_only_offered_is_passed_over(triangles):
    gltf = Gltf()
    gltf.update(extensionsUsed=["KHR_draco_mesh_compression"], extensionsRequired=["KHR_materials_unlit"])
    assert np.array_equal(triangles(gltf), [TRIANGLE])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"extensionsRequired": ["KHR_meshopt_compression"]}, "uses KHR_meshopt_compression"),
        ({"extensionsRequired": ["ACME_voxels"]}, "uses ACME_voxels"),
        ({"asset": {"version": "1.0"}}, "is glTF 1.0"),
        ({"asset": {}, "meshes": {"box": {}}}, "is glTF 1.0"),
        ({"nodes": [{"children": [0]}]}, "do not form a tree"),
        ({"bufferViews": [{"buffer": 0, "byteLength": 999}]}, "cut short"),
        ({"buffers": [{"uri": "../private.bin"}]}, "not in the mesh's folder"),
        ({"buffers": [{"uri": "../images/private.bin"}]}, "not in the mesh's folder"),
    ],
)
def test_a_refusal_names_the_real_cause(tmp_path, change, cause):
    gltf = Gltf()
    gltf.update(change)
    for folder in "mesh", "images", ".":
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "private.bin").write_bytes(gltf.data)
    (tmp_path / "mesh/private.bin").unlink()
    with pytest.raises(InputError, match=cause):
        read_voxels(gltf.write(tmp_path / "mesh"))
