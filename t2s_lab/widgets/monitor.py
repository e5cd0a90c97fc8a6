"""Live loss curves and samples for a run in a notebook."""

import time
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from IPython.display import DisplayHandle
from PIL.Image import Image

from t2s_lab.widgets.charts import Chart, line_chart
from t2s_lab.widgets.curves import REDRAW_SECONDS
from t2s_lab.widgets.pictures import Picture

NIL = 1e-9  # a loss that stays under this, as one that needs labels does without them, would flatten the rest


class Monitor:
    """Give it to `train` as the watcher. A stage's curves and samples are redrawn in place as it runs."""

    def __init__(self, earlier: Iterable[dict[str, Any]] = ()) -> None:
        self.rows, self.drawn_at = list(earlier), 0.0
        self.running: str | None = None
        self.handles: dict[tuple[str, str], DisplayHandle] = {}  # by stage, and "curves" or "samples"

    def __call__(self, row: dict[str, Any], picture: Image | None) -> None:
        stage = row["stage"]
        begins, self.running = stage != self.running, stage
        if begins:
            self.show_charts()
        # A resumed stage takes again the steps after its checkpoint.
        self.rows = [old for old in self.rows if old["stage"] != stage or old["step"] < row["step"]] + [row]
        if picture or begins or time.monotonic() - self.drawn_at > REDRAW_SECONDS:
            self.show(stage, "curves", Picture(self.chart(stage)))
            self.drawn_at = time.monotonic()
        if picture:
            self.show(stage, "samples", Picture(picture))

    def finish(self) -> None:
        self.running = None
        self.show_charts()

    def show_charts(self) -> None:
        """Stages that have ended, in this call or an earlier one, get hover and zoom. A running one is a picture."""
        for stage in dict.fromkeys(row["stage"] for row in self.rows):
            if stage != self.running:
                self.show(stage, "curves", self.chart(stage))

    def chart(self, stage: str) -> Chart:
        """A stage's curves: on a log scale, unless a loss goes below zero, as a critic's does."""
        rows = [row for row in self.rows if row["stage"] == stage]
        values: dict[str, dict[int, float]] = defaultdict(dict)
        for row in rows:
            for name in (name for name in row if name not in ("stage", "step")):
                values[name][row["step"]] = row[name]
        curves = {
            f"{name}: {points[max(points)]:.3g}": points  # the legend gives the latest value
            for name, points in values.items()
            if max(map(abs, points.values())) > NIL
        }
        log = bool(curves) and all(min(points.values()) >= 0 for points in curves.values())
        return line_chart(curves, title=f"{stage}, at step {rows[-1]['step']:,}", log=log)

    def show(self, stage: str, what: str, picture: Picture) -> None:
        if (stage, what) in self.handles:
            self.handles[stage, what].update(picture)
        else:
            self.handles[stage, what] = DisplayHandle()
            self.handles[stage, what].display(picture)
