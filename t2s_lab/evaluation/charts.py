"""Scores as pictures, for lesson 10."""

from collections.abc import Mapping
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from t2s_lab.evaluation.report import METRICS

SHOWN = [name for name in METRICS if name != "error"]  # which only repeats accuracy


def scoreboard(rows: Mapping[str, Mapping[str, Any]], good: Mapping[str, Any], bad: Mapping[str, Any]) -> Figure:
    """A row for each named set of scores. A cell is blue at the level of `good` or beyond, and red at that of `bad`."""
    figures, best, worst = (
        np.array([[scores[name] for name in SHOWN] for scores in sets]) for sets in (rows.values(), [good], [bad])
    )
    figure = Figure(figsize=(9.2, 0.65 + 0.32 * len(rows)), layout="constrained")
    axes = figure.add_subplot(frameon=False)
    merit = ((figures - worst) / np.where(best == worst, 1, best - worst)).clip(0, 1)
    axes.pcolormesh(merit, cmap="RdYlBu", vmin=-0.3, vmax=1.35, edgecolors="white")
    for (row, column), value in np.ndenumerate(figures):
        axes.text(column + 0.5, row + 0.5, f"{value:.{2 if value < 3 else 1}f}", ha="center", va="center", size=9.5)
    headings = [f"{fill(METRICS[name].label, 12)}\n{'↑' if METRICS[name].higher_is_better else '↓'}" for name in SHOWN]
    axes.set_xticks(np.arange(len(SHOWN)) + 0.5, headings, size=8.5)
    axes.set_yticks(np.arange(len(rows)) + 0.5, list(rows))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.invert_yaxis()
    return figure
