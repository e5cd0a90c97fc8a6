"""Lesson 11: your own data."""

from collections.abc import Callable

import numpy as np

from t2s_lab.course.exercise import exercise, expect, require

Rows = list[tuple[str, str]]


@exercise
def steps_for(answer: Callable[[float, int, int, int], int]) -> str:
    mistakes = {
        "Each process takes a batch of its own at every step.": 375_000,
        "That is one epoch.": 12_000 / 128,
    }
    expect(answer(1000, 12_000, 32, 4), 93_750, "For 1,000 epochs of 12,000 shapes, 32 on each of 4 GPUs", mistakes, 0)
    mistakes = {"Round up, or the last examples are never reached.": 7, "Steps are whole: round up.": 7.5}
    mistakes["Round once, at the end: batches run on from one epoch into the next."] = 9
    expect(answer(3, 10, 4, 1), 8, "For 3 epochs of 10 shapes in batches of 4", mistakes, 0)
    return "The paper's auto-encoder takes about 94,000 such steps. Time a hundred before you book the machine."


@exercise
def split_rows(answer: Callable[[Rows], tuple[Rows, Rows]]) -> str:
    rows = [(f"shape {shape}", f"caption {number}") for number in range(3) for shape in range(20)]
    rows += [("shape 3", f"caption {number}") for number in range(3, 9)]
    train, test = answer(list(rows))
    require(sorted([*train, *test]) == sorted(rows), "Every row should be in exactly one of the two lists.")
    trained, tested = ({shape for shape, _ in part} for part in (train, test))
    shared = len(trained & tested)
    require(
        not shared, f"{shared} shapes have captions on both sides, so the test would reward learning them by heart."
    )
    require(len(tested) == 4, f"A fifth of 20 shapes is 4, but your test set has {len(tested)}.")
    again = {shape for shape, _ in answer(rows[::-1])[1]}
    require(again == tested, "The same rows in another order gave another test set. Sort the shapes first.")
    _, test = answer([(f"table {shape}", "a table") for shape in range(35)])
    require(len(test) == 7, f"A fifth of 35 shapes is 7, but your test set has {len(test)}.")
    return "`prepare` splits by shape too. It cannot see that two files hold the same shape, so remove copies first."


@exercise
def to_our_axes(answer: Callable[[np.ndarray], np.ndarray]) -> str:
    stored = np.arange(4 * 3**3, dtype=np.uint8).reshape(4, 3, 3, 3)
    wanted = np.array([stored[:, y, 2 - z, 2 - x] for x, y, z in np.ndindex(3, 3, 3)]).reshape(3, 3, 3, 4)
    mistakes = {
        "The chair is upright but faces away: index 0 of front-to-back is its front, and ours is +Z.": wanted[
            ::-1, :, ::-1
        ],
        "Reversing one axis gives a mirror image. A half turn reverses two.": wanted[::-1],
        "That is a mirror image, and it faces away. A half turn reverses both level axes.": wanted[:, :, ::-1],
        "The channels are last, but the chair lies on its side: up must be the second axis.": np.moveaxis(
            stored, 0, -1
        ),
    }
    expect(answer(stored.copy()), wanted, "For a grid of side 3", mistakes)
    stored, wanted = np.zeros((4, 5, 5, 5), np.uint8), np.zeros((5, 5, 5, 4), np.uint8)
    stored[:, 3, 0, 2] = wanted[2, 3, 4] = 10, 20, 30, 255
    expect(answer(stored), wanted, "For one voxel at the front of a grid of side 5")
    return "A mirrored chair looks fine, so no preview would have shown that slip. A desk's drawers would change sides."
