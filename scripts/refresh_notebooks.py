"""Run notebooks in place, and keep only the outputs that show without a kernel.

python scripts/refresh_notebooks.py notebooks/*.ipynb

The picture that a cell tagged "opening" draws is copied to figures/, to stand at the top of its lesson. Then
stand_alone.py embeds each figure afresh.
"""

import base64
import io
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image
from stand_alone import stand_alone

from t2s_lab.widgets.frame import WIDGET_VIEW


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    with tempfile.TemporaryDirectory() as folder:  # for the files that the lesson writes
        NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": folder}}).execute()
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            if WIDGET_VIEW in data:
                cell.outputs.remove(output)
            if "image/png" in data:  # PIL offers each picture as a JPEG too, and a live view's still is HTML too
                output.data = {kind: data[kind] for kind in ("image/png", "text/plain")}
        if "opening" in cell.metadata.get("tags", []):
            picture = Image.open(io.BytesIO(base64.b64decode(cell.outputs[-1]["data"]["image/png"])))
            picture.convert("RGB").save(path.parent / "figures" / f"{path.name[:2]}-opening.png", optimize=True)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        refresh(path)
        stand_alone(path)
        print(f"{path}: {path.stat().st_size / 1000:.0f} kB")
