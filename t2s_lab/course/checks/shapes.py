"""Checks for lesson 01, shapes as data."""

from collections.abc import Callable

import numpy as np

from t2s_lab.course.exercise import as_array, exercise, expect, require


@exercise
def crossing(answer: Callable) -> str:
    start, end = np.array([1.0, 0, 2]), np.array([1.0, 4, 2])
    mistakes = {
        "That is the edge's middle, whatever the values. It is what gives staircases.": [1, 2, 2],
        "You measured from the wrong end: the vertex is nearer to the value that is nearer to the level.": [1, 3, 2],
        "That is t, the share of the way along. Return the point itself.": 0.25,
    }
    expect(answer(start, end, 1.0, -3.0, 0.0), [1, 1, 2], "For values 1 and −3 at (1, 0, 2) and (1, 4, 2)", mistakes)
    mistakes = {"Your answer looks for 0, and ignores the level.": [1, -4 / 3, 2]}
    expect(answer(start, end, 0.2, 0.8, 0.65), [1, 3, 2], "For values 0.2 and 0.8, and the level 0.65", mistakes)
    return "That is all the arithmetic in marching cubes. The rest is a table of which vertices to join."


@exercise
def halve(answer: Callable) -> str:
    grid = np.zeros((4, 4, 4, 4))
    grid[0, 0, 0], grid[1, 0, 1] = (1, 0, 0, 0.75), (0, 0, 1, 0.25)
    grid[2:, :2, 2:] = 0, 1, 0, 1
    with np.errstate(all="ignore"):
        half = as_array(answer(grid))
    require(half.shape == (2, 2, 2, 4), f"A (4, 4, 4, 4) grid should become (2, 2, 2, 4), not {half.shape}.")
    require(np.isfinite(half).all(), "An empty block gives 0 / 0. Keep the divisor above zero.")
    expect(half[1, 0, 1], [0, 1, 0, 1], "For the solid green block grid[2:, :2, 2:]")
    given = "For a block with one red voxel of alpha 0.75, and one blue of alpha 0.25"
    mistakes: dict[str, object]
    mistakes = {"You kept one voxel of the eight, or the fullest. Take the mean of their alphas.": 0.75}
    expect(half[0, 0, 0, 3], 1 / 8, f"{given}, in alpha", mistakes)
    mistakes = {
        "You averaged in the black of the air, which darkens every surface. Weigh by alpha.": [1 / 8, 0, 1 / 8],
        "You weighed by alpha, but then divided by 8. Divide by the sum of the weights.": [0.75 / 8, 0, 0.25 / 8],
        "You counted both voxels alike. The fuller one should count for more.": [0.5, 0, 0.5],
    }
    expect(half[0, 0, 0, :3], [0.75, 0, 0.25], f"{given}, in colour", mistakes)
    grid = np.random.default_rng(0).uniform(0.1, 1, (6, 6, 6, 4))
    blocks = [grid[x : x + 2, y : y + 2, z : z + 2].reshape(8, 4) for x, y, z in 2 * np.argwhere(np.ones((3, 3, 3)))]
    wanted = [[*np.average(block[:, :3], 0, block[:, 3]), block[:, 3].mean()] for block in blocks]
    expect(answer(grid), np.reshape(wanted, (3, 3, 3, 4)), "For a random grid of side 6")
    return "Colours stay bright. But a leg that fills a quarter of a block gets alpha 0.25, and so counts as empty."


@exercise
def box_distance(answer: Callable) -> str:
    half = np.array([1.0, 2, 3])
    points = np.array([[3.0, 0, 0], [0, -2.5, 1], [4, 6, 0], [0.5, 0, 0], [0, 0, 0]])
    found = as_array(answer(points, half))
    require(found.shape == (5,), f"Five points should give five distances, not an array of shape {found.shape}.")
    box = "For half sides (1, 2, 3), at"
    expect(found[0], 2, f"{box} (3, 0, 0)", {"The sign is reversed: a distance is positive outside.": -2})
    expect(found[1], 0.5, f"{box} (0, −2.5, 1), below the box")
    mistakes: dict[str, object]
    mistakes = {"Past an edge, the nearest point is on that edge: combine the overshoots by Pythagoras.": 4}
    expect(found[2], 5, f"{box} (4, 6, 0)", mistakes)
    mistakes = {
        "Inside, yours is 0. It should be minus the distance to the nearest side.": [0, 0],
        "Inside, you took the farthest side. Take the nearest.": [-3, -3],
    }
    expect(found[3:], [-0.5, -1], f"{box} (0.5, 0, 0) and (0, 0, 0)", mistakes)
    found = answer(np.array([[-6.0, -3, 3], [1, -0.75, 0]]), np.array([4.0, 1, 2]))
    expect(found, [3, -0.25], "For half sides (4, 1, 2), at (−6, −3, 3) and (1, −0.75, 0)")
    return "With np.minimum to join boxes, you can now write a table in five lines."
