"""The right answers are the lesson's printed solutions, which tests/test_notebooks.py tries."""

import math

import pytest

from t2s_lab.course.checks import own_data as checks
from t2s_lab.course.exercise import WRONG


def by_first_sight(rows):
    tested = list(dict.fromkeys(shape for shape, _ in rows))[::5]
    return [row for row in rows if row[0] not in tested], [row for row in rows if row[0] in tested]


@pytest.mark.parametrize(
    ("check", "answer", "told"),
    [
        (checks.steps_for, lambda epochs, count, batch, processes: math.ceil(epochs * count / batch), "Each process"),
        (checks.steps_for, lambda epochs, count, batch, processes: epochs * count // (batch * processes), "Round up"),
        (checks.split_rows, lambda rows: (rows[13:], rows[:13]), "both sides"),
        (checks.split_rows, lambda rows: (rows, []), "A fifth"),
        (checks.split_rows, by_first_sight, "another order"),
        (checks.to_our_axes, lambda stored: stored.transpose(3, 1, 2, 0), "faces away"),
        (checks.to_our_axes, lambda stored: stored.transpose(3, 1, 2, 0)[:, :, ::-1], "gives a mirror image"),
    ],
)
def test_a_likely_slip_is_explained(check, answer, told):
    verdict = check(answer)
    assert verdict.outcome == WRONG and told in verdict.message
