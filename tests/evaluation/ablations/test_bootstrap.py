"""The intervals agree with the closed forms, and survive being stored."""

import json

import numpy as np
import pytest
from scipy.stats import sem, ttest_rel

from t2s_lab.evaluation.ablations.bootstrap import Score, bootstrap, packed, unpacked
from t2s_lab.evaluation.ablations.findings import verdict
from t2s_lab.evaluation.scoring import known_means


def mean_of(values):
    return bootstrap(lambda rows: known_means({"x": values}, rows), len(values))["x"]


@pytest.mark.parametrize("seed", range(3))
def test_the_interval_of_a_mean_is_two_standard_errors(seed):
    held = np.random.default_rng(seed).random(500) < 0.8
    score = mean_of(held)
    assert score.mean == held.mean() and score == mean_of(held)
    assert score.margin == pytest.approx(1.96 * sem(held), rel=0.15)  # 200 resamples leave an error of 5%


def test_pairing_sees_a_gain_that_each_rows_own_interval_hides():
    rng = np.random.default_rng(0)
    worse = rng.normal(size=500)
    better = worse + rng.normal(0.03, 0.1, 500)
    ours, theirs = (unpacked(json.loads(json.dumps(packed(mean_of(each))))) for each in (better, worse))
    expected = ttest_rel(better, worse).confidence_interval()
    assert (ours - theirs).interval == pytest.approx(expected, abs=0.0015)
    assert ours.interval[0] < theirs.mean
    assert (verdict(ours - theirs, True), verdict(ours - theirs, False)) == ("holds", "reversed")
    assert (verdict(theirs - ours, True), verdict(theirs - ours, False)) == ("reversed", "holds")
    assert verdict(ours - ours, True) == verdict(Score(0.1, [0.0, 0.1, 0.2]), True) == "not shown"


def test_cases_that_a_metric_does_not_apply_to_are_passed_over():
    each = {"rare": np.array([np.nan, np.nan, np.nan, 0.5]), "never": np.full(4, np.nan)}
    (metric, score), *others = bootstrap(lambda rows: known_means(each, rows), 4).items()
    assert (metric, others) == ("rare", []) and np.isnan(score.values).any()
    assert unpacked(json.loads(json.dumps(packed(score), allow_nan=False))).interval == (0.5, 0.5)


def test_a_score_shows_its_interval():
    assert str(Score(0.2, [0.1, 0.2, 0.3])) == "0.200 ± 0.196"
    assert str(Score(0.0004, [0.0003, 0.0004, 0.0005])) == "0.0004 ± 0.0002"


def test_format_1s_three_seeds_give_a_paired_t_interval():
    ours, theirs = [0.5, 0.7, 0.9], [0.4, 0.5, 0.85]
    expected = ttest_rel(ours, theirs).confidence_interval()
    assert (unpacked(ours) - unpacked(theirs)).interval == pytest.approx(expected, abs=1e-4)
