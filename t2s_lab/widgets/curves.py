"""Loss curves that grow in a notebook."""

import time
from collections import defaultdict
from collections.abc import Iterator

import torch
from IPython.display import display

from t2s_lab.widgets.charts import Chart, line_chart
from t2s_lab.widgets.pictures import Picture

REDRAW_SECONDS = 1.5
DRAWING_SHARE = 0.08  # of a loop's time at most, so that a slow machine redraws less often


class Curves:
    """A loss curve that grows as a loop runs, as a picture, and ends as a chart with hover and zoom.

    curves = Curves(300)
    for step in curves:
        ...
        curves.add(loss=loss)
    """

    def __init__(self, steps: int, log: bool = True, title: str = "") -> None:
        self.steps, self.log, self.title, self.step = steps, log, title, 0
        self.values: dict[str, dict[int, float]] = defaultdict(dict)  # by name, and then by step

    def __iter__(self) -> Iterator[int]:
        handle, due = display(Picture(self.chart()), display_id=True), time.monotonic() + REDRAW_SECONDS
        for step in range(self.steps):
            self.step = step
            yield step
            now = time.monotonic()
            if handle and now > due:
                handle.update(Picture(self.chart()))
                due = now + max(REDRAW_SECONDS, (time.monotonic() - now) / DRAWING_SHARE)
        if handle:
            handle.update(self.chart())

    def add(self, **values: float | torch.Tensor) -> None:
        for name, value in values.items():
            self.values[name][self.step] = value.item() if isinstance(value, torch.Tensor) else float(value)

    def chart(self) -> Chart:
        return line_chart(self.values, title=self.title, log=self.log)
