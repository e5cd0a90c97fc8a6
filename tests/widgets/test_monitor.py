from PIL import Image

from t2s_lab.widgets.monitor import Monitor


def test_curves_follow_the_stage_in_hand_and_a_resumed_run_leaves_no_kink():
    monitor, picture = (
        Monitor([{"stage": "text", "step": step, "loss": 9} for step in (10, 20, 30)]),
        Image.new("RGB", (4, 4)),
    )
    monitor({"stage": "text", "step": 20, "loss": 2, "iou": 0.5}, picture)
    assert [(trace.name, trace.x, trace.y) for trace in monitor.figure.data] == [
        ("loss", (10, 20), (9, 2)),
        ("iou", (20,), (0.5,)),
    ]
    assert bytes(monitor.samples.value).startswith(b"\x89PNG")
    monitor({"stage": "flow", "step": 10, "flow": 1}, picture)
    assert [trace.name for trace in monitor.figure.data] == ["flow"]
