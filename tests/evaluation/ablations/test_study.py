"""The command trains, scores, resumes and refuses."""

import json
import shutil

import pytest
from filelock import FileLock

from t2s_lab import InputError
from t2s_lab.cli import main
from t2s_lab.evaluation.ablations import read_results, study
from t2s_lab.evaluation.ablations.recipes import config_of
from t2s_lab.evaluation.ablations.study import ablate, open_results, weights_checksum
from t2s_lab.storage.model_folder import read_config, read_weights, write_weights
from t2s_lab.training.order import STAGES
from t2s_lab.training.presets import within

pytestmark = pytest.mark.filterwarnings("ignore:4 shapes are too few")
SOME = ["edit_cyclic", "labeled_imle", "text2shape"]  # one of each kind


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--scale", "0"], "scale"),
        (["--scale", "nan"], "scale"),
        (["--limit", "1"], "limit"),
        (["--only", "x"], "priors"),
    ],
)
def test_bad_options_leave_nothing_behind(tmp_path, capsys, options, cause):
    assert main(["ablate", "-o", str(tmp_path / "out"), *options]) == 1
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_folder_is_not_taken_over(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not an empty folder"):
        ablate(tmp_path)
    open_results(tmp_path / "out", 0.5, 8)
    with pytest.raises(InputError, match=r"scale 0\.5"):
        ablate(tmp_path / "out", scale=2)
    with FileLock(tmp_path / "out" / ".lock"), pytest.raises(InputError, match="another process"):
        ablate(tmp_path / "out")


def test_a_study_of_format_1_is_left_as_it_is(tmp_path):
    stored = json.dumps({"format": 1, "budget": {"scale": 1, "limit": 50}, "runs": {}, "rows": {}})
    (tmp_path / "results.json").write_text(stored)
    with pytest.raises(InputError, match="choose another folder"):
        ablate(tmp_path)
    assert (tmp_path / "results.json").read_text() == stored


@pytest.mark.slow
def test_a_study_goes_on_after_a_stop_and_adopts_finished_runs(tmp_path, capsys, monkeypatch):
    folder, other = tmp_path / "study", tmp_path / "other"
    command = ["ablate", "-o", str(folder), "--scale", "0.0001", "--limit", "4", "--cpu", "--only", *SOME]

    small = within(*STAGES, batch_size=4) | within("model", width=16, gan_width=16, wlst_layers=1)
    monkeypatch.setattr("t2s_lab.evaluation.ablations.runs.config_of", lambda *args: config_of(*args) | small)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(study.GenerationTest, "summary", interrupt)
        assert main(command) == 130
    first = read_results(folder).rows
    assert list(first) == ["edit_cyclic"]
    capsys.readouterr()

    assert main(command) == 0
    printed, results, runs = capsys.readouterr().out, read_results(folder), folder / "runs"
    assert "IMLE, labels" in printed and "Training full" not in printed
    assert results.rows.keys() == set(SOME) and first.items() <= results.rows.items()
    assert results.runs["gan_flat"]["settings"]["stage1"]["steps"] == 1 and results.runs["full"]["cpu_seconds"] > 0
    assert len({(runs / name / "autoencoder.safetensors").read_bytes() for name in ("full", "labeled")}) == 1
    assert read_config(runs / "labeled")[0].attributes and not read_config(runs / "full")[0].attributes

    shutil.copytree(runs / "gan_flat", other / "runs" / "gan_flat")
    adopted = ablate(other, limit=4, only=["text2shape"], cpu=True)
    assert capsys.readouterr().out == "Scoring text2shape\n"
    assert adopted.rows["text2shape"]["scores"] == results.rows["text2shape"]["scores"]
    assert adopted.runs["gan_flat"]["settings"]["stage1"]["steps"] == 1
    assert "cpu_seconds" not in adopted.runs["gan_flat"]

    path = runs / "gan_flat" / "stage1.safetensors"
    write_weights(path, {name: weight * 2 for name, weight in read_weights(path)[0].items()})
    again = ablate(folder, only=SOME, cpu=True).rows
    assert capsys.readouterr().out == "Scoring text2shape\n"
    assert again["text2shape"]["checksums"]["weights"] == weights_checksum(runs / "gan_flat")
