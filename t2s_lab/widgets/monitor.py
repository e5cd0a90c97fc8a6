"""Live loss curves and samples for a run in a notebook."""

import time
from collections.abc import Iterable
from typing import Any

import ipywidgets
import plotly.graph_objects as go
from IPython.display import display
from PIL.Image import Image

from t2s_lab.geometry.sheet import png_bytes

REDRAW_SECONDS = 0.5
LAYOUT = {
    "height": 300,
    "margin": {"l": 50, "r": 10, "t": 40, "b": 40},
    "xaxis_title": "step",
    "yaxis_type": "log",
    "showlegend": True,
}


class Monitor:
    """Give it to `train` as the watcher. It shows the stage in hand, and keeps every stage's rows in `rows`."""

    def __init__(self, earlier: Iterable[dict[str, Any]] = ()) -> None:
        self.rows, self.drawn_at = list(earlier), 0.0
        self.figure = go.FigureWidget(layout=LAYOUT)
        self.samples = ipywidgets.Image(
            format="png", layout={"display": "none", "max_width": "100%", "object_fit": "contain"}
        )
        self.widget = ipywidgets.VBox([self.figure, self.samples])

    def shown(self) -> "Monitor":
        display(self.widget)
        return self

    def __call__(self, row: dict[str, Any], picture: Image | None) -> None:
        # A resumed stage takes again the steps after its checkpoint.
        self.rows = [old for old in self.rows if old["stage"] != row["stage"] or old["step"] < row["step"]] + [row]
        if picture:
            self.samples.value, self.samples.layout.display = png_bytes(picture), None
        if picture or time.monotonic() - self.drawn_at > REDRAW_SECONDS:
            self.draw(row["stage"])

    def draw(self, stage: str) -> None:
        rows = [row for row in self.rows if row["stage"] == stage]
        names = [name for name in dict.fromkeys(key for row in rows for key in row) if name not in ("stage", "step")]
        if [trace.name for trace in self.figure.data] != names:
            self.figure.data = []
            self.figure.add_traces([go.Scatter(name=name) for name in names])
        with self.figure.batch_update():
            self.figure.layout.title = stage
            for trace in self.figure.data:
                trace.x, trace.y = zip(*((row["step"], row[trace.name]) for row in rows if trace.name in row))
        self.drawn_at = time.monotonic()
