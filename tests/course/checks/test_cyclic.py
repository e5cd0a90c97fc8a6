"""Likely wrong answers. tests/test_notebooks.py tries the right ones."""

import pytest
from torch.nn.functional import mse_loss

from t2s_lab.course.checks import cyclic as checks
from t2s_lab.course.exercise import WRONG


@pytest.mark.parametrize(
    ("check", "answer", "says"),
    [
        (checks.chance_of_seeing, lambda width, resolution: min(1, width * resolution / 64), "one axis"),
        (checks.chance_of_seeing, lambda width, resolution: (width * resolution / 64) ** 2, "more than 1"),
        (checks.round_trip_loss, lambda e, d, start, target: mse_loss(e(d(start)), start), "with the start"),
        (checks.round_trip_loss, lambda e, d, start, target: mse_loss(e(d(start)), target), "target gets a gradient"),
        (checks.round_trip_loss, lambda e, d, start, target: mse_loss(e(d(start).detach()), target), "the decoder"),
        (checks.round_trip_loss, lambda e, d, start, target: mse_loss(e(d(start.detach())), target), "the start"),
        (checks.hard_occupancy, lambda logits: logits.sigmoid(), "Round it"),
        (checks.hard_occupancy, lambda logits: (logits > 0).float(), "cuts off"),
        (checks.hard_occupancy, lambda logits: logits.sigmoid().round(), "zero everywhere"),
        (checks.hard_occupancy, lambda logits: (logits > 0) + logits - logits.detach(), "1 everywhere"),
    ],
)
def test_a_wrong_answer_is_explained(check, answer, says):
    verdict = check(answer)
    assert verdict.outcome == WRONG and says in verdict.message
