import numpy as np
import pytest

from t2s_lab.geometry.overlap import agreement, iou, surface_f_score


def cube(shift):
    grid = np.zeros((64, 64, 64), bool)
    grid[10 + shift : 30 + shift, 10:30, 10:30] = True
    return grid


def test_known_answers():
    assert iou(cube(0), cube(10)) == pytest.approx(1 / 3)
    assert agreement(cube(0), cube(2), slack=2) == 1
    assert agreement(cube(0), cube(4), slack=2) == 0.9
    assert surface_f_score(cube(0), cube(1)) == 1  # one voxel is under 2% of sixty
    assert 0.5 < surface_f_score(cube(0), cube(3)) < 0.8
    assert surface_f_score(cube(0), cube(30)) == surface_f_score(cube(0), cube(0) & False) == 0
