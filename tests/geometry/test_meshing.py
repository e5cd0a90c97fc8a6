import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

from t2s_lab.geometry.grid import centers
from t2s_lab.geometry.marching import LARGEST, march, march_box
from t2s_lab.geometry.meshing import field_mesh


def ball(points, radius, center=(0, 0, 0)):
    return (128 * (radius - np.linalg.norm(points - np.float32(center), axis=1))).clip(-8, 8)


@pytest.mark.parametrize("resolution", [16, 41, 64, 131])
def test_a_ball_is_closed_and_has_its_volume(resolution):
    vertices, faces = field_mesh(lambda points: ball(points, 0.3), resolution)
    mesh = trimesh.Trimesh(vertices, faces)
    assert vertices.dtype == np.float32
    assert mesh.is_volume
    assert mesh.euler_number == 2
    assert mesh.volume == pytest.approx(4 / 3 * np.pi * 0.3**3, rel=0.03)
    assert np.allclose(mesh.center_mass, 0, atol=1e-4)


def test_sparse_and_dense_meshes_are_the_same():
    def field(points):
        return np.maximum(ball(points, 0.2), ball(points, 0.2, (0.4, 0.1, 0)))

    for sparse, dense in zip(field_mesh(field, 70), field_mesh(field, 70, dense=True)):
        assert np.array_equal(sparse, dense)


def test_welded_boxes_match_one_march_through_everything():
    points = centers(np.indices((80,) * 3).reshape(3, -1).T, 80)
    values = (ball(points, 0.55) + 0.013).round(1).reshape(80, 80, 80) + 0.05
    whole_vertices, whole_faces = march_box(np.pad(values, 1, constant_values=-LARGEST))
    vertices, faces = march(values)
    assert (len(vertices), len(faces)) == (len(whole_vertices), len(whole_faces))
    assert trimesh.Trimesh(vertices, faces).volume == pytest.approx(trimesh.Trimesh(whole_vertices, whole_faces).volume)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 999), st.lists(st.sampled_from([0, 1e-9, -1e-9, 1, -1, 1e9, -np.inf, np.nan]), min_size=1))
def test_any_values_stay_watertight_in_float32_at_the_finest_resolution(seed, levels):
    vertices, faces = march(np.random.default_rng(seed).choice([*levels, 1.0], (7, 8, 9)))
    corners = centers(vertices + 503, 512)[faces].reshape(-1, 3)  # as in an STL file, which shares no vertices
    mesh = trimesh.Trimesh(corners, np.arange(len(corners)).reshape(-1, 3))
    assert len(mesh.vertices) == len(vertices)
    assert mesh.is_volume


@pytest.mark.parametrize(("radius", "bodies"), [(0.04, 1), (0.08, 3)])
def test_only_small_pieces_and_cavities_are_dropped(radius, bodies):
    def field(points):
        hollow = np.minimum(ball(points, 0.3), -ball(points, radius))
        return np.maximum(hollow, ball(points, radius, (0.35, 0.35, 0.35)))

    mesh = trimesh.Trimesh(*field_mesh(field, 64), process=False)
    assert mesh.body_count == bodies
    assert mesh.is_volume


def test_a_full_field_is_closed_at_the_border():
    mesh = trimesh.Trimesh(*field_mesh(lambda points: np.full(len(points), 8.0), 48))
    assert mesh.is_volume
    assert 0.95 < mesh.volume <= 1


def test_an_empty_field_gives_empty_arrays():
    vertices, faces = field_mesh(lambda points: np.full(len(points), -8.0), 64)
    assert vertices.shape == faces.shape == (0, 3)
