import json
import sys
import warnings
from unittest.mock import Mock

import numpy as np
import pytest
import torch

from t2s_lab.errors import InputError
from t2s_lab.widgets.charts import MOST_POINTS, PLOTLY, bar_chart, latent_map, line_chart, redrawn
from t2s_lab.widgets.curves import Curves

HOSTILE = r"<b>$\bad$ & co"


def test_a_chart_is_shown_for_plotly_and_as_a_png(run_cell):
    (output,) = run_cell("display(chart)", chart=line_chart({"loss": {0: torch.tensor(2.0), 5: 1}}))
    assert set(output.data) == {PLOTLY, "image/png", "text/plain"}
    assert [output.data[PLOTLY]["data"][0][axis] for axis in "xy"] == [[0, 5], [2, 1]]


def test_colab_gets_html_and_no_copy_of_plotlys_script(run_cell, monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", Mock())
    (output,) = run_cell("display(chart)", chart=bar_chart({"flow": 1}))
    assert "Plotly.newPlot" in output.data["text/html"] and len(output.data["text/html"]) < 5000
    assert "image/png" in output.data


def test_curves_grow_as_a_picture_and_end_as_a_chart(monkeypatch):
    monkeypatch.setattr("t2s_lab.widgets.curves.display", display := Mock())
    for step in (curves := Curves(3)):
        curves.add(loss=3 - step)
    assert not hasattr(display.call_args.args[0], "figure")
    assert display.return_value.update.call_args.args[0].figure.data[0].y == (3, 2, 1)


def test_a_long_curve_is_thinned_and_keeps_its_end():
    figure = line_chart({"loss": {step: 1 / step for step in range(1, 50_001)}}, log=True).figure
    assert len(figure.data[0].x) <= MOST_POINTS and figure.data[0].x[-1] == 50_000
    assert len(json.dumps(figure.to_dict())) < 100_000
    assert redrawn(figure).axes[0].get_yscale() == "log"


def test_a_map_keeps_each_text_with_its_point_and_its_group():
    points = torch.arange(6.0).view(3, 2).requires_grad_()
    figure = latent_map(points, ["chair", "table", "chair"], ["a", "b", "c"]).figure
    found = [(trace.name, trace.x, trace.y, trace.text) for trace in figure.data]
    assert found == [("chair", (0, 4), (1, 5), ("a", "c")), ("table", (2,), (3,), ("b",))]
    assert redrawn(figure).axes[0].lines[0].get_xydata().tolist() == [[0, 1], [4, 5]]
    with pytest.raises(InputError, match=r"\(3, 3\)"):
        latent_map(np.eye(3))


def test_the_png_of_bars_has_their_lengths_and_intervals():
    axes = redrawn(bar_chart({"flow": (2, 1.5, 3), "IMLE": -1}).figure).axes[0]
    assert [bar.get_width() for bar in axes.patches] == [2, -1]
    assert [segment[:, 0].tolist() for segment in axes.collections[0].get_segments()] == [[1.5, 3], [-1, -1]]


@pytest.mark.parametrize(
    "draw",
    [
        lambda text: line_chart({text: {0: 1}}, text, text, text),
        lambda text: latent_map([[0, 1]], [text], [text], text),
        lambda text: bar_chart({text: 1}, text, text),
    ],
)
def test_text_stays_text(draw):
    with warnings.catch_warnings(action="error", category=UserWarning):
        written = json.dumps(draw(HOSTILE).figure.to_dict())
    assert "&lt;b&gt;" in written and "<b>" not in written and "$" not in written
