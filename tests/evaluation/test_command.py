import json
from types import SimpleNamespace

import numpy as np
import pytest

import t2s_lab
from t2s_lab.cli import main
from t2s_lab.config import ModelConfig
from t2s_lab.evaluation.claims.caption_check import choose_captions
from t2s_lab.evaluation.claims.caption_file import read_caption_file
from t2s_lab.evaluation.report import METRICS

CAPTIONS = ["a red table, round", "a chair; no arms"]


@pytest.fixture
def calls(monkeypatch):
    """Stands in a model that has nothing but the public interface, and notes how it was loaded."""
    calls = []
    shape = SimpleNamespace(voxels=lambda: np.zeros((64, 64, 64, 4), np.uint8))
    model = SimpleNamespace(generate=lambda text, seed, force: shape, config=ModelConfig())
    monkeypatch.setattr("t2s_lab.zoo.loading.load", lambda name, **options: calls.append((name, options)) or model)
    return calls


def file_of(tmp_path, text):
    path = tmp_path / "captions.csv"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


@pytest.mark.slow
def test_the_shipped_model_in_a_fresh_cache(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("T2S_LAB_CACHE", str(tmp_path))
    assert main(["evaluate", "--limit", "32", "--json"]) == 0
    printed = capsys.readouterr()
    scores = json.loads(printed.out)
    assert all(np.isfinite([scores[name], scores["data"][name]]).all() for name in METRICS)
    assert scores["shapes"] == 32 and scores["accuracy"] > 0.9 and scores["r_precision"] > 0.6
    assert not printed.err and not list(tmp_path.iterdir())


def test_any_model_gives_a_table_and_stage_is_passed_only_when_given(calls, capsys):
    assert main(["evaluate", "--limit", "2"]) == main(["evaluate", "--limit=2", "--model=gan", "--stage=v0"]) == 0
    assert calls == [("default", {}), ("gan", {"stage": "v0"})]
    printed = capsys.readouterr()
    assert "IoU higher 0.000 1.000" in " ".join(printed.out.split()) and "too few" in printed.err


def test_captions_get_the_geometric_check(calls, tmp_path, capsys):
    command = ["evaluate", "--captions", str(file_of(tmp_path, "caption\na red table")), "--limit", "6"]
    assert main([*command, "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert (scores["captions"], scores["whole"], scores["groups"]) == (6, 0, {"colour": 0, "kind": 0})
    assert main(command) == 0 and "Faithfulness 0.000" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--limit", "0"], "--limit must be at least 2"),
        (["--seed", "-1"], "--seed must be at least 0"),
        (["--data", "nowhere"], "not a prepared data set"),
        (["--model", "nothing"], "no model called"),
        (["--prior", "luck"], "no prior called"),
        (["--captions", "nowhere.csv"], "cannot read nowhere.csv"),
    ],
)
def test_bad_options_get_one_line(options, message, capsys):
    assert main(["evaluate", *options]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize(
    "text",
    [
        'id,description\n1,"a red table, round"\n2,a chair; no arms\n',
        '\ufeffMy captions\r\n\r\nID;Caption\r\n1;a red table, round\r\n;\r\n2;"a chair; no arms"\r\n',
        "caption\na red table, round\na chair; no arms",
        'Text\n"a red table,\nround"\n\na chair; no arms\n',
        "caption 1\tcaption 2\na red table, round\ta chair; no arms\n",
    ],
)
def test_caption_files_as_people_save_them(tmp_path, text):
    assert read_caption_file(file_of(tmp_path, text)) == CAPTIONS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a header"),
        ("a red table\na chair", "needs a header"),
        ("id,caption\n1,a red table, round", "line 2 has more cells"),
        ('caption\n"a chair\na table', "unclosed quote"),
        ("caption\na dragon", "none of the 1 captions"),
    ],
)
def test_caption_files_that_cannot_be_used(tmp_path, text, message):
    with pytest.raises(t2s_lab.InputError, match=message):
        choose_captions(read_caption_file(file_of(tmp_path, text)))


def test_what_a_caption_file_loses_is_named(tmp_path):
    with pytest.warns(UserWarning) as caught:
        captions = read_caption_file(file_of(tmp_path, f"caption,notes\n{'a chair ' * 200}\na table, round\n"))
    assert captions == ["a table"]
    assert [str(each.message).partition(": ")[2] for each in caught] == ["notes (line 3: 'round')", "line 2"]


def test_each_claimed_value_gets_as_many_captions():
    captions = ["a table"] * 5 + ["a plain table", "a chair"]
    assert choose_captions(captions, 5) == ["a chair", "a chair", "a plain table", "a table"]
    assert len(choose_captions(captions)) == 80
