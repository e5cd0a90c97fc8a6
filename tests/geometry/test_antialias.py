import numpy as np
from scipy.special import logit

from t2s_lab.geometry.antialias import antialiased
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.marching import march


def test_no_voxel_is_gained_lost_or_recoloured():
    grid = np.random.default_rng(0).integers(256, size=(64, 64, 64, 4), dtype=np.uint8)
    grid[..., 3] = 255 * (grid[..., 3] > 200)
    soft = antialiased(grid).grid()
    assert np.array_equal(filled(soft), filled(grid))
    assert np.array_equal(soft[filled(grid), :3], grid[filled(grid), :3])


def test_a_ball_s_staircase_is_smoothed():
    grid = np.zeros((64, 64, 64, 4), np.uint8)
    grid[np.linalg.norm(np.indices((64,) * 3) - 31.5, axis=0) < 20] = 255

    def roughness(alpha):
        return np.linalg.norm(march(logit(alpha / 255).clip(-4, 4).astype(np.float32))[0] - 31.5, axis=1).std()

    assert roughness(antialiased(grid).alpha) < 0.6 * roughness(grid[..., 3])
