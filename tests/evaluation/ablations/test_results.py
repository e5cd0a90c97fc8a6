"""The shipped results are whole, and in step with the docs, the recipes and the shipped weights."""

import json
from pathlib import Path

import pytest

from t2s_lab import InputError
from t2s_lab.evaluation.ablations import TABLES, read_results
from t2s_lab.evaluation.ablations.bootstrap import RESAMPLES, Score, packed
from t2s_lab.evaluation.ablations.findings import findings_table
from t2s_lab.evaluation.ablations.page import refreshed
from t2s_lab.evaluation.ablations.recipes import config_of
from t2s_lab.evaluation.ablations.results import Results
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
    stale = page.replace(str(results.score("imle_cyclic", "fpd")), "0.0")
    assert stale != page == refreshed(stale, results)


def test_the_rows_have_500_cases_their_resamples_and_a_small_picture(results):
    not_run = {"no_autoencoder", "coupled", "labeled_imle", "labeled_flow", "warm_start", "text2shape", "tiled"}
    assert results.rows.keys() == ROWS.keys() - not_run
    assert results.budget["limit"] >= 500 and (results.folder / "results.json").stat().st_size < 400_000
    scores = [results.score(name, metric) for name, row in results.rows.items() for metric in row["scores"]]
    assert {len(score.values) for score in scores} == {RESAMPLES}
    assert len({results.sheet(row).width for row in results.rows}) == 1
    assert sum(results.sheet_path(row).stat().st_size for row in results.rows) < 600_000


def test_the_runs_were_trained_as_the_recipes_say(results):
    assert {row["model"] for row in results.rows.values()} - {None, "default", "voxel-gan"} <= results.runs.keys()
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


@pytest.fixture
def few(tmp_path):
    """Two rows that generate and one that edits, each with one metric."""
    rows = {
        name: {"task": ROWS[name].task, "hardware": "a CPU", "scores": {"fpd": packed(Score(mean, values))}}
        for name, mean, values in [("wlst", 4, [3, 4, 5]), ("decoupled", 5, [4.25, 5, 5.75]), ("edit_none", 1, [1] * 3)]
    }
    Results(tmp_path, {"limit": 8}, {}, rows).save()
    return read_results(tmp_path)


def test_rows_that_were_not_run_are_left_out_and_listed(few):
    assert few.cells("components")[1][:4] == ["+WLST", "n/a", "n/a", "4.00 ± 1.96"] and few.cells("priors") == []
    findings = findings_table(few, "components")
    assert "| The WLST helps | FPD ↓ | -1.000 ± 0.490 | holds |" in findings
    assert "| The cyclic loss helps |  |  | not run |" in findings
    page = refreshed("<!-- budget --><!-- end -->", few)
    assert "not run: `real`, `no_autoencoder`, `coupled`, `shape_imle`" in page


def test_format_1_opens_with_rows_that_are_no_longer_made(tmp_path):
    rows = {"flow": {"scores": {"fpd": [1, 2, 6]}}, "attention_staged": {"scores": {"auc": [0.25, 0.5, 0.75]}}}
    (tmp_path / "results.json").write_text(json.dumps({"format": 1, "budget": {}, "runs": {}, "rows": rows}))
    old = read_results(tmp_path)
    assert old.score("attention_staged", "auc").values == [0.25, 0.5, 0.75]
    assert old.score("attention_staged", "auc").spread == 0.25
    assert old.score("flow", "fpd").mean == 3 and "| 3.00 ± " in old.table("priors")


def test_wrong_names_list_the_right_ones(few):
    for ask, right in (
        (lambda: few.table("x"), "priors"),
        (lambda: findings_table(few, "x"), "priors"),
        (lambda: few.sheet("../x"), "wlst"),
        (lambda: few.score("wlst", "auc"), "fpd"),
        (lambda: few.difference("wlst", "edit_none", "fpd"), "cannot be paired"),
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
