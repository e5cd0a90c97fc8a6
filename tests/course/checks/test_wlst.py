"""Likely wrong answers. tests/test_notebooks.py tries the right ones."""

import pytest

from t2s_lab.course.checks import wlst as checks
from t2s_lab.course.exercise import WRONG


@pytest.mark.parametrize(
    ("check", "answer", "says"),
    [
        (checks.local_features, lambda q, k, v, real: (q @ k.T / 2).softmax(1) @ v, "padding token is getting"),
        (checks.local_features, lambda q, k, v, real: (q @ k[real].T).softmax(1) @ v[real], "did not divide"),
        (checks.local_features, lambda q, k, v, real: ((q @ k.T / 2).softmax(1) * real) @ v, "after the softmax"),
        (checks.local_features, lambda q, k, v, real: (q @ k.T / 2 * real).softmax(1) @ v, "exp(0)"),
        (checks.local_features, lambda q, k, v, real: (q @ k[real].T / 2).softmax(0) @ v[real], "should be"),
        (checks.by_word, lambda a, ids: a[:, [ids.index(word) for word in range(3)]], "first token"),
        (checks.by_word, lambda a, ids: a[:, 1:-1], "shape (2, 3)"),
        (checks.attention_auc, lambda w, on: (w[on, None] > w[~on]).float().mean(), "yours is a loss"),
        (checks.attention_auc, lambda w, on: (w[on, None] >= w[~on]).float().mean(), "not a whole one"),
        (checks.attention_auc, lambda w, on: (w[on, None] < w[~on]).float().mean(), "off the part wins"),
    ],
)
def test_a_wrong_answer_is_explained(check, answer, says):
    verdict = check(answer)
    assert verdict.outcome == WRONG and says in verdict.message
