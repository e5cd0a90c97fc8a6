"""Views after many reruns, a reload, a restart and a night with no kernel. Each test goes on from the one before."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CELLS = [
    """import t2s_lab
from ipywidgets import Widget
from t2s_lab.course.lesson import source
from t2s_lab.widgets.explorer import Explorer
chair = t2s_lab.load().generate("a red chair").surface(24)""",
    "chair",
    "Explorer(lambda number: {str(number): chair}, number=(0, 4))",
    't2s_lab.studio("a red chair", resolution=24)',
    "print(len(Widget.get_manager_state()['state']))",
    f"def wide():\n    return '{'x' * 107}'\nsource(wide)",
]
VIEWS = 1, 2, 3
# As a student does who keeps pressing Ctrl+Enter: no run waits for the one before.
RERUN = """async ([index, times]) => {
  jupyterapp.shell.currentWidget.content.activeCellIndex = index;
  await Promise.allSettled(Array.from({ length: times }, () => jupyterapp.commands.execute("notebook:run-cell")));
}"""

IMPATIENT = """{
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (milliseconds) => timeout(milliseconds === 2000 ? 0 : milliseconds);
}"""


def assert_red_chair(locator):
    for _ in range(120):
        locator.scroll_into_view_if_needed()
        red, green, _ = np.array(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), int).T
        if (red > 2 * green).mean() > 0.005:
            return
        locator.page.wait_for_timeout(1000)
    pytest.fail("the view is blank")


def assert_views_are(kind, notebook):
    """Each cell shows one thing: a "live" canvas or a "still" picture."""
    for index in VIEWS:
        cell = notebook.cells.nth(index)
        cell.scroll_into_view_if_needed()
        assert_red_chair(cell.locator("canvas:visible" if kind == "live" else "img:visible").first)
        expect(cell.locator(".jp-OutputArea-child:visible")).to_have_count(1)
        expect(cell.get_by_text("Run the cell")).to_be_visible(visible=kind == "still")


@pytest.fixture(scope="module")
def notebook(open_notebook):
    notebook = open_notebook(CELLS)
    notebook.run(0)
    yield notebook
    notebook.page.close()


def test_views_return_after_50_reruns_and_a_reload(notebook, tmp_path):
    notebook.page.evaluate(RERUN, [1, 2])  # the page's first view is closed before the browser has heard of it
    for index in VIEWS:
        notebook.run(index)
    widgets = notebook.run(4)
    for index, times in zip(VIEWS, (40, 7, 3)):
        notebook.page.evaluate(RERUN, [index, times])
    assert notebook.run(4) == widgets
    assert_views_are("live", notebook)
    notebook.reload()
    assert_views_are("live", notebook)
    notebook.page.screenshot(path=tmp_path / "reloaded.png")  # for a person to look at


def test_views_return_and_respond_on_a_page_that_is_too_slow_for_anywidget(notebook):
    notebook.page.add_init_script(IMPATIENT)
    notebook.reload()
    assert_views_are("live", notebook)
    notebook.page.locator(".t2s-text input").fill("a red table")
    expect(notebook.page.locator(".t2s-after .t2s-words button").last).to_have_text("table")


def test_a_listing_of_120_columns_neither_wraps_nor_scrolls(notebook, tmp_path):
    notebook.run(5)
    listing = notebook.cells.nth(5).locator(".jp-OutputArea-output pre")
    listing.scroll_into_view_if_needed()
    notebook.page.screenshot(path=tmp_path / "listing.png")
    assert max(map(len, listing.inner_text().splitlines())) == 120
    assert listing.evaluate("(pre) => getComputedStyle(pre).whiteSpace == 'pre' && pre.scrollWidth <= pre.clientWidth")


def test_after_a_restart_each_view_says_that_its_cell_needs_running(notebook, tmp_path):
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    assert_views_are("still", notebook)
    notebook.page.screenshot(path=tmp_path / "restarted.png")


def test_a_saved_notebook_shows_pictures_when_its_kernel_is_gone(notebook, tmp_path):
    notebook.execute("docmanager:save")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    notebook.page.reload()
    notebook.wait_for_kernel()  # a new one, which has no widgets
    expect(notebook.page.get_by_text("model not found").first).to_be_attached()
    assert_views_are("still", notebook)
    notebook.page.screenshot(path=tmp_path / "reopened.png")
