import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def clone(tmp_path):
    """A clone whose environment is ready, and holds nothing but Python."""
    for name in "tasks.py", "pyproject.toml", "constraints.txt":
        shutil.copy2(ROOT / name, tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    (tmp_path / ".venv" / ".ready").touch()
    return tmp_path


def task(clone, name):
    return subprocess.run([sys.executable, clone / "tasks.py", name], capture_output=True, encoding="utf-8")


def test_a_task_runs_in_the_clone_and_its_environment_and_passes_a_failure_on(clone):
    (clone / "scripts").mkdir()
    script = "import os, sys; print(sys.prefix, os.getcwd(), os.environ['PATH'], sep='\\n'); sys.exit(3)"
    (clone / "scripts" / "refresh_notebooks.py").write_text(script, encoding="utf-8")
    result = task(clone, "notebooks")
    _, prefix, folder, path = result.stdout.splitlines()
    assert result.returncode == 3
    assert Path(prefix) == Path(path.split(os.pathsep)[0]).parent == clone / ".venv" and Path(folder) == clone


def test_make_and_the_help_list_every_task(clone):
    names, result = runpy.run_path(ROOT / "tasks.py")["TASKS"], task(clone, "labb")
    assert result.returncode and all(f"\n  {name} " in result.stderr for name in names)
    assert f"TASKS := {' '.join(names)}\n" in (ROOT / "Makefile").read_text(encoding="utf-8")
