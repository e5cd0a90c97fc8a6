"""Likely wrong answers. tests/test_notebooks.py tries the right ones."""

import pytest

from t2s_lab.course.checks import autoencoder as checks
from t2s_lab.course.exercise import WRONG


@pytest.mark.parametrize(
    ("check", "answer", "says"),
    [
        (checks.inside_color_loss, lambda c, t, inside: (c - t).square().sum(1).mean(), "outside"),
        (checks.inside_color_loss, lambda c, t, inside: ((c - t).square().sum(1) * inside).mean(), "all the points"),
        (checks.inside_color_loss, lambda c, t, inside: (c - t)[inside].square().mean(), "red, green and blue"),
        (checks.inside_color_loss, lambda c, t, inside: (c - t)[inside].square().sum(1).mean(), "no point is inside"),
        (checks.volume_from_planes, lambda xy, xz, yz: xy[:, :, None] * xz[:, None] * yz, "multiplied"),
        (checks.volume_from_planes, lambda xy, xz, yz: xy + xz + yz, "shape (3, 3, 3, 2)"),
        (checks.volume_from_planes, lambda xy, xz, yz: xy[:, None] + xz[:, :, None] + yz, "should be"),
        (checks.best_colors, lambda c: c.mean(0), "two colours"),
        (checks.best_colors, lambda c: (c.sum(0), c.median(0).values), "a sum for a mean"),
        (checks.best_colors, lambda c: (c.median(0).values, c.mean(0)), "L2's first"),
        (checks.best_colors, lambda c: (c.mean(0), c.mean(0)), "under L2 only"),
        (checks.best_colors, lambda c: (c.mean(0), c.median()), "all nine"),
        (checks.best_colors, lambda c: (c.mean(0), c.median(1).values), "over its channels"),
        (checks.best_colors, lambda c: (c.mean(0), c[0]), "five random colours"),
    ],
)
def test_a_wrong_answer_is_explained(check, answer, says):
    verdict = check(answer)
    assert verdict.outcome == WRONG and says in verdict.message
