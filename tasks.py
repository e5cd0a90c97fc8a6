"""The commands for a clone, on Linux, macOS and Windows: `python tasks.py TASK`.

Each first sets up .venv, if it needs to, from the Python that runs this file.
"""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
PROGRAMS, EXE = ("Scripts", ".exe") if sys.platform == "win32" else ("bin", "")


def run(program: str, *arguments: str | Path, venv: str = ".venv", **variables: str) -> None:
    """Run a program of the environment as if that were active, and stop if it fails."""
    folder = ROOT / venv / PROGRAMS
    print(program, *arguments, flush=True)
    environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"} | variables
    with subprocess.Popen([folder / f"{program}{EXE}", *arguments], cwd=ROOT, env=environment) as process:
        while process.returncode is None:
            with suppress(KeyboardInterrupt):  # the program gets Ctrl-C too, and JupyterLab asks before it stops
                process.wait()
    if process.returncode:
        sys.exit(process.returncode)


def create(venv: str) -> None:
    if subprocess.call([sys.executable, "-m", "venv", ROOT / venv]):
        sys.exit(f"Python could not make {venv}: see the error above")


def set_up() -> None:
    ready, lists = ROOT / ".venv" / ".ready", (ROOT / "pyproject.toml", ROOT / "constraints.txt")
    if not ready.exists() or any(each.stat().st_mtime > ready.stat().st_mtime for each in lists):
        create(".venv")
        run("python", "-m", "pip", "install", "-c", "constraints.txt", "-e", ".[dev]")
        ready.touch()


def run_in_pairs(*arguments: str | Path, venv: str = ".venv") -> None:
    """Two files at a time on one thread each, which is quicker than one on two threads."""
    in_order = "-n", "2", "--dist", "loadfile", "--no-loadscope-reorder"  # the slow browser tests come early
    run("pytest", *arguments, *in_order, venv=venv, OMP_NUM_THREADS="1")


def run_lessons(*options: str, venv: str = ".venv") -> None:
    run_in_pairs(*LESSONS, "--nbval-current-env", "--twice", *options, venv=venv)


def lab() -> None:
    """Open the course."""
    run("t2s-lab", "start", ".")


def test() -> None:
    """Every test: training, the browser, and the lessons with each cell run twice."""
    run_in_pairs("tests")
    run_lessons("--nbval", "--nbval-sanitize-with", "notebooks/sanitize.cfg")


def quick() -> None:
    """The tests that neither train nor start a browser."""
    run("pytest", "tests", "-q", "-m", "not slow")


def lint() -> None:
    """Check the style, the layers and the types."""
    run("ruff", "check", ".")
    run("ruff", "format", "--check", ".")
    run("lint-imports", "--no-cache")
    run("mypy")


def vary() -> None:
    """The lessons as students change them: other seeds and captions, and SCALE = 3."""
    for seed in "1234":
        run_lessons("--nbval-lax", "--lesson-seed", seed)
    run_lessons("--nbval-lax", "--scale", "3")
    run_lessons("--nbval-lax", "--other-captions", "--sweep")


def pretend() -> None:
    """The tests, the lessons and the assignments on a pretend GPU."""
    run("pytest", "tests", "--pretend-cuda")
    run_lessons("--nbval-lax", "--pretend-cuda", *map(str, sorted(ROOT.glob("instructor/*.ipynb"))))


def colab() -> None:
    """The lessons, with the package versions that Colab has: see docs/install.md."""
    venv, listed = ".venv-colab", (ROOT / os.environ.get("VERSIONS", "pip-freeze.txt")).read_text(encoding="utf-8")
    create(venv)
    pins = ROOT / venv / "versions.txt"
    pins.write_text("\n".join(re.findall(r"(?m)^(?!torch==)\S+==.*", listed)), encoding="utf-8")
    wanted = os.environ.get("TORCH", "torch==2.11.0"), "-e", ".", "nbval", "pytest-xdist"
    run("python", "-m", "pip", "install", "-c", pins, *wanted, venv=venv)
    run("pytest", "tests/widgets", venv=venv)
    run_lessons("--nbval-lax", venv=venv)


def notebooks() -> None:
    """Run the lessons and save their outputs."""
    run("python", "scripts/refresh_notebooks.py", *LESSONS)


def wheel() -> None:
    """Build the one file that a student needs, in dist/."""
    run("python", "-m", "pip", "wheel", "--no-deps", "-w", "dist", ".")


TASKS = {task.__name__: task for task in (lab, test, quick, lint, vary, pretend, colab, notebooks, wheel)}


if __name__ == "__main__":
    task = TASKS.get(" ".join(sys.argv[1:]))
    if not task:
        sys.exit("\n".join([__doc__, *(f"  {name:11}{each.__doc__}" for name, each in TASKS.items())]))
    if task is not colab:  # which has an environment of its own
        set_up()
    task()
