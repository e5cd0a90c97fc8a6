import warnings

import numpy as np
import pytest
from IPython.display import DisplayHandle
from PIL import Image

from t2s_lab.widgets.monitor import Monitor

SAMPLES = Image.new("RGB", (40, 30), "red")


@pytest.fixture
def sent(monkeypatch):
    """What a notebook would be sent: "display" or "update", the place on the page, and the picture."""
    messages = []
    for how in "display", "update":
        monkeypatch.setattr(
            DisplayHandle, how, lambda handle, picture, how=how: messages.append((how, handle, picture.image))
        )
    return messages


def curves(monitor, stage):
    lines = monitor.figure(stage).axes[0].lines
    return {line.get_label(): dict(zip(*line.get_data())) for line in lines}


def test_a_resumed_run_shows_its_earlier_stages_and_leaves_no_kink(sent):
    earlier = [{"stage": stage, "step": step, "loss": 9} for stage in ("autoencoder", "text") for step in (10, 20, 30)]
    monitor = Monitor(earlier).shown()
    monitor({"stage": "text", "step": 20, "loss": 2, "iou": 0.5}, SAMPLES)
    assert curves(monitor, "text") == {"loss: 2": {10: 9, 20: 2}, "iou: 0.5": {20: 0.5}}
    assert curves(monitor, "autoencoder") == {"loss: 9": {10: 9, 20: 9, 30: 9}}
    assert [how for how, _, _ in sent] == ["display", "display", "update"]
    assert sent[2][1] is sent[1][1] is not sent[0][1]


def test_each_stage_has_its_own_picture_with_its_own_samples(sent):
    monitor = Monitor().shown()
    monitor({"stage": "text", "step": 10, "loss": 1}, SAMPLES)
    monitor({"stage": "flow", "step": 10, "loss": 1}, None)
    assert [how for how, _, _ in sent] == ["display", "display"]
    assert [np.array(picture)[-1, 0].tolist() for _, _, picture in sent] == [[255, 0, 0], [255, 255, 255]]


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
        monitor({"stage": "any", "step": 10, **losses}, SAMPLES)
    assert (monitor.figure("any").axes[0].get_yscale(), list(curves(monitor, "any"))) == (scale, drawn)
