import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from t2s_lab.errors import InputError
from t2s_lab.geometry.field import field_grid, sample_field
from t2s_lab.geometry.grid import centers


def rods(ends, radius, slope=128):
    """Logits like a trained decoder's: they fall with distance, then saturate."""

    def field(points):
        assert points.dtype == np.float32
        assert len(points) > 0
        distances = []
        for a, b in np.float32(ends):
            along = ((points - a) * (b - a)).sum(1) / max(((b - a) ** 2).sum(), 1e-9)
            distances.append(np.linalg.norm(points - a - along.clip(0, 1)[:, None] * (b - a), axis=1))
        return (slope * (radius - np.min(distances, 0))).clip(-6, 6)

    return field


def assert_like_dense(field, resolution):
    sparse, dense = sample_field(field, resolution), sample_field(field, resolution, dense=True)
    inside = dense > 0
    assert np.array_equal(sparse > 0, inside)
    beside_surface = ndimage.maximum_filter(inside, 3) != ndimage.minimum_filter(inside, 3, mode="constant")
    assert np.array_equal(sparse[beside_surface], dense[beside_surface])


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.integers(0, 999), st.integers(16, 90), st.sampled_from([90, 128, 160]))
def test_thin_rods_and_loose_specks_are_found(seed, resolution, slope):
    ends = np.random.default_rng(seed).uniform(-0.5, 0.5, (3, 2, 3))
    ends[0, 1] = ends[0, 0]
    assert_like_dense(rods(ends, 0.75 / 64, slope), resolution)


def test_a_part_that_the_coarse_grid_cannot_see_is_followed_to_its_end():
    leg = rods([[(0, 0, 0), (0, -0.45, 0)]], 0.012, slope=5000)
    body = rods([[(0, 0, 0), (0.1, 0, 0)]], 0.1)
    assert sample_field(leg, 32).max() == -6
    assert_like_dense(lambda points: np.maximum(leg(points), body(points)), 64)


def test_queries_grow_with_the_surface_not_the_volume():
    ball, counts = rods([[(0, 0, 0), (0, 0, 0)]], 0.25), []
    sample_field(lambda points: counts.append(len(points)) or ball(points), 192)
    assert sum(counts) < 192**3 / 20


def test_grid_is_painted_only_where_filled():
    def field(points):
        return points[:, 0] - 0.25

    def paint(points):
        assert (field(points) > 0).all()
        return np.where(points > 0, 200, 10).astype(np.uint8)

    grid = field_grid(field, paint, 48)
    assert (grid.shape, grid.dtype) == ((48, 48, 48, 4), np.uint8)
    assert np.array_equal(grid[:, 0, 0, 3], 255 * (centers(np.arange(48), 48) > 0.25))
    assert grid[40, 40, 3].tolist() == [200, 200, 10, 255]
    assert not grid[:36].any()


def test_an_empty_grid_needs_no_paint():
    assert not field_grid(lambda points: np.full(len(points), -8.0), None, 64).any()


@pytest.mark.parametrize("resolution", [15, 513, 64.0])
def test_wrong_resolutions_are_refused(resolution):
    with pytest.raises(InputError, match="resolution"):
        sample_field(None, resolution)
