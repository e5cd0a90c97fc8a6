"""Checks for lesson 10."""

from collections.abc import Callable

import numpy as np
from scipy.stats import wasserstein_distance

from t2s_lab.course.exercise import exercise, expect
from t2s_lab.geometry.overlap import iou


@exercise
def slab_iou(answer: Callable[[int, int], float]) -> str:
    levels = np.arange(64)
    for thickness, shift in (3, 1), (20, 2), (4, 0), (2, 5):
        slab = levels < thickness
        mistakes = {
            "You divided by one slab. The union is thicker than that.": (thickness - shift) / thickness,
            "Slabs that do not touch share nothing: IoU is never negative.": (thickness - shift) / (thickness + shift),
        }
        given = f"For a thickness of {thickness} and a shift of {shift}"
        expect(answer(thickness, shift), iou(slab, np.roll(slab, shift)), given, mistakes)
    return "One voxel of error halves the IoU of a three-voxel top, and takes a tenth from a twenty-voxel cushion."


@exercise
def grey_emd(answer: Callable[[np.ndarray, np.ndarray], float]) -> str:
    for a, b in np.array([[[0.9, 0.1, 0.5], [0.3, 0.7, 0.6]], [[0.0, 1.0, 0.2], [0.2, 0.0, 1.0]]]):
        mistakes = {
            "You paired the voxels in the order given. The mover may choose any pairing.": abs(a - b).mean(),
            "You compared the mean greys, but black and white together are not mid-grey.": abs(a.mean() - b.mean()),
            "That is the total distance. Each voxel carries 1/n of the paint.": len(a) * wasserstein_distance(a, b),
        }
        expect(answer(a.copy(), b.copy()), wasserstein_distance(a, b), f"For {a} and {b}", mistakes)
    return "Sorting forgets where each grey was, which is why EMD cannot see a colour on the wrong part."


@exercise
def coverage(answer: Callable[[np.ndarray, np.ndarray], float]) -> str:
    real = np.array([[0.0, 0], [10, 0], [0, 10], [10, 10], [20, 20]])
    generated = np.array([[1.0, 0], [0, 1], [-1, -1], [9, 1]])
    mistakes = {
        "You divided by the number of generated shapes. Coverage is a share of the real ones.": 2 / 4,
        "Count each real shape once, and search from each generated shape among the real ones.": 4 / 5,
        "You searched from each real shape among the generated ones. Turn it round.": 3 / 4,
    }
    expect(answer(real, generated), 2 / 5, "For four shapes that crowd round two of five real ones", mistakes)
    expect(answer(real, real[::-1] + 1), 1, "For one generated shape beside each real one")
    return "A model that collapses to a few good shapes cannot hide from coverage, though a memoriser still can."
