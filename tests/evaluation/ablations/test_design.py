"""The study compares like with like, and its arithmetic is right."""

import numpy as np
import pytest
from scipy.stats import ttest_rel

from t2s_lab.evaluation.ablations import TABLES
from t2s_lab.evaluation.ablations.attention import auc
from t2s_lab.evaluation.ablations.findings import FINDINGS, verdict
from t2s_lab.evaluation.ablations.pairs import edit_pairs
from t2s_lab.evaluation.ablations.recipes import RECIPES, config_of, lineage
from t2s_lab.evaluation.ablations.results import Score
from t2s_lab.evaluation.ablations.rows import ROWS
from t2s_lab.training.overrides import flatten, override
from t2s_lab.training.settings import Settings


def settings_of(recipe, scale=1):
    return override(Settings(), config_of(recipe, scale))


@pytest.mark.parametrize("scale", [1, 20])
def test_every_generator_takes_the_same_steps_on_as_many_shapes(scale):
    budgets = set()
    for recipe in RECIPES.keys() - {"base", "gan_warm"}:  # which are halfway there
        stages = {stage for each in lineage(recipe) for stage in RECIPES[each].stages}
        stages &= {"stage1_warm", "stage1"} if "stage1" in stages else {"autoencoder", "joint"}
        schedules = [getattr(settings_of(recipe, scale), stage) for stage in stages]
        budgets.add((sum(each.steps for each in schedules), *{each.batch_size for each in schedules}))
    assert budgets == {(650 * scale, 16)}


def test_every_prior_has_the_same_budget():
    schedules = (getattr(settings_of("full"), stage) for stage in ("latent_gan", "imle", "flow"))
    assert len({(each.steps, each.batch_size) for each in schedules}) == 1


@pytest.mark.parametrize(
    ("first", "second", "setting"),
    [
        ("coupled", "decoupled", "model.form"),
        ("decoupled", "wlst", "joint.read_words"),
        ("wlst", "full", "joint.cyclic_weight"),
        ("fc_imle", "shape_imle", "model.imle_form"),
        ("full", "taught_attention", "joint.attention_weight"),
        ("gan_flat", "gan", "model.gan_critic"),
    ],
)
def test_neighbouring_rows_differ_in_one_setting(first, second, setting):
    assert dict(flatten(settings_of(first)).items() ^ flatten(settings_of(second)).items()).keys() == {setting}


def test_every_row_is_shown_and_findings_speak_of_what_is_shown():
    assert {row for table in TABLES.values() for row in table.rows} == ROWS.keys()
    for name, table in TABLES.items():
        assert all(len(figures.split()) == len(table.printed_metrics) for figures in table.printed.values())
        for _, better, worse, metrics in FINDINGS[name]:
            assert {better, worse} <= table.rows.keys() and set(metrics) <= set(table.metrics)


def test_there_are_fifty_distinct_pairs_and_each_is_a_change():
    pairs = edit_pairs()
    assert len({pair["original"] for pair in pairs}) == len(pairs) >= 50
    assert all(pair["original"] != pair["edited"] for pair in pairs)
    assert sum(pair["keep"] == "geometry" for pair in pairs[:50]) == 25


def test_a_verdict_is_a_paired_t_test():
    rng, seen = np.random.default_rng(0), set()
    for _ in range(100):
        ours, theirs = rng.normal(rng.normal(0, 4), size=3), rng.normal(size=3)
        test = ttest_rel(ours, theirs)
        expected = "not shown" if test.pvalue > 0.05 else "holds" if test.statistic > 0 else "reversed"
        ours, theirs = Score(ours.tolist()), Score(theirs.tolist())
        assert verdict(ours, theirs, True) == verdict(theirs, ours, False) == expected
        seen.add(expected)
    assert len(seen) == 3
    assert verdict(Score([1, 1, 1]), Score([1, 1, 1]), True) == "not shown"


@pytest.mark.parametrize(
    ("weights", "area"), [([3, 2, 1, 0], 1), ([0, 1, 2, 3], 0), ([1] * 4, 0.5), ([3, 1, 2, 0], 0.75)]
)
def test_auc_on_known_maps(weights, area):
    assert auc(np.array(weights), np.array([True, True, False, False])) == area
