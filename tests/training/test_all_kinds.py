"""The recipe for all kinds, with networks and schedules cut down to almost nothing."""

import pytest

import t2s_lab
from t2s_lab.attributes import MATERIALS
from t2s_lab.training.order import GROUPS
from t2s_lab.training.presets import TINY
from t2s_lab.training.run import Run

pytestmark = pytest.mark.slow

SCOPE = {"scope.steps": 3, "scope.requests": 40}


@pytest.fixture(scope="module")
def run(tmp_path_factory, micro, own_cache):
    settings = TINY | micro | {"model.completion_width": 16, "coloring.steps": 1, "describer.steps": 3} | SCOPE
    return t2s_lab.train(
        "all", tmp_path_factory.mktemp("runs") / "run", preset="all-kinds", settings=settings, cpu=True
    )


def test_one_command_trains_every_network(run):
    assert Run.open(run).stages == dict.fromkeys(GROUPS["all"], "finished")
    assert any("completion" in row for row in Run.open(run).metrics())
    shape = t2s_lab.load(run).generate("a wooden chair with four legs", force=True)
    assert shape.kind and set(shape.materials.values()) <= set(MATERIALS)


def test_a_finished_run_is_found_again_by_the_same_command(run, micro, capsys):
    settings = TINY | micro | {"model.completion_width": 16, "coloring.steps": 1, "describer.steps": 3} | SCOPE
    t2s_lab.train("all", run, preset="all-kinds", settings=settings, cpu=True)
    assert capsys.readouterr().out.count("already trained") == len(GROUPS["all"])


def test_fine_tuning_keeps_the_corpus_that_the_model_knows(run, micro, tmp_path):
    folder = t2s_lab.train("editor", tmp_path / "run", preset="tiny", fine_tune=run, settings=micro, cpu=True)
    assert Run.open(folder).data["name"] == Run.open(run).data["name"]


def test_the_describer_says_what_data_it_needs(micro_run, micro, tmp_path):
    with pytest.raises(t2s_lab.InputError, match="sizes and materials"):
        t2s_lab.train("describer", tmp_path / "run", preset="tiny", fine_tune=micro_run, settings=micro, cpu=True)


def test_a_model_without_a_describer_claims_no_kind_size_or_material(micro_run):
    shape = t2s_lab.load(micro_run).generate("a wooden chair with four legs", force=True)
    assert shape.attributes.chosen == []
    for name in "kind", "size", "materials":
        with pytest.raises(t2s_lab.InputError, match="needs a describer"):
            getattr(shape, name)
