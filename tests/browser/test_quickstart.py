import base64
import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
QUICKSTART = Path(__file__).parents[2] / "notebooks" / "00_quickstart.ipynb"


def red_share(canvas):
    content = base64.b64decode(canvas.evaluate("(canvas) => canvas.toDataURL()").partition(",")[2])
    red, green, _, alpha = np.array(Image.open(io.BytesIO(content)).convert("RGBA"), int).T
    return ((alpha > 127) & (red > 2 * green)).mean()


def test_the_quickstart_shows_its_red_chair_live(open_notebook, tmp_path):
    notebook = open_notebook(QUICKSTART)
    notebook.run_all()
    expect(notebook.page.locator(".t2s-idle")).to_be_attached()
    notebook.cells.nth(1).scroll_into_view_if_needed()
    canvas = notebook.cells.nth(1).locator("canvas").first
    canvas.scroll_into_view_if_needed()
    for _ in range(400):
        if red_share(canvas) > 0.01:
            break
        notebook.page.wait_for_timeout(250)
    notebook.page.screenshot(path=tmp_path / "quickstart.png")  # for a person to look at
    assert red_share(canvas) > 0.01


def test_the_quickstart_shows_its_picture_with_no_file_beside_it(open_notebook):
    notebook = open_notebook(QUICKSTART)
    expect(notebook.page.locator(".jp-RenderedMarkdown img").first).to_have_attribute("src", re.compile("^data:image/"))
    notebook.close()
