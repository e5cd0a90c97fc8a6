"""The study compares like with like."""

import pytest

from t2s_lab.evaluation.ablations import TABLES
from t2s_lab.evaluation.ablations.findings import FINDINGS
from t2s_lab.evaluation.ablations.pairs import edit_pairs
from t2s_lab.evaluation.ablations.recipes import RECIPES, config_of, lineage
from t2s_lab.evaluation.ablations.rows import ROWS
from t2s_lab.training.order import network_of
from t2s_lab.training.overrides import flatten, override, preset
from t2s_lab.training.settings import Settings


def settings_of(recipe, scale=1):
    return override(Settings(), config_of(recipe, scale))


def stages_of(recipe):
    return [stage for each in lineage(recipe) for stage in RECIPES[each].stages]


def test_the_last_runs_are_the_shipped_models():
    assert settings_of("full") == preset("shape-imle") and settings_of("gan") == Settings()


@pytest.mark.parametrize("scale", [1, 20])
def test_every_row_of_table_2_takes_the_same_steps(scale):
    def steps(recipe):
        stages = {"autoencoder", "text", "joint", "coloring"}.intersection(stages_of(recipe))
        return sum(getattr(settings_of(recipe, scale), stage).steps for stage in stages)

    liu = preset("shape-imle")
    total = scale * (liu.autoencoder.steps + liu.text.steps + liu.joint.steps + liu.coloring.steps)
    assert {steps(ROWS[row].model) for row in TABLES["components"].rows} == {total}


@pytest.mark.parametrize("scale", [0.01, 1])
def test_every_prior_sees_as_many_examples(scale):
    rows = [ROWS[row] for table in ("priors", "labels") for row in TABLES[table].rows]
    schedules = [getattr(settings_of(row.model, scale), row.prior) for row in rows]
    assert all(row.prior in RECIPES[row.model].stages for row in rows)
    assert len({(each.steps, each.batch_size) for each in schedules}) == 1


@pytest.mark.parametrize(
    ("first", "second", "settings"),
    [
        ("coupled", "decoupled", {"model.form"}),
        ("decoupled", "wlst", {"joint.read_words", "coloring.read_words"}),
        ("wlst", "full", {"joint.cyclic_weight"}),
        ("fc_imle", "full", {"model.imle_form"}),
        ("gan_flat", "gan", {"model.gan_critic"}),
    ],
)
def test_rivals_differ_in_one_idea(first, second, settings):
    assert dict(flatten(settings_of(first)).items() ^ flatten(settings_of(second)).items()).keys() == settings


def test_the_labelled_priors_differ_from_the_others_in_their_labels_alone():
    different = dict(flatten(settings_of("labeled")).items() ^ flatten(settings_of("flow")).items())
    used = ("seed", "shapes", "labels", "model", *RECIPES["labeled"].stages)
    assert {name for name in different if name.partition(".")[0] in used} == {"labels", "model.imle_attributes"}
    assert not any(ROWS[row].wlst for row in TABLES["labels"].rows)


def test_a_run_inherits_only_networks_that_were_trained_and_no_prior():
    for recipe in RECIPES.values():
        if recipe.start:
            assert set(recipe.inherits) <= set(map(network_of, stages_of(recipe.start))) - {"imle", "manipulation"}


def test_every_row_is_shown_and_findings_speak_of_what_is_shown():
    assert {row for table in TABLES.values() for row in table.rows} == ROWS.keys()
    for name, table in TABLES.items():
        assert all(len(figures.split()) == len(table.printed_metrics) for figures in table.printed.values())
        for _, better, worse, metrics in FINDINGS[name]:
            assert {better, worse} <= table.rows.keys() and set(metrics) <= set(table.metrics)


def test_the_pairs_are_distinct_changes_of_colour_and_shape_in_turn():
    pairs = edit_pairs()
    assert len({pair.original for pair in pairs}) == len(pairs)
    assert all(pair.original != pair.edited for pair in pairs)
    assert [pair.change for pair in pairs] == ["color", "shape"] * 32
