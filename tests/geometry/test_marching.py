"""scikit-image stands in for PyMCubes where that has no wheel, and must make the very same triangles."""

import numpy as np
import pytest
import trimesh

from t2s_lab.geometry import marching
from t2s_lab.geometry.grid import centers


def triangles(vertices, faces):
    """The corners of every face, (m, 3, 3), in an order that depends only on the surface and its winding."""
    turned = np.take_along_axis(faces, (faces.argmin(1)[:, None] + np.arange(3)) % 3, 1)
    return vertices[turned[np.lexsort(turned.T)]]


@pytest.fixture
def march_with_both(monkeypatch):
    pytest.importorskip("mcubes", reason="PyMCubes has no wheel for this Python")

    def march(values):
        for library in marching.by_pymcubes, marching.by_scikit_image:
            monkeypatch.setattr(marching, "march_box", library)
            yield triangles(*marching.march(values))

    return march


def test_both_libraries_agree_on_noise_that_holds_every_case_of_a_cell(march_with_both):
    values = np.random.default_rng(0).normal(size=(19, 20, 21))
    cells = np.lib.stride_tricks.sliding_window_view(values > 0, (2, 2, 2)).reshape(-1, 8)
    assert len(np.unique(cells, axis=0)) == 256
    np.testing.assert_allclose(*march_with_both(values), atol=1e-4)


def test_both_libraries_agree_on_a_ring_that_takes_many_boxes_and_leaves_the_grid(march_with_both):
    x, y, z = np.indices((90, 40, 70)) - np.reshape([44.3, 19.6, 34.1], (3, 1, 1, 1))
    first, second = march_with_both(6 - np.hypot(np.hypot(x, z) - 32, y))
    assert len(first) > 10_000
    np.testing.assert_allclose(first, second, atol=1e-4)


def test_scikit_images_float32_vertices_stay_apart_at_the_finest_resolution(monkeypatch):
    monkeypatch.setattr(marching, "march_box", marching.by_scikit_image)
    values = np.random.default_rng(0).choice([0, 1e-9, 1, 1e9, -1e9, np.nan], (512, 3, 3))
    vertices, faces = marching.march(values)
    mesh = trimesh.Trimesh(centers(vertices, 512), faces)  # which merges vertices that coincide
    assert len(mesh.vertices) == len(vertices)
    assert mesh.is_volume
    assert marching.march(np.full((4, 4, 4), -1.0))[1].shape == (0, 3)
