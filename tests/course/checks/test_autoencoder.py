"""Likely wrong answers. tests/test_notebooks.py tries the right ones."""

import pytest
import torch.nn.functional as F

from t2s_lab.course.checks import autoencoder as checks
from t2s_lab.course.exercise import WRONG


def slot_sums(slots, colors, count):
    return F.one_hot(slots, count).float().T @ colors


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
        (checks.best_palette, slot_sums, "sum of each slot"),
        (checks.best_palette, lambda s, c, n: slot_sums(s, c, n) / s.bincount().clamp(min=1)[:, None], "no points"),
        (checks.best_palette, lambda s, c, n: slot_sums(s, c, n) / s.bincount()[:, None], "nan"),
    ],
)
def test_a_wrong_answer_is_explained(check, answer, says):
    verdict = check(answer)
    assert verdict.outcome == WRONG and says in verdict.message
