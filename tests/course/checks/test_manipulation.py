"""The right answers are the lesson's printed solutions, which tests/test_notebooks.py tries."""

import pytest
import torch

from t2s_lab.course.checks import manipulation as checks
from t2s_lab.course.exercise import WRONG
from t2s_lab.geometry.overlap import iou


def errors(recoded, shape_from, color_from):
    return (recoded - torch.cat([shape_from[:, :2], color_from[:, 2:]], 1)).square()


def difference(latents, has_arms):
    return latents[has_arms].mean(0) - latents[~has_arms].mean(0)


def every_style(latents, has_arms, styles):
    return torch.stack([difference(latents[styles == s], has_arms[styles == s]) for s in styles.unique()]).mean(0)


@pytest.mark.parametrize(
    ("check", "answer", "told"),
    [
        (checks.kept_outside, lambda a, b, region: iou(a, b), "whole grids"),
        (checks.kept_outside, lambda a, b, region: (a == b)[~region].mean(), "empty voxels"),
        (checks.kept_outside, lambda a, b, region: b[a & ~region].mean(), "New voxels"),
        (checks.color_edit_loss, lambda f, a, b, overlap: errors(f, b, a).sum(1).mean(), "Eq. 8"),
        (checks.color_edit_loss, lambda f, a, b, overlap: errors(f, a, a).sum(1).mean(), "Both"),
        (checks.color_edit_loss, lambda f, a, b, overlap: errors(f, a, b).mean(), "Sum over"),
        (checks.color_edit_loss, lambda f, a, b, overlap: errors(f, a, b).sum(1).mean(), "add nothing"),
        (checks.matched_direction, lambda latents, has_arms, styles: difference(latents, has_arms), "plain difference"),
        (checks.matched_direction, every_style, "to be left out"),
    ],
)
def test_a_likely_slip_is_explained(check, answer, told):
    verdict = check(answer)
    assert verdict.outcome == WRONG and told in verdict.message
