"""Student copies, solutions and Gradescope bundles, made from the masters by Otter Assign."""

import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import requires
from importlib.util import find_spec
from pathlib import Path

import nbformat
import yaml

import t2s_lab
from t2s_lab.course.grading.gradescope import write_bundle
from t2s_lab.course.grading.master import NOT_GRADED, SEED_NAME, Master, read_masters
from t2s_lab.errors import InputError, LabError
from t2s_lab.storage.files import PathLike, new_folder

SECRET = re.compile(rf"# *(BEGIN |END )?SOLUTION|TEST CONFIG|{SEED_NAME}")


def otter_config() -> nbformat.NotebookNode:
    """A bundle carries this package's source and lists its needs, so it grades with the code that built it."""
    config = {
        "init_cell": False,
        "export_cell": False,
        "tests": {"ok_format": False},
        "python_version": "3.12",
        "autograder_files": ["t2s_lab"],
        "requirements": [need for need in requires("t2s-lab") or [] if "extra ==" not in need],
    }
    return nbformat.v4.new_raw_cell(f"# ASSIGNMENT CONFIG\n{yaml.safe_dump(config)}")


def run_otter(master: Master, work: Path) -> Path:
    """In a process of its own, in Python's UTF-8 mode, because Otter writes its checks in the default encoding."""
    cells = [otter_config(), *master.notebook.cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=master.notebook.metadata), work / master.path.name)
    command = [sys.executable, "-X", "utf8", "-m", "otter", "assign", "--no-pdfs", "--no-run-tests"]
    result = subprocess.run([*command, work / master.path.name, work / "made"], capture_output=True, cwd=work)
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"Otter cannot use {master.path}: {reason[:300]}")
    return work / "made"


def stand_alone(path: Path, master: Master) -> nbformat.NotebookNode:
    """Otter's notebook with its public checks written out, so that it runs under any name and without Otter."""
    notebook = nbformat.read(path, 4)
    notebook.metadata.pop("otter", None)
    calls = {f'grader.check("{question.name}")': question for question in master.questions}
    for number, cell in enumerate(notebook.cells):
        cell.id, cell.source = f"cell-{number}", cell.source.strip()
        if cell.source in calls:
            cell.source = calls[cell.source].public_cell()
            cell.metadata.jupyter = {"source_hidden": True}
        if cell.source.startswith(NOT_GRADED):  # Gradescope skips it too, and Run All goes on if it fails
            cell.metadata.tags = ["otter_ignore", "raises-exception"]
        elif cell.cell_type == "code":
            cell.source = re.sub(r"(?m)^( +)\.\.\.$", r"\1raise NotImplementedError", cell.source)
    return notebook


def refuse_leaks(student: nbformat.NotebookNode, master: Master) -> None:
    """Otter leaves a solution in place if its cell is outside a solution block."""
    for cell in student.cells:
        if found := SECRET.search(cell.source):
            raise InputError(
                f"{master.path} would show students {found[0]!r} in the cell that begins "
                f"{cell.source.splitlines()[0]!r}: move it into a solution block or a hidden check"
            )


def make_handouts(masters: PathLike, output: PathLike, seed: int | None = None) -> list[str]:
    """Fill a new folder with student/, solutions/ and gradescope/. Returns the assignments' names."""
    if not find_spec("otter"):
        raise LabError('this needs Otter Grader, which is the grading extra: pip install "otter-grader>=7"')
    found = read_masters(masters, seed)
    with new_folder(output) as folder, tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch).resolve()
        unneeded = shutil.ignore_patterns("__pycache__", "weights", "material")
        shutil.copytree(Path(t2s_lab.__file__).parent, work / "t2s_lab", ignore=unneeded)
        for name in "student", "solutions", "gradescope":
            (folder / name).mkdir()
        for master in found:
            made, file = run_otter(master, work), master.path.name
            student = stand_alone(made / "student" / file, master)
            refuse_leaks(student, master)
            nbformat.write(student, folder / "student" / file)
            nbformat.write(stand_alone(made / "autograder" / file, master), folder / "solutions" / file)
            write_bundle(next(made.glob("autograder/*.zip")), master, folder / "gradescope" / f"{master.name}.zip")
        for brief in found[0].path.parent.glob("handouts/*.md"):
            shutil.copy(brief, folder / "student")
    return [master.name for master in found]
