import numpy as np
import pytest

from t2s_lab.course.checks import shapes as checks
from t2s_lab.course.exercise import WRONG


def block_means(grid):
    return grid.reshape(2, 2, 2, 2, 2, 2, -1).mean((1, 3, 5))


@pytest.mark.parametrize(
    ("check", "answer", "says"),
    [
        (checks.crossing, lambda p, q, a, b, level: (p + q) / 2, "middle"),
        (checks.crossing, lambda p, q, a, b, level: q + a / (a - b) * (p - q), "wrong end"),
        (checks.crossing, lambda p, q, a, b, level: p + a / (a - b) * (q - p), "ignores the level"),
        (checks.halve, block_means, "black of the air"),
        (checks.halve, lambda grid: grid[::2, ::2, ::2], "one voxel of the eight"),
        (checks.halve, lambda grid: block_means(grid * grid[..., 3:]) / block_means(grid[..., 3:]), "0 / 0"),
        (checks.box_distance, lambda points, half: (abs(points) - half).max(1), "Pythagoras"),
        (checks.box_distance, lambda points, half: np.linalg.norm((abs(points) - half).clip(0), axis=1), "yours is 0"),
    ],
)
def test_a_likely_mistake_is_explained(check, answer, says):
    verdict = check(answer)
    assert verdict.outcome == WRONG and says in verdict.message
