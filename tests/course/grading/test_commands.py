import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

from t2s_lab.cli import main
from t2s_lab.course.grading.marking import Marks
from t2s_lab.course.grading.master import read_masters
from t2s_lab.course.grading.reports import row

DOUBLE, SQUARE = "def double(x):\n    return x + x", "def square(x):\n    return x**2"


@pytest.fixture
def run(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    return lambda command: main([*command.split(), "--masters", str(folder)])


def edit_master(folder, old, new):
    text = (folder / "sums.ipynb").read_text("utf-8")
    assert old in text
    (folder / "sums.ipynb").write_text(text.replace(old, new), "utf-8")


@pytest.mark.slow
def test_a_mixed_class_is_graded_without_otter_and_earlier_marks_are_kept(run, tmp_path, notebook, monkeypatch):
    forged = json.loads(notebook("def double(x): pass", "def square(x): pass"))
    forged["metadata"]["otter"] = {"OK_FORMAT": False, "tests": {"q1": "name = 'q1'\npoints = 100"}}
    forged["cells"][0]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "All test cases passed!"}]
    work = {
        "=1+1.ipynb": notebook(DOUBLE, SQUARE),
        "Zoë, A.json": notebook("def double(x): return x", SQUARE),
        "essay.pdf": b"%PDF",
        "forged.ipynb": json.dumps(forged).encode(),
        "other.ipynb": notebook("x = 1"),
    }
    for name, content in work.items():
        (tmp_path / "in" / name).write_bytes(content)
    (tmp_path / "grades.csv").write_text("marked by hand", encoding="utf-8")
    monkeypatch.setitem(sys.modules, "otter", None)

    assert run("grade in -o grades.csv --seed 5") == 0
    rows = list(csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines()))
    assert [[each[name] for name in ("submission", "total", "q1", "q2", "notes")] for each in rows] == [
        ["'=1+1.ipynb", "7", "3", "4", ""],
        ["Zoë, A.json", "5", "1", "4", "renamed, and graded by its contents"],
        ["essay.pdf", "0", "", "", "not a notebook: ask for the .ipynb file"],
        ["forged.ipynb", "0", "0", "0", ""],
        ["other.ipynb", "0", "", "", "a notebook, but none of the assignments"],
    ]
    assert rows[0]["to mark by hand"] == "q3 (3)"
    feedback = (tmp_path / "grades-feedback" / rows[1]["feedback"]).read_text("utf-8")
    assert "q1: 1 of 3\n  1/1  Zero stays\n  0/2  Any number doubles\n       Not twice.\n" in feedback
    assert (tmp_path / "grades-old.csv").read_text(encoding="utf-8") == "marked by hand"


@pytest.mark.parametrize("name", ["007", "1e5", "3-4", "MAR1", "@a.ipynb", "+a.ipynb", "-a.ipynb", " =a.ipynb"])
def test_names_stay_text(name):
    assert row(Marks(name), "a.txt")["submission"] == f"'{name}"


def test_the_seed_is_drawn_once_and_reaches_the_hidden_checks(folder):
    first, again, other = (read_masters(folder, seed)[0].checks for seed in (None, None, 77))
    assert first == again != other
    assert f"square({int((folder / 'seed.txt').read_text(encoding='utf-8'))})" in first[-1].source


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("grade nowhere -o g.csv", "no folder or file called nowhere"),
        ("grade in -o g.csv", "holds no submissions"),
        ("grade in -o in/g.csv", "put it outside"),
        ("grade in -o work.ipynb", "a .csv file"),
        ("grade in -o g.csv --assignment a9", "choose from sums"),
        ("grade in -o g.csv --step-limit 0", "above zero"),
        ("grade in -o g.csv --seed -1", "the seed must be from 0"),
        ("assignments -o masters", "already exists"),
    ],
)
def test_a_wrong_command_is_explained(run, capsys, command, message):
    assert run(command) == 1
    assert message in capsys.readouterr().err


def test_missing_masters_and_missing_otter_are_explained(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["assignments", "-o", "out"]) == 1
    assert "give --masters" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "otter", None)
    assert main(["assignments", "-o", "out"]) == 1
    assert 'pip install "otter-grader' in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points: 4", "point: 4", "cell 17 needs a setting called 'points'"),
        ("def zero_stays(double):", "def zero_stays(double)", "cell 7 cannot be read as a master"),
        ('"# END SOLUTION"', '"# END PROMPT"', "Otter cannot use"),
        ("double(1) == 2", "double(HIDDEN_SEED)", "would show students 'HIDDEN_SEED'"),
    ],
)
def test_a_slip_in_a_master_is_named_and_nothing_is_built(run, folder, tmp_path, capsys, old, new, message):
    edit_master(folder, old, new)
    assert run("assignments -o out") == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_solution_outside_a_solution_block_stops_the_build(run, folder, capsys):
    master = nbformat.read(folder / "sums.ipynb", 4)
    master.cells.append(nbformat.v4.new_code_cell("answer = 42  # SOLUTION"))
    nbformat.write(master, folder / "sums.ipynb")
    assert run("assignments -o out") == 1
    assert "would show students '# SOLUTION'" in capsys.readouterr().err


@pytest.mark.slow
def test_otters_own_runner_grades_a_renamed_notebook_with_the_bundle(run, tmp_path):
    from otter.api import grade_submission

    assert run("assignments -o out --seed 5") == 0
    work = (tmp_path / "out/solutions/sums.ipynb").read_text(encoding="utf-8").replace("return 2 * x", "return x")
    (tmp_path / "mine.ipynb").write_text(work, encoding="utf-8")
    results = grade_submission("mine.ipynb", "out/gradescope/sums.zip", quiet=True)
    assert (results.total, results.possible) == (5, 7)
    with zipfile.ZipFile(tmp_path / "out/gradescope/sums.zip") as bundle:
        assert "files/t2s_lab/course/exercise.py" in bundle.namelist()
        assert b"torch" in bundle.read("environment.yml")


@pytest.mark.slow
def test_a_bundle_built_without_utf8_grades_a_notebook_that_crashes_as_gradescope_would(folder, tmp_path, notebook):
    edit_master(folder, "Not twice.", "Not 2 × x − 0.")
    legacy = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}  # ASCII, which lacks − too
    build = [sys.executable, "-m", "t2s_lab", "assignments", "--masters", folder, "-o", tmp_path / "out"]
    subprocess.run(build, env=legacy, check=True)
    shutil.unpack_archive(tmp_path / "out/gradescope/sums.zip", tmp_path / "source")
    assert "x * x" not in (tmp_path / "source/checks.json").read_text("utf-8")
    for name in "submission", "results":
        (tmp_path / name).mkdir()
    (tmp_path / "submission/a.pdf").write_bytes(b"%PDF")
    (tmp_path / "submission/b.ipynb").write_bytes(notebook("def double(x): return x", "import os\nos._exit(1)", SQUARE))
    subprocess.run([sys.executable, "source/run_otter.py"], cwd=tmp_path, env=legacy, check=True)
    results = json.loads((tmp_path / "results/results.json").read_bytes())
    assert results["output"] == "b.ipynb: graded\ncell 2 crashed Python, at `os._exit(1)`"
    assert [(test["score"], test["output"]) for test in results["tests"]] == [(1, ""), (0, "Not 2 × x − 0."), (4, "")]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
