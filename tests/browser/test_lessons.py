"""Every lesson's explorers, live. Only the cells tagged "setup" and "widget" are run: nbval runs the rest."""

import io
from pathlib import Path

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))[1:]


def pixels(locator):
    return np.array(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), int)


def eventually(page, condition):
    for _ in range(240):
        if condition():
            return True
        page.wait_for_timeout(500)
    return False


def change_first_control(explorer):
    control = explorer.locator(
        "select, .noUi-handle, input[type=checkbox], .widget-toggle-button:not(.mod-active)"
    ).first
    if control.evaluate("(element) => element.tagName") == "SELECT":
        control.select_option(index=control.evaluate("(menu) => (menu.selectedIndex + 1) % menu.length"))
    elif "noUi-handle" in (control.get_attribute("class") or ""):
        now, least, most = (float(control.get_attribute(f"aria-value{end}")) for end in ("now", "min", "max"))
        control.press("Home" if now - least > most - now else "End")
    else:
        control.click()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lessons_explorers_render_and_respond(path, open_notebook, tmp_path):
    lesson = nbformat.read(path, 4)
    lesson.cells = [cell for cell in lesson.cells if {"setup", "widget"} & set(cell.metadata.get("tags", []))]
    nbformat.write(lesson, tmp_path / path.name)
    notebook = open_notebook(tmp_path / path.name, height=1300)
    notebook.run_all()
    page, explorers = notebook.page, notebook.page.locator(".t2s-explorer")
    count = sum(cell.source.count("Explorer(") for cell in lesson.cells)
    assert count
    expect(explorers).to_have_count(count)
    for number, explorer in enumerate(explorers.all()):
        views = explorer.locator("canvas:visible, img:visible")
        expect(views.first).to_be_visible()
        for view in views.all():
            assert eventually(page, lambda view=view: pixels(view).std((0, 1)).max() > 4), "a view is blank"
        before = pixels(explorer)[50:]  # below the controls
        change_first_control(explorer)

        def changed(explorer=explorer, before=before):
            after = pixels(explorer)[50:]
            return after.shape != before.shape or (abs(after - before).max(-1) > 24).mean() > 0.002

        assert eventually(page, changed), "the explorer did not respond"
        explorer.screenshot(path=tmp_path / f"explorer-{number}.png")  # for a person to look at
    expect(page.locator(".t2s-error")).to_have_count(0)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()
