import itertools

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from t2s_lab.errors import InputError
from t2s_lab.geometry.axes import rotation
from t2s_lab.geometry.grid import FILL, centers, filled
from t2s_lab.geometry.painted import Painted
from t2s_lab.geometry.rays import cast_rays
from t2s_lab.geometry.resample import resample
from t2s_lab.geometry.voxelize import voxelize

RED, BLUE = (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)
seeded = settings(derandomize=True, deadline=None, max_examples=25, database=None)
seeds = st.integers(0, 2**32 - 1)


def box(low, high, without=()):
    """A box's triangles, less the sides with the given outward normals."""
    mesh = trimesh.creation.box(bounds=[low, high])
    return mesh.triangles[[tuple(normal) not in without for normal in mesh.face_normals.round()]]


def paint(triangles, color=RED):
    return Painted(triangles, np.broadcast_to(color, triangles.shape))


def solid(*triangles, resolution=64):
    return filled(voxelize([paint(np.concatenate(triangles))], resolution))


def pieces(mask):
    return ndimage.label(mask)[1]


def table(leg=4.0):
    """A top with an apron all round, on four legs. It is 60 long, so a unit is a voxel."""
    corners = itertools.product((1.1, 58.9 - leg), (1.1, 38.9 - leg))
    legs = [box((x, 0, z), (x + leg, 37, z + leg)) for x, z in corners]
    sides = [box((x, 26, 1), (x + 2, 37, 39)) for x in (1, 57)] + [box((1, 26, z), (59, 37, z + 2)) for z in (1, 37)]
    return np.concatenate([box((0, 36, 0), (60, 40, 40)), *legs, *sides])


def test_a_ball_fills_the_voxels_whose_centres_are_inside_it():
    mask = solid(trimesh.creation.icosphere(4).triangles)
    radii = np.linalg.norm(centers(np.indices(mask.shape), 64), axis=0)
    assert mask[radii < FILL / 2 - 0.002].all()
    assert not mask[radii > FILL / 2 + 0.005].any()


@pytest.mark.parametrize("resolution", [16, 33, 64])
def test_the_shape_is_centred_and_fills_the_frame(resolution):
    where = np.argwhere(solid(table() + 500, resolution=resolution))
    assert (where.min(0) + where.max(0) == resolution - 1).all()
    assert abs(np.ptp(where[:, 0]) + 1 - FILL * resolution) <= 1


@pytest.mark.parametrize("unit", [1e-5, 0.0254, 1e6])
def test_the_unit_changes_nothing(unit):
    assert np.array_equal(solid(table() * unit), solid(table()))


def test_the_space_under_a_top_stays_empty_however_the_faces_are_turned():
    clean = solid(table())
    assert not clean[8:56, :48, 18:46].any()
    mixed = table()
    mixed[::3] = mixed[::3, ::-1]
    for triangles in table()[:, ::-1], mixed, np.concatenate([table(), table()]):
        assert np.array_equal(solid(triangles), clean)


def test_the_space_under_a_hanging_cloth_stays_empty():
    cloth = box((-1, 5, -1), (61, 40.1, 41), without=[(0, -1, 0)])
    assert not solid(table(), cloth)[10:54, :46, 20:44].any()


@pytest.mark.parametrize("side", [(0, -1, 0), (1, 0, 0), (0, 0, -1)])
def test_a_box_with_a_side_missing_is_solid(side):
    assert solid(box((0, 0, 0), (60, 30, 20), without=[side])).sum() == 60 * 30 * 20


def test_a_leg_that_is_open_at_both_ends_is_solid():
    assert solid(box((0, 0, 0), (8, 60, 8), without=[(0, 1, 0), (0, -1, 0)])).sum() == 8 * 60 * 8


@pytest.mark.parametrize("leg", [0.01, 0.3, 0.9])
def test_thin_legs_are_one_voxel_thick_and_reach_the_floor(leg):
    mask = solid(table(leg))
    assert pieces(mask) == 1
    assert (mask[:, 12:36].sum(axis=(0, 2)) == 4).all()


def test_a_gap_of_one_voxel_stays_open():
    assert pieces(solid(box((0, 0, 0), (29, 10, 10)), box((30, 0, 0), (60, 10, 10)))) == 2


@seeded
@given(seeds, st.sampled_from([0.0002, 0.005, 0.03]))
def test_a_slanting_rod_stays_in_one_piece(seed, radius):
    direction = trimesh.unitize(np.random.default_rng(seed).normal(size=3))
    rod = trimesh.creation.cylinder(radius, segment=[(0, 0, 0), direction], sections=5)
    mask = solid(rod.triangles, resolution=32)
    assert pieces(mask) == 1
    assert np.ptp(np.argwhere(mask), axis=0).max() >= 28


@seeded
@given(seeds)
def test_a_slanting_sheet_has_no_holes(seed):
    sheet = np.array([[(0, 0, 0), (1, 0, 0), (1, 0, 1)], [(0, 0, 0), (1, 0, 1), (0, 0, 1)]], float)
    sheet[..., 1] = sheet[..., ::2] @ np.random.default_rng(seed).uniform(-0.5, 0.5, 2)
    assert solid(sheet, resolution=32).any(axis=1)[1:31, 1:31].all()


@seeded
@given(seeds)
def test_a_ray_leaves_a_closed_mesh_as_often_as_it_enters_even_through_vertices(seed):
    hull = trimesh.convex.convex_hull(np.random.default_rng(seed).integers(1, 12, (20, 3)))
    for axis in range(3):
        hits = cast_rays(hull.triangles, axis)
        assert set(np.bincount(hits.rays)) == {0, 2}
        assert not np.bincount(hits.rays, hits.signs).any()


@seeded
@given(seeds, st.sampled_from([0.2, 0.47, 0.94, 1.5]))
def test_resampling_never_breaks_a_path_or_mixes_values(seed, scale):
    rng = np.random.default_rng(seed)
    steps = np.eye(3, dtype=int)[rng.integers(0, 3, 80)] * rng.choice([-1, 1], (80, 1))
    cells = np.zeros((20, 20, 20), np.uint8)
    cells[*(10 + steps.cumsum(0)).clip(0, 19).T] = rng.choice([10, 200], 80)
    result = resample(cells, scale, 32)
    assert pieces(result) == 1
    assert set(np.unique(result)) <= {0, 10, 200}


def test_a_cloth_hides_the_top_under_it_and_the_inside_takes_the_nearest_colour():
    cloth = box((0, 10, 0), (30, 10.01, 40))
    grid = voxelize([paint(box((0, 0, 0), (60, 10, 40))), paint(cloth, BLUE)], 64)
    assert grid[15, 36, 32].tolist() == grid[15, 34, 32].tolist() == [0, 0, 255, 255]
    assert grid[45, 36, 32].tolist() == grid[15, 28, 32].tolist() == [255, 0, 0, 255]
    assert not grid[~filled(grid)].any()


def doubled(triangles, lining_first):
    """As ShapeNet stores a surface: red facing out, and blue facing in."""
    parts = [paint(triangles), paint(triangles[:, ::-1], BLUE)]
    return parts[::-1] if lining_first else parts


@pytest.mark.parametrize("lining_first", [False, True])
@pytest.mark.parametrize(
    "triangles",
    [
        table(),
        table(0.1),
        table() @ trimesh.transformations.euler_matrix(0.3, 0.5, 0.7)[:3, :3],
        trimesh.creation.icosphere(2).triangles,
    ],
    ids=["table", "wire legs", "tilted", "ball"],
)
def test_of_doubled_faces_the_outer_one_shows(triangles, lining_first):
    grid = voxelize(doubled(triangles, lining_first), 32)
    assert np.array_equal(filled(grid), solid(triangles, resolution=32))
    assert grid[filled(grid), 0].min() >= 254


def test_doubled_faces_fill_an_open_box_as_single_ones_do():
    open_box = box((0, 0, 0), (60, 30, 20), without=[(0, -1, 0)])
    assert filled(voxelize(doubled(open_box, True), 64)).sum() == 60 * 30 * 20


def test_every_pair_of_axes_gives_a_rotation():
    for up, front in itertools.permutations("xyz", 2):
        for signs in itertools.product(["", "-"], repeat=2):
            assert np.linalg.det(rotation(signs[0] + up, signs[1] + front)) == pytest.approx(1)
    assert (rotation("Z", "-y") @ [1, -2, 3]).tolist() == [1, 3, 2]


@pytest.mark.parametrize(("up", "front"), [("z", "z"), ("y", "-y"), ("w", "z"), ("", "z"), (None, "z")])
def test_impossible_axes_are_refused(up, front):
    with pytest.raises(InputError, match="up"):
        rotation(up, front)


@pytest.mark.parametrize(
    ("triangles", "resolution", "cause"),
    [
        (np.zeros((2, 3, 3)), 64, "no triangle with any area"),
        (table() * np.nan, 64, "not a finite number"),
        (np.tile(table(), (1000, 1, 1)), 64, "too much surface"),
        (table(), 512, "up to 256"),
    ],
)
def test_unusable_meshes_are_refused(triangles, resolution, cause):
    with pytest.raises(InputError, match=cause):
        solid(triangles, resolution=resolution)
