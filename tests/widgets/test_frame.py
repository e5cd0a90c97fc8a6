import base64
import sys
from unittest.mock import Mock

import numpy as np
import pytest
from IPython import get_ipython
from ipywidgets import IntSlider, Widget

from t2s_lab.geometry.surface import Surface
from t2s_lab.widgets.explorer import Explorer
from t2s_lab.widgets.frame import WIDGET_VIEW

TRIANGLE = Surface(np.eye(3, dtype=np.float32) / 2, np.array([[0, 1, 2]]), np.full((3, 3), 200, np.uint8))
A, B = {"cellId": "a"}, {"cellId": "b"}


def open_widgets():
    return set(Widget.get_manager_state()["state"])


def model_id(outputs):
    return outputs[0].data[WIDGET_VIEW]["model_id"]


def test_a_surface_and_a_shape_show_as_a_widget_and_then_a_picture(run_cell, model):
    for thing, text in (TRIANGLE, "Surface(3 vertices)"), (model.generate("a chair"), "Shape('a chair', seed=0)"):
        live, still = run_cell("thing", thing=thing)
        assert list(live.data) == [WIDGET_VIEW] and model_id([live]) in open_widgets()
        assert base64.b64decode(still.data["image/png"]).startswith(b"\x89PNG")
        assert still.data["image/png"] in still.data["text/html"] and still.data["text/plain"] == text


@pytest.mark.parametrize("cell", [A, {"colab": {"cell_id": "a"}}])
@pytest.mark.parametrize("code", ["triangle", "made = Explorer(lambda size: {'one': triangle}, size=(0, 3))"])
def test_a_cell_that_runs_again_frees_what_it_showed_or_made(run_cell, cell, code):
    run_cell(code, cell, triangle=TRIANGLE, Explorer=Explorer)
    first = open_widgets()
    run_cell(code, cell)
    assert len(open_widgets()) == len(first) and open_widgets() != first


def test_other_cells_keep_their_views_until_they_are_deleted(run_cell):
    shown = model_id(run_cell("triangle", A, triangle=TRIANGLE))
    run_cell("triangle", B)
    run_cell("pass", B)
    assert shown in open_widgets()
    run_cell("pass", B | {"deletedCells": ["a"]})
    assert shown not in open_widgets()


def test_a_variable_can_show_its_widget_again_after_it_was_freed(run_cell):
    explorer = Explorer(lambda size: {str(size): TRIANGLE}, size=(0, 3))
    shown, every = model_id(run_cell("explorer", A, explorer=explorer)), open_widgets()
    run_cell("explorer", A)
    assert open_widgets() == every
    run_cell("pass", A)
    assert shown not in open_widgets()
    assert model_id(run_cell("explorer.controls['size'].value = 3; explorer", B)[-2:]) == shown
    assert open_widgets() == every and ">3<" in explorer.views[0][0].value


def test_a_control_from_another_cell_serves_each_new_explorer(run_cell):
    slider, explore = IntSlider(), "Explorer(str_of, size=slider)"
    for code in explore, explore, "pass", explore:
        run_cell(code, A, Explorer=Explorer, slider=slider, str_of=lambda size: str(size))
        assert (slider.comm is None) == (code == "pass")


def test_colab_is_asked_for_its_widget_manager_before_a_view_is_displayed(run_cell, monkeypatch):
    """Colab's hook on the display publisher then marks the view. It never sees a cell's result."""
    colab = Mock()
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    monkeypatch.setattr("anywidget.widget.enable_custom_widget_manager_once", colab.enable)
    monkeypatch.setattr(get_ipython().display_pub, "publish", colab.publish)
    get_ipython().display_formatter.format(TRIANGLE)
    assert colab.mock_calls[0][0] == "enable"
    assert WIDGET_VIEW in colab.publish.mock_calls[0].kwargs["data"]
