"""Run notebooks in place, and keep only the outputs that show without a kernel.

python scripts/refresh_notebooks.py notebooks/*.ipynb
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"  # saved, it would hide the picture behind an error

if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        notebook = nbformat.read(path, 4)
        NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": path.parent}}).execute()
        notebook.metadata.pop("widgets", None)
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                output.get("data", {}).pop(LIVE_WIDGET, None)
        nbformat.write(notebook, path)
        print(f"{path}: {path.stat().st_size / 1000:.0f} kB")
