"""Loss curves that grow in a notebook, and the style of every plot."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import torch
from IPython.display import display
from matplotlib.figure import Figure

from t2s_lab.widgets.pictures import Picture

REDRAW_SECONDS = 1.5
DRAWING_SHARE = 0.08  # of a loop's time at most, so that a slow machine redraws less often
PLOT_STYLE: dict[Any, Any] = {
    "figure.figsize": (7, 3),
    "figure.dpi": 90,
    "figure.constrained_layout.use": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


class Curves:
    """A loss curve that grows as a loop runs, and stays in the saved notebook as a picture.

    curves = Curves(300)
    for step in curves:
        ...
        curves.add(loss=loss)
    """

    def __init__(self, steps: int, log: bool = True, title: str = "") -> None:
        self.steps, self.log, self.title, self.step = steps, log, title, 0
        self.values: dict[str, dict[int, float]] = defaultdict(dict)  # by name, and then by step

    def __iter__(self) -> Iterator[int]:
        handle, due = display(Picture(self.figure()), display_id=True), time.monotonic() + REDRAW_SECONDS
        for step in range(self.steps):
            self.step = step
            yield step
            now = time.monotonic()
            if handle and (step == self.steps - 1 or now > due):
                handle.update(Picture(self.figure()))
                due = now + max(REDRAW_SECONDS, (time.monotonic() - now) / DRAWING_SHARE)

    def add(self, **values: float | torch.Tensor) -> None:
        for name, value in values.items():
            self.values[name][self.step] = value.item() if isinstance(value, torch.Tensor) else float(value)

    def figure(self) -> Figure:
        figure = Figure(figsize=(7, 2.6))
        axes = figure.add_subplot(xlabel="step", xlim=(0, self.steps), title=self.title)
        for name, points in self.values.items():
            axes.plot(list(points), list(points.values()), label=name, linewidth=1.2)
        if self.values:
            axes.set_yscale("log" if self.log else "linear")
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
        return figure
