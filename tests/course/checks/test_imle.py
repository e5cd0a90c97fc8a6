"""The right answers are the lesson's printed solutions, which tests/test_notebooks.py tries."""

import pytest
import torch

from t2s_lab.course.checks import imle as checks
from t2s_lab.course.exercise import WRONG


def distances(candidates, target):
    return (candidates - target[:, None]).square().sum(-1)


def unstable(candidates, target, sigma):
    return (-2 * sigma**2 * (-distances(candidates, target) / (2 * sigma**2)).exp().sum(1).log()).mean()


def stepper(move, offset=0):
    def follow(guess, state, steps):
        for step in range(offset, steps + offset):
            state = state + move(guess(state, step / steps), state, step / steps) / steps
        return state

    return follow


@pytest.mark.parametrize(
    ("check", "answer", "told"),
    [
        (checks.soft_imle_loss, lambda c, t, sigma: distances(c, t).amin(1).mean(), "hard minimum"),
        (checks.soft_imle_loss, lambda c, t, s: -s * torch.logsumexp(-distances(c, t) / s, 1).mean(), "2σ²"),
        (checks.soft_imle_loss, unstable, "logsumexp"),
        (checks.best_share, lambda p, m: p, "true share"),
        (checks.best_share, lambda p, m: (p / (1 - p)) ** (1 / (m - 1)), "Solve it"),
        (checks.follow, stepper(lambda end, state, time: end), "not the velocity"),
        (checks.follow, stepper(lambda end, state, time: end - state), "time left"),
        (checks.follow, stepper(lambda end, state, time: end - state, offset=1), "should ask at"),
    ],
)
def test_a_likely_slip_is_explained(check, answer, told):
    verdict = check(answer)
    assert verdict.outcome == WRONG and told in verdict.message
