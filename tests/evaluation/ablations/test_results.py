"""The shipped results are whole, and in step with the docs, the recipes and the shipped weights."""

import json
from pathlib import Path

import pytest

from t2s_lab import InputError
from t2s_lab.evaluation.ablations import TABLES, read_results
from t2s_lab.evaluation.ablations.page import refreshed
from t2s_lab.evaluation.ablations.recipes import RECIPES, config_of
from t2s_lab.evaluation.ablations.results import Score
from t2s_lab.evaluation.ablations.rows import ROWS
from t2s_lab.evaluation.ablations.study import GROUPS, weights_checksum
from t2s_lab.evaluation.judges.loading import load_judges
from t2s_lab.storage.model_folder import find_model

PAGE = Path(__file__).parents[3] / "docs" / "results.md"


@pytest.fixture(scope="module")
def results():
    return read_results()


def test_the_docs_show_the_shipped_results(results):
    page = PAGE.read_text(encoding="utf-8")
    assert refreshed(page, results) == page, "run scripts/ship_ablations.py"
    assert all(results.table(name) in page for name in TABLES)
    stale = page.replace(str(results.score("flow", "fpd")), "0.0")
    assert stale != page == refreshed(stale, results)


def test_every_row_has_three_seeds_and_a_small_picture(results):
    assert results.rows.keys() == ROWS.keys() and results.budget["limit"] >= 50
    assert {len(values) for row in results.rows.values() for values in row["scores"].values()} == {3}
    assert len({results.sheet(row).width for row in ROWS}) == 1
    assert sum(results.sheet_path(row).stat().st_size for row in ROWS) < 600_000


def test_the_runs_were_trained_as_the_recipes_say(results):
    assert results.runs.keys() == RECIPES.keys()
    for name, run in results.runs.items():
        for setting, value in config_of(name, results.budget["scale"]).items():
            section, _, key = setting.partition(".")
            if key and section in run["settings"]:
                assert run["settings"][section][key] == value, (name, setting)


def test_the_rows_were_scored_with_the_shipped_weights_and_judges(results):
    for name in GROUPS["shipped"]:
        assert results.rows[name]["checksums"]["weights"] == weights_checksum(find_model(ROWS[name].model)), (
            "run t2s-lab ablate -o DIR --only shipped, and then scripts/ship_ablations.py DIR"
        )
    assert {row["checksums"]["judges"] for row in results.rows.values()} == {load_judges().checksum}


def test_a_score_is_a_mean_and_a_standard_deviation():
    assert str(Score([0.1, 0.2, 0.3])) == "0.200 ± 0.100"


def test_wrong_names_list_the_right_ones(results):
    for ask, right in (
        (lambda: results.table("x"), "priors"),
        (lambda: results.sheet("../x"), "flow"),
        (lambda: results.score("flow", "auc"), "fpd"),
    ):
        with pytest.raises(InputError, match=right):
            ask()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no results.json"),
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"format": 1}', "damaged"),
        (json.dumps({"format": 9}), "upgrade"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, cause):
    if content:
        (tmp_path / "results.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_results(tmp_path)
