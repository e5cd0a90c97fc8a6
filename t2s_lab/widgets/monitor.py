"""Live loss curves and samples for a run in a notebook. They are pictures, so a saved notebook keeps them."""

import time
from collections.abc import Iterable
from typing import Any

import matplotlib
from IPython.display import DisplayHandle
from matplotlib.figure import Figure
from PIL.Image import Image

from t2s_lab.widgets.curves import PLOT_STYLE, REDRAW_SECONDS, Curves
from t2s_lab.widgets.pictures import Picture, as_image, stacked

INCHES = 10.6, 2.4  # as wide as a row of samples
NIL = 1e-9  # a loss that stays under this, as one that needs labels does without them, would flatten the rest
FEW_POINTS = 5  # a curve with fewer, such as a score that comes only with the samples, gets dots


class Monitor:
    """Give it to `train` as the watcher. Each stage gets a picture, which is redrawn in place as the stage runs."""

    def __init__(self, earlier: Iterable[dict[str, Any]] = ()) -> None:
        self.rows, self.drawn_at = list(earlier), 0.0
        self.samples: dict[str, Image] = {}  # the latest, by stage
        self.handles: dict[str, DisplayHandle] = {}

    def shown(self) -> "Monitor":
        """Draw the stages that a resumed run has already logged."""
        for stage in dict.fromkeys(row["stage"] for row in self.rows):
            self.draw(stage)
        return self

    def __call__(self, row: dict[str, Any], picture: Image | None) -> None:
        stage = row["stage"]
        # A resumed stage takes again the steps after its checkpoint.
        self.rows = [old for old in self.rows if old["stage"] != stage or old["step"] < row["step"]] + [row]
        if picture:
            self.samples[stage] = picture
        if picture or stage not in self.handles or time.monotonic() - self.drawn_at > REDRAW_SECONDS:
            self.draw(stage)

    def figure(self, stage: str) -> Figure:
        """A stage's curves: on a log scale, unless a loss goes below zero, as a critic's does."""
        rows = [row for row in self.rows if row["stage"] == stage]
        curves = Curves(rows[-1]["step"], title=f"{stage}, at step {rows[-1]['step']:,}")
        for row in rows:
            for name in (name for name in row if name not in ("stage", "step")):
                curves.values[name][row["step"]] = row[name]
        curves.values = {
            f"{name}: {points[max(points)]:.3g}": points  # the legend gives the latest value
            for name, points in curves.values.items()
            if max(map(abs, points.values())) > NIL
        }
        curves.log = all(min(points.values()) >= 0 for points in curves.values.values())
        figure = curves.figure()
        figure.set_size_inches(INCHES)
        for line, points in zip(figure.axes[0].lines, curves.values.values()):
            if len(points) < FEW_POINTS:
                line.set(marker="o", markersize=4, clip_on=False)
        return figure

    def draw(self, stage: str) -> None:
        with matplotlib.rc_context(PLOT_STYLE):
            curves = as_image(self.figure(stage))
        picture = Picture(stacked([curves, self.samples[stage]]) if stage in self.samples else curves)
        if stage in self.handles:
            self.handles[stage].update(picture)
        else:
            self.handles[stage] = DisplayHandle()
            self.handles[stage].display(picture)
        self.drawn_at = time.monotonic()
