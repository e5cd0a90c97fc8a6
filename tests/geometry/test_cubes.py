import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from t2s_lab.geometry.cubes import cube_surface
from t2s_lab.geometry.grid import filled


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.integers(0, 999), st.integers(1, 6))
def test_the_squares_face_outwards_enclose_the_filled_voxels_and_wear_their_colors(seed, size):
    grid = np.random.default_rng(seed).integers(0, 256, (size, size, size, 4), np.uint8)
    surface = cube_surface(grid, checker=0)
    middles, areas = surface.vertices[surface.faces].mean(1), surface.area_vectors()
    assert (middles * areas).sum() / 3 == approx(filled(grid).mean(), abs=1e-5)
    behind = ((middles - areas * size + 0.5) * size).astype(int)  # half a voxel inwards
    assert filled(grid)[*behind.T].all()
    assert np.array_equal(grid[*behind.T, :3], surface.colors[surface.faces[:, 0]])


def test_hidden_sides_are_left_out_and_every_other_voxel_is_darker():
    block = cube_surface(np.full((3, 3, 3, 4), 200, np.uint8), checker=0.25)
    assert len(block.faces) == 6 * 9 * 2
    assert (block.colors == 150).mean() == approx(4 / 9)
    assert len(cube_surface(np.zeros((3, 3, 3, 4), np.uint8)).faces) == 0
