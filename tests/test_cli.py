import os
import subprocess
import sys

import numpy as np
import pytest
import trimesh

from t2s_lab import read_voxels
from t2s_lab.cli import main


def test_generate_writes_a_file_for_each_seed(tmp_path, model):
    assert (
        main(
            [
                "generate",
                "a red table",
                "-o",
                str(tmp_path / "t.ply"),
                "--count",
                "2",
                "--seed",
                "3",
                "--resolution",
                "32",
                "--device",
                "cpu",
            ]
        )
        == 0
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["t-3.ply", "t-4.ply"]
    saved = trimesh.load(tmp_path / "t-4.ply", process=False)
    assert np.array_equal(saved.vertices, model.generate("a red table", 4).mesh(32).vertices)


def test_edit_starts_from_a_sentence_or_a_saved_shape(tmp_path, model):
    first, second = str(tmp_path / "first.t2s"), str(tmp_path / "second.t2s")
    assert main(["edit", "a red table", "a blue table", "-o", first]) == 0
    assert main(["edit", first, "a green table", "-o", second]) == 0
    assert model.open(second).caption == "a green table"
    assert model.open(second).shape_latent.tolist() == model.open(first).shape_latent.tolist()


@pytest.mark.parametrize("options", [[], ["--caption", "a grey table"], ["--up", "z", "--front=-y"]])
def test_edit_starts_from_a_mesh(options, tmp_path, model):
    source, output = tmp_path / "My Table.PLY", tmp_path / "edited.t2s"
    boxes = [(0, 20, 0), (60, 24, 30)], [(26, 0, 11), (34, 20, 19)]
    trimesh.util.concatenate(trimesh.creation.box(bounds=box) for box in boxes).export(source)
    assert main(["edit", str(source), "a green table", "-o", str(output), *options]) == 0
    grid, axes = model.open(output).voxels(), {"up": "z", "front": "-y"} if "--up" in options else {}
    assert np.array_equal(grid[..., 3], read_voxels(source, **axes)[..., 3])
    red, green, blue = grid[grid[..., 3] > 0, :3].mean(0)
    assert green > max(red, blue) + 20


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate", "", "-o", "a.glb"], "empty"),
        (["generate", "chair " * 300, "-o", "a.glb"], "256 tokens"),
        (["generate", "a chair", "-o", "a.fbx"], "suffix"),
        (["generate", "a chair", "-o", "a.glb", "--resolution", "8"], "resolution"),
        (["generate", "a chair", "-o", "a.glb", "--model", "best"], "no model called"),
        (["edit", "missing.t2s", "a chair", "-o", "a.glb"], "missing.t2s"),
        (["edit", "missing.glb", "a chair", "-o", "a.glb"], "missing.glb"),
        (["edit", __file__, "a chair", "-o", "a.glb"], "must end in"),
        (["edit", "a chair", "a red chair", "--up", "z", "-o", "a.glb"], "describe a mesh file"),
        (["edit", "chair " * 300 + ".", "a chair", "-o", "a.glb"], "256 tokens"),
        (["prepare", "missing", "-o", "data"], "missing"),
        (["train", "everything", "-o", "run"], "no stage"),
        (["train", "all", "-o", "run", "--preset", "huge"], "no preset"),
        (["train", "all", "-o", "run", "--set", "colour=red"], "no setting"),
        (["train", "all", "-o", "run", "--set", "steps"], "NAME=VALUE"),
        (["train", "all", "-o", "run", "--data", "."], "not a prepared data set"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(arguments, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(tmp_path.iterdir())


def test_other_things_are_refused_unless_forced(tmp_path, capsys):
    command = ["generate", "a dragon", "-o", str(tmp_path / "a.stl"), "--resolution", "16"]
    assert main(command) == 1 and not list(tmp_path.iterdir())
    assert "--force" in capsys.readouterr().err
    assert main([*command, "--force"]) == 0 and (tmp_path / "a.stl").exists()


def test_unused_words_get_one_line_of_warning_and_a_shape(tmp_path, capsys):
    assert main(["generate", "a chair with wings", "-o", str(tmp_path / "a.stl"), "--resolution", "16"]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("t2s-lab: warning:")


@pytest.mark.slow
def test_a_first_run_that_cannot_download_says_so_in_one_line(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    command = [sys.executable, "-m", "t2s_lab", "generate", "a chair", "-o", tmp_path / "a.glb"]
    result = subprocess.run(command, env=offline, capture_output=True, text=True, encoding="utf-8")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and "cannot download the text encoder" in line


def test_importing_and_asking_for_help_do_not_import_torch():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "t2s_lab", "--help"],
        capture_output=True,
        text=True,
        encoding="utf-8",
    )
    assert "generate" in result.stdout
    assert "t2s_lab.cli" in result.stderr and "torch" not in result.stderr
