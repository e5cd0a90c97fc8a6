"""A master that needs no torch, so that a submission is graded in a fraction of a second."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from t2s_lab.course.grading.master import read_masters


def check(name, answer, body, points):
    config = f'""" # BEGIN TEST CONFIG\npoints: {points}\nhidden: {points > 0}\n""" # END TEST CONFIG'
    return new_code_cell(f"{config}\ndef {name}({answer}):\n    {body}\n\n{name}({answer})")


def question(opening, answer, *checks):
    tests = [new_raw_cell("# BEGIN TESTS"), *checks, new_raw_cell("# END TESTS")] if checks else []
    solution = [new_raw_cell("# BEGIN SOLUTION"), answer, new_raw_cell("# END SOLUTION")]
    return [new_raw_cell(f"# BEGIN QUESTION\n{opening}"), *solution, *tests, new_raw_cell("# END QUESTION")]


@pytest.fixture
def folder(tmp_path):
    """Holds sums.ipynb: `double` is worth 1 + 2 points and `square` 4."""
    cells = question(
        "name: q1",
        new_code_cell("def double(x):\n    return 2 * x  # SOLUTION"),
        check("one_gives_two", "double", "assert double(1) == 2", 0),
        check("zero_stays", "double", "assert double(0) == 0", 1),
        check("any_number_doubles", "double", "assert double(HIDDEN_SEED) == 2 * HIDDEN_SEED, 'Not twice.'", 2),
    )
    cells += question(
        "name: q2",
        new_code_cell("def square(x):\n    return x * x  # SOLUTION"),
        check("two_gives_four", "square", "assert square(2) == 4", 0),
        check("any_number_squares", "square", "assert square(HIDDEN_SEED) == HIDDEN_SEED**2", 4),
    )
    cells += question("name: q3\nmanual: true\npoints: 3", new_markdown_cell("A model answer."))
    (tmp_path / "masters").mkdir()
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), tmp_path / "masters" / "sums.ipynb")
    return tmp_path / "masters"


@pytest.fixture
def masters(folder):
    return read_masters(folder, seed=1234)


@pytest.fixture
def notebook():
    """The bytes of a notebook with these code cells."""
    return lambda *cells: nbformat.writes(new_notebook(cells=list(map(new_code_cell, cells)))).encode()
