"""nbval reruns the notebooks, but it passes one that was never run, and it does not look at pictures."""

import ast
import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from t2s_lab.course.exercise import BLANK, RIGHT

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@each_notebook
def test_a_saved_notebook_is_run_in_order_small_and_readable_without_a_kernel(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert path.stat().st_size <= 1e6
    kinds = {kind for cell in cells for output in cell.outputs for kind in output.get("data", [output.output_type])}
    assert "image/png" in kinds
    assert not kinds & {"error", "application/vnd.jupyter.widget-view+json"}
    for cell in cells:
        assert "stderr" not in [output.get("name") for output in cell.outputs]
        if "widget" in cell.metadata.get("tags", []):
            assert "image/png" in cell.outputs[-1]["data"]


@each_notebook
def test_pictures_and_links_lead_to_files(path):
    prose = "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")
    targets = re.findall(r"\]\((?!http)([\w./-]+\.\w+)[)#]", prose)
    assert [target for target in targets if not (path.parent / target).exists()] == []


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS[1:], ids=lambda path: path.stem)
def test_each_exercise_fails_blank_and_passes_with_its_printed_solution(path):
    """An exercise's cell ends by calling its check. The cell after it holds the solution, folded."""
    cells, verdicts = nbformat.read(path, 4).cells, []
    setup = ast.parse("\n".join(cell.source for cell in cells if "setup" in cell.metadata.get("tags", [])))
    imports = [ast.unparse(node) for node in setup.body if isinstance(node, ast.Import | ast.ImportFrom)]
    for cell, following in pairwise(cells):
        if "exercise" in cell.metadata.get("tags", []):
            blank, _, check = cell.source.rpartition("\n")
            solution = re.search(r"<summary>Solution.*?```python\n(.*?)```", following.source, re.DOTALL)[1]
            names = {}
            exec("\n".join(imports), names)
            for answer, outcome in (blank, BLANK), (solution, RIGHT):
                exec(answer, names)
                verdicts.append(eval(check, names))
                assert verdicts[-1].outcome == outcome, f"{check}: {verdicts[-1]}"
    assert len(verdicts) >= 2 * 3
