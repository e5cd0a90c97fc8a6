"""The command trains, scores, resumes and refuses."""

import shutil

import pytest
from filelock import FileLock

from t2s_lab import InputError
from t2s_lab.cli import main
from t2s_lab.evaluation.ablations import read_results, study
from t2s_lab.evaluation.ablations.study import ablate, open_results, weights_checksum

pytestmark = pytest.mark.filterwarnings("ignore:4 shapes are too few")
SOME = ["fc_imle", "attention_untrained", "edit_baseline2", "text2shape"]  # one of each kind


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


@pytest.mark.slow
def test_an_interrupted_study_goes_on_and_only_changed_weights_are_scored_again(tmp_path, capsys, monkeypatch):
    command = ["ablate", "-o", str(tmp_path), "--scale", "0.01", "--limit", "4", "--cpu", "--only", *SOME]

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(study.attention, "scores", interrupt)
        assert main(command) == 130
    first = read_results(tmp_path).rows
    assert list(first) == ["fc_imle", "edit_baseline2"]
    capsys.readouterr()

    assert main(command) == 0
    printed, results, runs = capsys.readouterr().out, read_results(tmp_path), tmp_path / "runs"
    assert "FC IMLE" in printed and "Training base" not in printed
    assert results.rows.keys() == set(SOME) and first.items() <= results.rows.items()
    assert results.runs["fc_imle"]["settings"]["model"]["imle_form"] == "fc"
    assert results.runs["gan_flat"]["settings"]["stage1"]["steps"] == 2
    assert len({(runs / name / "autoencoder.safetensors").read_bytes() for name in ("decoupled", "fc_imle")}) == 1

    shutil.copyfile(runs / "full" / "autoencoder.safetensors", runs / "fc_imle" / "autoencoder.safetensors")
    again = ablate(tmp_path, only=SOME, cpu=True).rows
    assert capsys.readouterr().out.splitlines() == ["Scoring fc_imle"]
    assert again["fc_imle"]["checksums"]["weights"] == weights_checksum(runs / "fc_imle")
