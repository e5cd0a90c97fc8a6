"""Run notebooks in place, and keep only the outputs that show without a kernel.

python scripts/refresh_notebooks.py notebooks/*.ipynb

The picture that a cell tagged "opening" draws is copied to figures/, to stand at the top of its lesson.
"""

import base64
import io
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"  # saved, it would hide the picture behind an error


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": path.parent}}).execute()
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            data.pop("image/jpeg", None)  # PIL offers each picture twice
            if data.pop(LIVE_WIDGET, None) and "image/png" not in data:  # a progress bar
                cell.outputs.remove(output)
        if "opening" in cell.metadata.get("tags", []):
            picture = Image.open(io.BytesIO(base64.b64decode(cell.outputs[-1].data["image/png"])))
            picture.convert("RGB").save(path.parent / "figures" / f"{path.name[:2]}-opening.png", optimize=True)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        refresh(path)
        print(f"{path}: {path.stat().st_size / 1000:.0f} kB")
