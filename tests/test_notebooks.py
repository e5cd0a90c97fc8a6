"""nbval reruns the notebooks, but it passes one that was never run, and it does not look at pictures."""

import ast
import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from t2s_lab.course.exercise import BLANK, RIGHT

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.stem[:2].isdigit()]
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


def test_the_project_starter_imports_only_what_the_docs_show():
    cells = nbformat.read(ROOT / "notebooks/project_starter.ipynb", 4).cells
    code = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code" and cell.id != "install"))
    docs = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("api.md", "data.md"))
    imports = [node for node in ast.walk(code) if isinstance(node, ast.ImportFrom)]
    library = [node for node in imports if re.match(r"t2s_lab(?!\.course)", node.module)]
    assert library
    for node in library:
        for alias in node.names:
            imported = re.search(rf"from {node.module} import [\w, ]*\b{alias.name}\b", docs)
            assert imported or f"`{node.module}.{alias.name}(" in docs, alias.name


@pytest.mark.slow
@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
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
