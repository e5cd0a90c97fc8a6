"""What a master notebook asks and checks. Masters are in Otter Assign's format, as docs/instructors.md describes."""

import ast
import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
import yaml

from t2s_lab.errors import InputError
from t2s_lab.storage.files import PathLike, write_whole

SEED_FILE, SEED_NAME = "seed.txt", "HIDDEN_SEED"
NOT_GRADED = "# Not graded"  # how a cell begins if grading should skip it
TEST_CONFIG = re.compile(r'""" *# BEGIN TEST CONFIG\n(.*?)\n""" *# END TEST CONFIG', re.DOTALL)


@dataclass(frozen=True)
class Check:
    name: str
    source: str  # of one function
    needs: tuple[str, ...]  # its parameters
    points: float
    hidden: bool


@dataclass
class Question:
    name: str
    by_hand: float  # the points of a written answer
    checks: list[Check] = field(default_factory=list)

    def public_cell(self) -> str:
        """The code that shows and runs the public checks in a student's copy."""
        public = [check for check in self.checks if not check.hidden]
        title = f"{NOT_GRADED}: run this cell for the public checks of {self.name}."
        opening = f"{title}\nfrom t2s_lab.course.grading.public import run_checks"
        call = "".join(f"    {check.name},\n" for check in public)
        return "\n\n\n".join([opening, *(check.source for check in public), f"run_checks(\n{call})"])


@dataclass
class Master:
    path: Path
    notebook: nbformat.NotebookNode  # with the seed written into its checks
    questions: list[Question]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def checks(self) -> list[Check]:
        """Those that carry points."""
        return [check for question in self.questions for check in question.checks if check.points]


def read_check(cell: str) -> Check:
    block = TEST_CONFIG.match(cell)
    functions = [node for node in ast.parse(cell).body if isinstance(node, ast.FunctionDef)]
    if not block or len(functions) != 1:
        raise ValueError("a check must be a TEST CONFIG block, one function and a call of it")
    config, function = yaml.safe_load(block[1]), functions[0]
    source, needs = ast.get_source_segment(cell, function) or "", tuple(each.arg for each in function.args.args)
    if not config["points"] >= 0:
        raise ValueError("a check's points cannot be negative")
    return Check(function.name, source, needs, config["points"], config.get("hidden", False))


def read_master(path: Path, seed: int) -> Master:
    questions: list[Question] = []
    where, in_tests = path.name, False
    try:
        notebook = nbformat.read(path, 4)
        for number, cell in enumerate(notebook.cells, 1):
            where = f"{path.name}, cell {number}"
            if cell.cell_type == "raw":
                in_tests = cell.source.startswith("# BEGIN TESTS")
                if cell.source.startswith("# BEGIN QUESTION"):
                    config = yaml.safe_load(cell.source)
                    questions.append(Question(str(config["name"]), config["points"] if config.get("manual") else 0))
            elif in_tests:
                if read_check(cell.source).hidden:
                    cell.source = re.sub(rf"\b{SEED_NAME}\b", str(seed), cell.source)
                questions[-1].checks.append(read_check(cell.source))
    except KeyError as error:
        raise InputError(f"{where} needs a setting called {error}") from error
    except (ValueError, TypeError, IndexError, SyntaxError, yaml.YAMLError, nbformat.ValidationError) as error:
        raise InputError(f"{where} cannot be read as a master: {' '.join(str(error).split())}") from error
    master = Master(path, notebook, questions)
    if not master.checks:
        raise InputError(f"{path} is not a master notebook: it has no check that carries points")
    return master


def own_seed(folder: Path) -> int:
    """The instructor's seed, which is drawn on first use and kept beside the masters."""
    file = folder / SEED_FILE
    if not file.exists():
        write_whole(file, b"%d\n" % secrets.randbelow(2**31))
    try:
        return int(file.read_bytes())
    except ValueError:
        raise InputError(f"{file} must hold one whole number: fix it, or delete it to draw a new seed") from None


def read_masters(folder: PathLike, seed: int | None = None) -> list[Master]:
    folder = Path(folder).expanduser()
    paths = sorted(folder.glob("[!.]*.ipynb"))
    if not paths:
        raise InputError(f"{folder} holds no master notebooks: give --masters the instructor folder of the repository")
    seed = own_seed(folder) if seed is None else seed
    if not 0 <= seed < 2**31:
        raise InputError(f"the seed must be from 0 to {2**31 - 1}, not {seed}")
    return [read_master(path, seed) for path in paths]
