import pytest

from t2s_lab.course.checks import stage1 as checks
from t2s_lab.course.exercise import WRONG


@pytest.mark.parametrize(
    ("check", "answer", "says"),
    [
        (checks.table_loss, lambda s, fake: fake.mean() + s.mean() - 2 * s.diag().mean(), "includes the diagonal"),
        (checks.table_loss, lambda s, fake: fake.mean() + (s - s.diag().diag()).mean() - 2 * s.diag().mean(), "n²"),
        (checks.matching_units, [1, 1, 0], "two units"),
        (checks.matching_units, [(1, 0, 0), (-1, 0, 0)], "as high as any"),
        (checks.matching_units, [(1, 1, -1), (1, 1, -1)], "other colour"),
        (checks.untiled, lambda x, t, w: x @ w[:, :5].T, "no effect"),
        (checks.untiled, lambda x, t, w: x @ w[:, 5:].T + (t @ w[:, :5].T)[:, None], "first columns"),
    ],
)
def test_a_likely_mistake_is_explained(check, answer, says):
    verdict = check(answer)
    assert verdict.outcome == WRONG and says in verdict.message
