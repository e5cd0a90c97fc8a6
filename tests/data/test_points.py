import numpy as np
import torch

from t2s_lab.data.points import occupancy_at, point_batch, surroundings_at
from t2s_lab.geometry.grid import centers
from t2s_lab.geometry.voxels import Voxels


def block(corner, color):
    grid = np.zeros((64, 64, 64, 4), np.uint8)
    grid[tuple(slice(start, start + 8) for start in corner)] = (*color, 255)
    return Voxels.from_grid(grid)


def test_occupancy_is_exact_at_voxel_centres_and_half_at_the_surface():
    alpha = torch.from_numpy(block((8, 24, 40), (9, 9, 9)).alpha / np.float32(255))[None, None]
    points = torch.from_numpy(centers(np.array([[8, 24, 40], [40, 24, 8], [7.5, 28, 44]]), 64))[None]
    assert occupancy_at(alpha, points).tolist() == [[1, 0, 0.5]]


def test_a_coarse_target_keeps_a_thin_part():
    alpha = torch.zeros(1, 1, 64, 64, 64)
    alpha[..., 8, 8, 8] = 1
    assert occupancy_at(alpha, torch.from_numpy(centers(np.array([[2, 2, 2]]), 16))[None], 16).item() == 1


def test_points_lie_near_a_shape_and_near_the_others_and_colours_lie_on_it():
    shapes = [block((4, 4, 4), (255, 0, 0)), block((50, 50, 50), (0, 0, 255))]
    batch = point_batch(shapes, 2000, 100, False, np.random.default_rng(0))
    near_own, near_other = ((batch.points[0] - middle).abs().amax(-1) < 0.15 for middle in (-0.375, 0.344))
    assert near_own.float().mean() > 0.6 and near_other.float().mean() > 0.1
    assert (batch.colors[1] == torch.tensor([0, 0, 1])).all()
    assert (occupancy_at(batch.grids / 255, batch.color_points) == 1).all()


def test_a_leg_is_thin_right_up_to_the_top_that_it_holds():
    alpha = torch.zeros(1, 1, 64, 64, 64)
    alpha[..., 8:56, 40:44, 8:56] = alpha[..., 31:33, :40, 31:33] = 1
    foot, joint, top = surroundings_at(alpha, torch.tensor([[[0, (y + 0.5) / 64 - 0.5, 0] for y in (10, 39, 42)]]))[0]
    assert foot == joint == 1 / 16 and top > 0.5
