"""nbval reruns the notebooks, but it passes one that was never run, and it does not look at pictures."""

from pathlib import Path

import nbformat
import pytest

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_saved_notebook_is_run_in_order_small_and_readable_without_a_kernel(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert path.stat().st_size <= 1e6
    kinds = {kind for cell in cells for output in cell.outputs for kind in output.get("data", [output.output_type])}
    assert "image/png" in kinds
    assert not kinds & {"error", "application/vnd.jupyter.widget-view+json"}
