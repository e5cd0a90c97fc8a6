import gzip
import json
import warnings

import nrrd
import numpy as np
import pytest
import trimesh
from PIL import Image
from scipy import ndimage
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from t2s_lab.data.formats.readers import read_voxels
from t2s_lab.errors import InputError
from t2s_lab.geometry.grid import filled

pytestmark = pytest.mark.filterwarnings("error:the colours of")

SQUARE = """mtllib my paint.mtl
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl paint
f 1/1 2/2 3/3 4/4
"""
QUARTERS = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (90, 90, 90)]])  # as seen, the top row first


def colors(grid):
    return np.unique(grid[filled(grid), :3], axis=0).tolist()


def quarters(grid):
    front = grid[..., :3].max(axis=2)
    return [[front[x, y].tolist() for x in (8, 24)] for y in (24, 8)]


def square(folder, texture="wood.png", obj=SQUARE):
    folder.mkdir(exist_ok=True)
    Image.fromarray(QUARTERS).save(folder / "wood.png")
    (folder / "my paint.mtl").write_text(f"newmtl paint\nKd 0.2 0.4 0.6\nmap_Kd {texture}\n", encoding="utf-8")
    (folder / "square.obj").write_bytes(obj.encode())
    return folder / "square.obj"


def corner():
    """Three arms of different lengths, which no rotation turns into their mirror image."""
    ends = [(6, 1, 1), (1, 4, 1), (1, 1, 2)]
    return trimesh.util.concatenate([trimesh.creation.box(bounds=[(0, 0, 0), end]) for end in ends])


def saved(mesh, path):
    mesh.export(path)
    return read_voxels(path, 32)


@pytest.mark.parametrize("suffix", [".glb", ".gltf", ".obj", ".ply", ".STL"])
def test_every_format_gives_the_same_solid(tmp_path, suffix):
    expected = np.zeros((32, 32, 32), bool)
    expected[1:31, 6:11, 11:16] = expected[1:6, 6:26, 11:16] = expected[1:6, 6:11, 11:21] = True
    assert np.array_equal(filled(saved(corner(), tmp_path / f"corner{suffix}")), expected)


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_text_stl_may_have_any_line_ends(tmp_path, newline):
    (tmp_path / "a.stl").write_text(corner().export(file_type="stl_ascii"), newline=newline, encoding="utf-8")
    assert np.array_equal(read_voxels(tmp_path / "a.stl", 32), saved(corner(), tmp_path / "b.stl"))


def test_other_axes_are_turned_and_not_mirrored(tmp_path):
    corner().apply_transform(trimesh.transformations.rotation_matrix(np.pi / 2, (1, 0, 0))).export(tmp_path / "z.stl")
    turned = read_voxels(tmp_path / "z.stl", 32, up="z", front="-y")
    assert np.array_equal(turned, saved(corner(), tmp_path / "y.stl"))


def test_a_scene_places_each_copy_of_a_mesh(tmp_path):
    scene = trimesh.Scene()
    scene.add_geometry(trimesh.creation.box(), node_name="small", geom_name="box")
    scene.graph.update("parent", matrix=trimesh.transformations.translation_matrix((4.5, 0, 0)))
    scene.graph.update("large", "parent", matrix=np.diag([2.0, 2, 2, 1]), geometry="box")
    labels, _ = ndimage.label(filled(saved(scene, tmp_path / "scene.glb")))
    assert np.bincount(labels.ravel())[1:].tolist() == pytest.approx([125, 1000], rel=0.4)


@pytest.mark.parametrize(("suffix", "expected"), [(".glb", 188), (".ply", 128), (".obj", 128)])
def test_vertex_colours_are_linear_in_gltf_only(tmp_path, suffix, expected):
    mesh = corner()
    mesh.visual.vertex_colors = (128, 0, 255, 255)
    assert colors(saved(mesh, tmp_path / f"mesh{suffix}")) == [[expected, 0, 255]]


def test_face_colours_are_read(tmp_path):
    mesh = corner()
    mesh.visual.face_colors = (10, 200, 30, 255)
    assert colors(saved(mesh, tmp_path / "mesh.ply")) == [[10, 200, 30]]


def test_a_gltf_factor_multiplies_its_texture_in_linear_light(tmp_path):
    material = PBRMaterial(baseColorTexture=Image.fromarray(QUARTERS), baseColorFactor=(128, 255, 255, 255))
    uv = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    mesh = trimesh.Trimesh(np.pad(uv, [(0, 0), (0, 1)]), [(0, 1, 2), (0, 2, 3)], visual=TextureVisuals(uv, material))
    assert quarters(saved(mesh, tmp_path / "mesh.glb")) == [[[188, 0, 0], [0, 255, 0]], [[0, 0, 255], [64, 90, 90]]]
    (tmp_path / "damaged.glb").write_bytes((tmp_path / "mesh.glb").read_bytes().replace(b"\x89PNG", b"junk"))
    with pytest.warns(UserWarning, match="texture is damaged"):
        assert colors(read_voxels(tmp_path / "damaged.glb", 16)) == [[188, 255, 255]]


@pytest.mark.parametrize("texture", ["wood.png", r"C:\Users\Ann\My Maps\WOOD.PNG", "-bm 1.0 -clamp off ./wood.png"])
def test_a_texture_is_found_and_lies_the_right_way_round(tmp_path, texture):
    assert quarters(read_voxels(square(tmp_path, texture), 32)) == QUARTERS.tolist()


def test_a_texture_can_be_shifted(tmp_path):
    assert quarters(read_voxels(square(tmp_path, "-o 0.5 0 0 wood.png"), 32)) == QUARTERS[:, ::-1].tolist()


@pytest.mark.parametrize(
    "obj",
    [
        "\ufeff" + SQUARE.replace("\n", "\r\n"),
        SQUARE.replace("v ", "  v\t").replace("4/4", "\\\n4/4 # the front"),
        SQUARE.replace("1/1 2/2 3/3 4/4", "-4/-4 -3/-3 -2/-2 -1/-1") + "v 9 9 9\nvt 0.5 0.5\n",
    ],
    ids=["windows", "spacing", "relative indices"],
)
def test_an_obj_reads_the_same_however_it_is_written(tmp_path, obj):
    assert np.array_equal(read_voxels(square(tmp_path / "a", obj=obj), 32), read_voxels(square(tmp_path / "b"), 32))


def test_a_texture_can_be_clamped(tmp_path):
    path = square(tmp_path, "-o 1 0 0 -imfchan r -clamp on wood.png")
    assert quarters(read_voxels(path, 32)) == QUARTERS[:, [1, 1]].tolist()


@pytest.mark.parametrize("folder", ["images", "Textures"])
def test_a_texture_may_lie_in_a_folder_beside_the_mesh_s(tmp_path, folder):
    path = square(tmp_path / "models", f"../{folder}/wood.png")
    (tmp_path / folder).mkdir()
    (tmp_path / "models/wood.png").rename(tmp_path / folder / "wood.png")
    assert quarters(read_voxels(path, 32)) == QUARTERS.tolist()


def test_a_texture_s_name_counts_from_its_material_file(tmp_path):
    square(tmp_path / "paints")
    (tmp_path / "a.obj").write_text(SQUARE.replace("my paint", "paints/my paint"), encoding="utf-8")
    assert quarters(read_voxels(tmp_path / "a.obj", 32)) == QUARTERS.tolist()


@pytest.mark.parametrize(
    ("encoding", "used", "other"),
    [("cp1251", "ткань", "сталь"), ("shift_jis", "木の表", "布の表"), ("gbk", "木头", "金属"), ("utf-8", "é", "è")],
)
def test_material_names_stay_distinct_in_any_encoding(tmp_path, encoding, used, other):
    (tmp_path / "my paint.mtl").write_bytes(f"newmtl {used}\nKd 1 0 0\nnewmtl {other}\nKd 0 0 1\n".encode(encoding))
    (tmp_path / "a.obj").write_bytes(SQUARE.replace("usemtl paint", f"usemtl {used}").encode(encoding))
    assert colors(read_voxels(tmp_path / "a.obj", 16)) == [[255, 0, 0]]


def test_a_link_does_not_lead_out_of_the_folder(tmp_path):
    Image.fromarray(QUARTERS).save(tmp_path / "private.png")
    path = square(tmp_path / "mesh", "link.png")
    (tmp_path / "mesh/link.png").symlink_to(tmp_path / "private.png")
    with pytest.warns(UserWarning, match="not in the mesh's folder"):
        read_voxels(path, 16)


def test_a_concave_polygon_keeps_its_gap(tmp_path):
    arch = [(0, 0), (1, 0), (1, 2), (2, 2), (2, 0), (3, 0), (3, 3), (0, 3)]
    (tmp_path / "arch.obj").write_text(
        "".join(f"v {x} {y} 0\n" for x, y in arch) + "f 1 2 3 4 5 6 7 8\n", encoding="utf-8"
    )
    front = filled(read_voxels(tmp_path / "arch.obj", 32)).any(axis=2)
    assert front.sum() == 700
    assert not front[11:21, :21].any()


def test_missing_paint_gives_a_warning_and_a_plain_colour(tmp_path):
    path = square(tmp_path, "lost.png")
    with pytest.warns(UserWarning, match=r"lost\.png"):
        assert colors(read_voxels(path, 16)) == [[51, 102, 153]]
    (tmp_path / "my paint.mtl").unlink()
    with pytest.warns(UserWarning, match=r"my paint\.mtl"):
        assert len(colors(read_voxels(path, 16))) == 1


@pytest.mark.parametrize(
    "name", ["../private.png", "{}/private.png", "../images/../private.png", "../other/private.png"]
)
def test_no_file_outside_the_folder_is_read(tmp_path, name):
    for folder in "images", "other":
        (tmp_path / folder).mkdir()
    for folder in ".", "other":
        Image.fromarray(QUARTERS).save(tmp_path / folder / "private.png")
    with pytest.warns(UserWarning, match="not in the mesh's folder"):
        assert colors(read_voxels(square(tmp_path / "mesh", name.format(tmp_path)), 16)) == [[51, 102, 153]]


@pytest.mark.parametrize("side", [32, 64, 128])
def test_text2shape_voxels_come_out_as_their_mesh_would(tmp_path, side):
    """The corner as ShapeNet would hold it, facing -Z, in the file's order of y, z, x."""
    unit = side // 6
    voxels = np.zeros((4, side, side, side), np.uint8)
    paint = np.reshape([200, 100, 50, 255], (4, 1, 1, 1))
    voxels[:, :unit, unit : 2 * unit, : 6 * unit] = paint
    voxels[:, : 4 * unit, unit : 2 * unit, 5 * unit : 6 * unit] = paint
    voxels[:, :unit, : 2 * unit, 5 * unit : 6 * unit] = paint
    nrrd.write(str(tmp_path / "corner.nrrd"), voxels, compression_level=1)
    grid = read_voxels(tmp_path / "corner.nrrd", 32)
    assert np.array_equal(filled(grid), filled(saved(corner(), tmp_path / "corner.stl")))
    assert colors(grid) == [[200, 100, 50]]


def nrrd_bytes(sizes, data):
    return f"NRRD0004\ntype: uint8\ndimension: 4\nsizes: {sizes}\nencoding: gzip\n\n".encode() + gzip.compress(data)


BAD_FILES = {
    "huge.nrrd": (nrrd_bytes("4 4000 4000 4000", b""), "limit is 256"),
    "grey.nrrd": (nrrd_bytes("1 2 2 2", bytes(8)), "not Text2Shape's"),
    "long.nrrd": (nrrd_bytes("4 2 2 2", bytes(10_000)), "should take 32 bytes"),
    "air.nrrd": (nrrd_bytes("4 2 2 2", bytes(32)), "no filled voxel"),
    "empty.nrrd": (b"", "damaged"),
    "empty.stl": (b"", "no triangles"),
    "text.glb": (b"not a model", "damaged"),
    "old.glb": (b"glTF\x01" + bytes(15), "is glTF 1.0"),
    "lfs.glb": (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
    "curved.obj": (b"surf 0 1 0 1 1 2 3 4\n", "free-form surface"),
    "points.obj": (b"v 0 0 0\n", "no triangles"),
    "comma.obj": (b"v 0 0 0\nv 0,5 0 0\n", "line 2"),
    "index.obj": (b"v 0 0 0\nf 1 2 3\n", "a vertex that the file does not have"),
    "draco.gltf": (json.dumps({"extensionsUsed": ["KHR_draco_mesh_compression"]}).encode(), "draco"),
    "huge.gltf": (json.dumps({"accessors": [{"count": 10**10}]}).encode(), "2,000,000 triangles"),
    "huge.ply": (b"ply\nformat ascii 1.0\nelement face 9000000\nend_header\n", "2,000,000 triangles"),
    "lonely.gltf": (json.dumps({"buffers": [{"uri": "lost.bin"}]}).encode(), r"lost\.bin"),
    "chair.fbx": (b"", r"must end in \.nrrd"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(tmp_path, name):
    content, cause = BAD_FILES[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{cause}") as caught:
        read_voxels(tmp_path / name)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("kind", ["glb", "ply", "stl", "ply ascii", "stl_ascii"])
def test_a_file_that_is_cut_short_is_refused(tmp_path, kind):
    content = corner().export(file_type="ply", encoding="ascii") if " " in kind else corner().export(file_type=kind)
    content = content.encode() if isinstance(content, str) else content
    path = tmp_path / f"cut.{kind[:3]}"
    path.write_bytes(content[:-100])
    with pytest.raises(InputError):
        read_voxels(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"lost\.glb: No such file"):
        read_voxels(tmp_path / "lost.glb")


def test_real_text2shape_chairs_face_forward(test_data):
    for start in "374bec", "6730f6", "791c14", "b654fe":
        (path,) = (test_data / "text2shape").rglob(f"{start}*.nrrd")
        assert np.argwhere(filled(read_voxels(path))[:, 52:])[:, 2].mean() < 26  # the backrest


@pytest.mark.slow
def test_real_meshes_come_out_whole_and_in_proportion(test_data):
    paths = [*(test_data / "meshes").rglob("*.glb"), *(test_data / "meshes").rglob("*.obj")]
    assert paths
    for path in paths:
        with warnings.catch_warnings(action="ignore"):  # three of them lack a texture or a material
            mask, extents = filled(read_voxels(path)), trimesh.load_scene(path, skip_materials=True).extents
        assert ndimage.label(mask)[1] == 1, path.name
        assert np.ptp(np.argwhere(mask), axis=0) + 1 == pytest.approx(60 * extents / extents.max(), abs=2), path.name
