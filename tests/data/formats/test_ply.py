import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from t2s_lab.data.formats.assets import Assets
from t2s_lab.data.formats.files import DiskFile
from t2s_lab.data.formats.meshes import read_mesh
from t2s_lab.data.formats.ply import TYPES
from t2s_lab.data.formats.polygons import triangulate
from t2s_lab.data.formats.readers import read_voxels
from t2s_lab.errors import InputError

POINTS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (2, 0, 0)]
XYZ, INDICES = "float x,float y,float z", "list uchar int vertex_indices"
QUAD, TRIANGLE = [0, 1, 2, 3], [1, 4, 2]


@pytest.fixture(params=["ascii", "binary_little_endian", "binary_big_endian"])
def write(request, tmp_path):
    """Each element is given as its properties, with commas between them, and its rows."""

    def ply(comments=(), newline="\n", **elements):
        header, body = ["ply", f"format {request.param} 1.0", *(f"comment {each}" for each in comments)], b""
        for name, (properties, rows) in ({"vertex": (XYZ, POINTS)} | elements).items():
            header += [f"element {name} {len(rows)}", *(f"property {each}" for each in properties.split(","))]
            for row in rows:
                codes, numbers = "<" if "little" in request.param else ">", []
                for (*words, kind, _), value in zip(map(str.split, properties.split(",")), row, strict=True):
                    codes += TYPES[words[1]] + TYPES[kind] * len(value) if words else TYPES[kind]
                    numbers += [len(value), *value] if words else [value]
                text = (" ".join(map(str, numbers)) + newline).encode()
                body += text if request.param == "ascii" else struct.pack(codes, *numbers)
        (tmp_path / "a.ply").write_bytes(newline.join([*header, "end_header", ""]).encode("cp1252") + body)
        return tmp_path / "a.ply"

    return ply


def parts(path):
    return read_mesh(Assets(DiskFile.alone(path)))


def colors(path):
    """At the middle of each triangle."""
    found = [part.colors_at(part.triangles.mean(1), np.arange(len(part.triangles))) for part in parts(path)]
    return sorted(np.rint(255 * np.concatenate(found)[:, :3]).tolist())


def normals(triangles):
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


@pytest.mark.parametrize("faces", [[QUAD, TRIANGLE], [TRIANGLE, QUAD], [[0, 1], QUAD, [], TRIANGLE]])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_faces_of_mixed_sizes_keep_their_own_colours(write, faces, newline):
    properties = f"uchar red,{INDICES},uchar green,uchar blue"
    rows = [(len(face), face, 20, 30) for face in faces]
    path = write(["créé en été, end_header"], newline, face=(properties, rows), edge=("int a,int b", [(0, 1)]))
    assert normals(parts(path)[0].triangles).tolist() == [[0, 0, 1]] * 3
    assert colors(path) == [[3, 20, 30], [4, 20, 30], [4, 20, 30]]


@pytest.mark.parametrize(
    ("properties", "values"),
    [
        ("uchar red,uchar green,uchar blue", (204, 51, 0)),
        ("uint8 diffuse_red,uint8 diffuse_green,uint8 diffuse_blue", (204, 51, 0)),
        ("float r,float g,float b", (0.8, 0.2, 0)),
        ("float red,float green,float blue", (204, 51, 0)),
        ("ushort red,ushort green,ushort blue", (204 * 257, 51 * 257, 0)),
    ],
)
def test_vertex_colours_are_read_beside_texture_coordinates(write, properties, values):
    vertex = f"{XYZ},float s,float t,{properties}", [(*point, 0.5, 0.5, *values) for point in POINTS]
    assert colors(write(vertex=vertex, face=(INDICES, [(TRIANGLE,)]))) == [[204, 51, 0]]


def test_a_face_may_take_its_colour_from_a_material(write):
    material = "uchar diffuse_red,uchar diffuse_green,uchar diffuse_blue", [(0, 0, 0), (9, 8, 7)]
    assert colors(write(face=(f"{INDICES},int material_index", [(TRIANGLE, 1)]), material=material)) == [[9, 8, 7]]


def test_each_face_chooses_its_texture_and_its_place_in_it(write, tmp_path):
    for name, red in ("dark oak.png", 10), ("pine.png", 200):
        Image.fromarray(np.uint8([[(red, 0, 0)], [(red, 99, 0)]])).save(tmp_path / name)
    rows = [(TRIANGLE, [0.5, 0.9] * 3, 0), (TRIANGLE, [0.5, 0.1] * 3, 1), (TRIANGLE, [], 0)]
    face = f"{INDICES},list uchar float texcoord,int texnumber", rows
    path = write(["TextureFile dark oak.png", "TextureFile pine.png"], face=face)
    assert colors(path) == [[10, 0, 0], [180, 180, 180], [200, 99, 0]]


def test_a_missing_texture_gets_one_warning_and_nothing_else(write, capfd):
    vertex = f"{XYZ},float s,float t", [(*point, 0.5, 0.5) for point in POINTS]
    with pytest.warns(UserWarning, match=r"oak\.png") as caught:
        read_voxels(write(["TextureFile oak.png"], vertex=vertex, face=(INDICES, [(QUAD,)])), 16)
    assert len(caught) == 1 and capfd.readouterr() == ("", "")


def test_strips_are_read(write):
    path = write(tristrips=("list int int vertex_indices", [([0, 1, 3, 2, -1, *TRIANGLE],)]))
    assert normals(parts(path)[0].triangles).tolist() == [[0, 0, 1]] * 3


def test_a_wrong_index_or_a_missing_face_is_refused(write):
    with pytest.raises(InputError, match="a vertex that the file does not have"):
        read_voxels(write(face=(INDICES, [([0, 1, -1],)])))
    path = write(face=(INDICES, [(QUAD,), (TRIANGLE,)]))
    path.write_bytes(path.read_bytes()[:-4])
    with pytest.raises(InputError, match="cut short"):
        read_voxels(path)


@settings(derandomize=True, max_examples=40, database=None, deadline=None)
@given(st.integers(0, 2**32 - 1), st.integers(4, 12))
def test_a_star_s_triangles_have_its_area_and_face_its_way(seed, size):
    rng, angles = np.random.default_rng(seed), np.linspace(0, 2 * np.pi, size, endpoint=False)
    radii, (axes, _) = rng.uniform(0.1, 1, size), np.linalg.qr(rng.normal(size=(3, 3)))
    points = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]) @ axes[:2]
    areas = normals(points[triangulate(points, np.array([size]))]) @ np.cross(*axes[:2])
    assert areas.min() > 0
    assert areas.sum() == pytest.approx((radii * np.roll(radii, 1)).sum() * np.sin(angles[1]))
