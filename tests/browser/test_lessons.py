"""Every lesson's explorers, live. Only the cells tagged "setup" and "widget" are run: nbval runs the rest."""

import io
from pathlib import Path

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9]*.ipynb"))[1:]


def pixels(locator):
    return np.array(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), int)


def eventually(page, condition):
    for _ in range(240):
        if condition():
            return True
        page.wait_for_timeout(500)
    return False


def drawing(explorer):
    """The explorer's pixels without its controls, which change whether it responds or not."""
    controls = explorer.locator(".t2s-controls").bounding_box()
    return pixels(explorer)[round(controls["y"] + controls["height"] - explorer.bounding_box()["y"]) + 6 :]


def change_first_control(explorer):
    """The first that is not a text box, as no one change suits every sentence."""
    kinds = "select, .noUi-handle, [type=checkbox], [type=radio]:not(:checked), .widget-toggle-button:not(.mod-active)"
    control = explorer.locator(".t2s-controls").locator(kinds).first
    assert eventually(explorer.page, control.count), "an explorer needs a slider, a menu or a switch"
    if control.evaluate("(element) => element.tagName") == "SELECT":
        control.select_option(index=control.evaluate("(menu) => (menu.selectedIndex + 1) % menu.length"))
    elif "noUi-handle" in (control.get_attribute("class") or ""):
        now, least, most = (float(control.get_attribute(f"aria-value{end}")) for end in ("now", "min", "max"))
        control.press("Home" if now - least > most - now else "End")
    else:
        control.click()


def assert_nothing_is_blank(explorer):
    views = explorer.locator("canvas:visible, img:visible")
    expect(views.first).to_be_visible()
    for view in views.all():
        assert eventually(view.page, lambda view=view: pixels(view).std((0, 1)).max() > 4), "a view is blank"


def assert_responds(explorer):
    before = drawing(explorer)
    change_first_control(explorer)

    def changed():
        expect(explorer).not_to_contain_class("t2s-drawing")
        after = drawing(explorer)
        differs = after.shape != before.shape or (abs(after - before).max(-1) > 24).mean() > 0.002
        return differs and "t2s-drawing" not in explorer.get_attribute("class")  # which dims the old drawing

    assert eventually(explorer.page, changed), "the explorer did not respond"
    assert explorer.locator(".t2s-error").all_inner_texts() == []


@pytest.fixture
def explorers(path, open_notebook, tmp_path):
    """A lesson's explorers, in a notebook that is closed even if its test fails."""
    lesson = nbformat.read(path, 4)
    lesson.cells = [cell for cell in lesson.cells if {"setup", "widget"} & set(cell.metadata.get("tags", []))]
    nbformat.write(lesson, tmp_path / path.name)
    notebook = open_notebook(tmp_path / path.name, height=1100)
    try:
        notebook.run_all()
        found = notebook.page.locator(".t2s-explorer")
        expect(found).to_have_count(sum(cell.source.count("Explorer(") for cell in lesson.cells))
        yield found.all()
    finally:
        notebook.close()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lessons_explorers_render_and_respond(explorers, tmp_path):
    assert explorers
    for number, explorer in enumerate(explorers):
        explorer.scroll_into_view_if_needed()
        assert_nothing_is_blank(explorer)
        assert_responds(explorer)
        assert_nothing_is_blank(explorer)
        explorer.page.screenshot(path=tmp_path / f"explorer-{number}.png")  # for a person to look at
        assert explorer.evaluate("(box) => box.scrollWidth <= box.clientWidth"), "the explorer is too wide"
