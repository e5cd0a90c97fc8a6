"""Let each lesson work when it is uploaded alone, as to Colab: give it an install cell, and embed its pictures.

python scripts/stand_alone.py notebooks/*.ipynb

Colab's Markdown shows no file, attachment or SVG, but it does show a data URI of pixels. So ![words](figures/a.svg)
becomes ![words][figures/a.svg], and the end of the cell defines that label. Chromium draws the SVGs.
"""

import base64
import io
import re
import shutil
import sys
from pathlib import Path

import nbformat
from PIL import Image
from playwright.sync_api import Page, sync_playwright

INSTALL = """# In Colab, first upload t2s-lab's wheel in the Files pane. Where it is installed, this does nothing.
import importlib.util

if not importlib.util.find_spec("t2s_lab"):
    %pip install --quiet t2s_lab-*.whl"""
PICTURE = re.compile(r"(!\[[^\]]*\])[(\[]([\w./-]+\.(?:svg|png))[)\]]")
DEFINITION = re.compile(r"\n+\[[\w./-]+\]: data:\S+")
SHARPNESS = 1.25  # pixels for each of an SVG's own


def data_uri(path: Path, page: Page) -> str:
    """A diagram is smallest as a PNG of few colours, and a rendering as a JPEG."""
    content = io.BytesIO()
    if path.suffix == ".svg":
        page.set_content(path.read_text(encoding="utf-8"))
        diagram = Image.open(io.BytesIO(page.locator("svg").first.screenshot())).convert("RGB")
        diagram.quantize(64, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(content, "png", optimize=True)
    else:
        Image.open(path).convert("RGB").save(content, "jpeg", quality=88, optimize=True)
    kind = "png" if path.suffix == ".svg" else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(content.getvalue()).decode()}"


def embed_pictures(text: str, folder: Path, page: Page) -> str:
    text = PICTURE.sub(r"\1[\2]", DEFINITION.sub("", text))
    return text + "".join(f"\n\n[{name}]: {data_uri(folder / name, page)}" for _, name in PICTURE.findall(text))


def add_install_cell(notebook: nbformat.NotebookNode) -> None:
    notebook.cells = [cell for cell in notebook.cells if cell.id != "install"]
    notebook.cells.insert(1, nbformat.v4.new_code_cell(INSTALL, id="install"))
    for count, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), 1):
        for numbered in cell, *(output for output in cell.outputs if "execution_count" in output):
            numbered.execution_count = count


def stand_alone(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    add_install_cell(notebook)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
        page = browser.new_page(device_scale_factor=SHARPNESS)
        page.set_default_timeout(0)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = embed_pictures(cell.source, path.parent, page)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        stand_alone(path)
