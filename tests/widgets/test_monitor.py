import warnings

import pytest
from IPython.display import DisplayHandle
from PIL import Image

from t2s_lab.widgets.charts import Chart
from t2s_lab.widgets.monitor import Monitor
from t2s_lab.widgets.pictures import Picture

SAMPLES = Image.new("RGB", (40, 30), "red")


@pytest.fixture
def sent(monkeypatch):
    """What a notebook would be sent: "display" or "update", the place on the page, and the picture."""
    messages = []
    for how in "display", "update":
        monkeypatch.setattr(
            DisplayHandle, how, lambda handle, picture, how=how: messages.append((how, handle, picture))
        )
    return messages


def curves(monitor, stage):
    return {line.name: dict(zip(line.x, line.y)) for line in monitor.chart(stage).figure.data}


def test_a_resumed_run_shows_its_earlier_stages_once_it_starts_and_leaves_no_kink(sent):
    earlier = [{"stage": stage, "step": step, "loss": 9} for stage in ("autoencoder", "text") for step in (10, 20, 30)]
    monitor = Monitor(earlier)
    assert sent == []  # so a call that is refused draws nothing
    monitor({"stage": "text", "step": 20, "loss": 2, "iou": 0.5}, None)
    assert curves(monitor, "text") == {"loss: 2": {10: 9, 20: 2}, "iou: 0.5": {20: 0.5}}
    assert curves(monitor, "autoencoder") == {"loss: 9": {10: 9, 20: 9, 30: 9}}
    assert [(how, type(picture)) for how, _, picture in sent] == [("display", Chart), ("display", Picture)]


def test_each_stage_has_its_own_curves_and_samples_and_ends_as_a_chart(sent):
    monitor = Monitor()
    monitor({"stage": "text", "step": 10, "loss": 1}, SAMPLES)
    monitor({"stage": "text", "step": 20, "loss": 1}, SAMPLES)
    monitor({"stage": "flow", "step": 10, "loss": 1}, None)
    monitor.finish()
    text, samples, flow = {handle: picture for _, handle, picture in sent}.values()
    assert samples.image is SAMPLES
    assert [chart.figure.layout.title.text for chart in (text, flow)] == ["text, at step 20", "flow, at step 10"]


@pytest.mark.parametrize(
    ("losses", "scale", "drawn"),
    [
        ({"shape": 0.1, "parts": 0}, "log", ["shape: 0.1"]),
        ({"critic": -3, "penalty": 0.2}, "linear", ["critic: -3", "penalty: 0.2"]),
        ({"critic": -3}, "linear", ["critic: -3"]),
        ({"cyclic": 0}, "linear", []),
    ],
)
def test_negative_and_zero_losses_are_drawn_without_a_warning(sent, losses, scale, drawn):
    monitor = Monitor()
    with warnings.catch_warnings(action="error"):
        warnings.simplefilter("ignore", DeprecationWarning)  # matplotlib 3.10's own, which a notebook does not show
        monitor({"stage": "any", "step": 10, **losses}, SAMPLES)
    assert (monitor.chart("any").figure.layout.yaxis.type, list(curves(monitor, "any"))) == (scale, drawn)
