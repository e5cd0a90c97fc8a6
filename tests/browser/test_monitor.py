import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# The second cell stands for a long stage: it logs again only when the test, having seen the first picture, says so.
TRAIN = """
import t2s_lab
run = t2s_lab.train("autoencoder", {run!r}, preset="tiny", settings={settings!r}, cpu=True)
"""
LONG_STAGE = """
import os, time
from t2s_lab.widgets.monitor import Monitor
from PIL import Image
monitor = Monitor()
monitor({{"stage": "gan", "step": 10, "critic": -1.0}}, None)
while not os.path.exists({signal!r}):
    time.sleep(0.1)
monitor({{"stage": "gan", "step": 20, "critic": -3.0}}, Image.new("RGB", (960, 160), "red"))
"""


def test_training_shows_pictures_that_change_in_place_and_are_saved(open_notebook, micro, tmp_path):
    signal = tmp_path / "seen"
    sources = TRAIN.format(run=str(tmp_path / "run"), settings=micro), LONG_STAGE.format(signal=str(signal))
    notebook = open_notebook([source.strip() for source in sources], height=1300)
    notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")

    trained, running = (cell.locator(".jp-OutputArea img") for cell in notebook.cells.all()[:2])
    expect(running.or_(notebook.page.locator("[data-mime-type$='stderr']")).first).to_be_visible()
    first = running.get_attribute("src", timeout=1000)
    signal.touch()
    expect(running).to_have_count(2)  # the curves, and now the samples
    expect(running.first).not_to_have_attribute("src", first)
    expect(trained).to_have_count(2)
    notebook.page.screenshot(path=tmp_path / "monitor.png")  # for a person to look at

    saved = notebook.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    for cell in saved[:2]:
        assert sum("image/png" in output.get("data", {}) for output in cell["outputs"]) == 2
        assert {output["output_type"] for output in cell["outputs"]} == {"display_data"}  # no stderr, and no error

    trained.first.hover(force=True)
    lines, note = (notebook.cells.first.locator(name) for name in (".nsewdrag", ".hoverlayer"))
    for nudge in range(60):  # plotly's first redraw wipes a note that came before it
        lines.hover(position={"x": 100 + nudge, "y": 50})
        notebook.page.wait_for_timeout(500)
        if note.text_content():
            break
    assert "shape" in note.text_content()
    notebook.page.screenshot(path=tmp_path / "hover.png")
