import numpy as np
import pytest
from scipy.spatial.distance import cdist

from t2s_lab.course.checks import evaluation as checks
from t2s_lab.course.exercise import WRONG


@pytest.mark.parametrize(
    ("check", "answer", "explanation"),
    [
        (checks.slab_iou, lambda t, s: max(t - s, 0) / t, "union is thicker"),
        (checks.slab_iou, lambda t, s: (t - s) / (t + s), "never negative"),
        (checks.grey_emd, lambda a, b: abs(a - b).mean(), "any pairing"),
        (checks.grey_emd, lambda a, b: abs(a.mean() - b.mean()), "mean greys"),
        (checks.grey_emd, lambda a, b: abs(np.sort(a) - np.sort(b)).sum(), "total"),
        (checks.coverage, lambda real, made: len(set(cdist(made, real).argmin(1))) / len(made), "You divided"),
        (checks.coverage, lambda real, made: len(cdist(made, real).argmin(1)) / len(real), "once"),
        (checks.coverage, lambda real, made: len(set(cdist(made, real).argmin(0))) / len(made), "Turn it round"),
    ],
)
def test_a_likely_mistake_is_explained(check, answer, explanation):
    verdict = check(answer)
    assert verdict.outcome == WRONG and explanation in verdict.message
