import numpy as np
import pytest

from t2s_lab.geometry.grid import SOFTNESS, centers
from t2s_lab.geometry.srgb import from_linear, to_linear
from t2s_lab.geometry.surface import grid_surface


@pytest.mark.parametrize(("soft", "voxels_off", "cosine"), [(True, 0.03, 0.99), (False, 0.35, 0.85)])
def test_a_ball_of_voxels_is_round_and_takes_no_color_from_empty_voxels(soft, voxels_off, cosine):
    points = centers(np.moveaxis(np.indices((32,) * 3), 0, -1), 32)
    distances = (np.linalg.norm(points, axis=-1) - 0.3) * 32
    alpha = np.rint(255 / (1 + np.exp(distances / SOFTNESS))) if soft else 255 * (distances < 0)
    colors = np.where(points[..., :1] > 0, (200, 0, 0), (0, 0, 200)) * (alpha[..., None] > 0)
    surface = grid_surface(np.concatenate([colors, alpha[..., None]], -1).astype(np.uint8))

    radii = np.linalg.norm(surface.vertices, axis=1)
    assert np.abs(radii - 0.3).max() * 32 < voxels_off
    assert ((surface.normals() * surface.vertices).sum(1) / radii).min() > cosine
    assert np.array_equal(surface.colors, np.where(surface.vertices[:, :1] > 0, (200, 0, 0), (0, 0, 200)))
    assert surface.trimesh().is_volume
    assert np.array_equal(surface.trimesh().visual.vertex_colors[:, :3], surface.colors)


def test_smoothing_keeps_a_rod_one_voxel_thick_that_touches_the_border():
    grid = np.zeros((16, 16, 16, 4), np.uint8)
    grid[0, :, 5] = (9, 8, 7, 255)
    surface = grid_surface(grid)
    assert surface.trimesh().is_volume
    assert np.ptp(surface.vertices[:, 1]) >= 15 / 16
    assert (surface.colors == (9, 8, 7)).all()


def test_an_empty_grid_gives_an_empty_surface():
    assert [array.shape for array in grid_surface(np.zeros((16, 16, 16, 4), np.uint8))] == [(0, 3)] * 3


def test_every_srgb_level_survives_a_trip_through_linear_light():
    levels = np.arange(256, dtype=np.uint8)
    assert np.array_equal(from_linear(to_linear(levels)), levels)
    assert to_linear(levels)[128] == pytest.approx(0.21586, abs=1e-5)
