"""Charts with hover and zoom, by plotly. Each carries a PNG of itself, for readers without JavaScript."""

import html
import math
import sys
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
import torch
from matplotlib.colors import TABLEAU_COLORS
from matplotlib.figure import Figure
from plotly import graph_objects as go

from t2s_lab.errors import InputError
from t2s_lab.widgets.pictures import Picture

PLOTLY = "application/vnd.plotly.v1+json"
COLORS = list(TABLEAU_COLORS.values())
CONFIG = {"displaylogo": False, "modeBarButtons": [["zoom2d", "pan2d", "resetScale2d", "toImage"]]}
WIDTH = 720  # pixels
MOST_POINTS = 2000  # of a curve: more would only make the saved notebook large
FEW_POINTS = 12  # a curve with fewer gets dots
PLOT_STYLE: dict[Any, Any] = {
    "figure.figsize": (7, 3),
    "figure.dpi": 90,
    "figure.constrained_layout.use": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def line_chart(
    curves: Mapping[str, Mapping[Any, float]], x: str = "step", y: str = "", title: str = "", log: bool = False
) -> "Chart":
    """A line for each name, through its points {x: y}."""
    traces = []
    for (name, points), color in zip(curves.items(), cycle(COLORS)):
        stride = max(1, math.ceil(len(points) / MOST_POINTS))
        xs = list(points)[::-stride][::-1]  # counted from the end, to keep the latest
        ys = [float(points[at]) for at in xs]
        mode = "lines+markers" if len(xs) < FEW_POINTS else "lines"
        traces.append(go.Scatter(x=xs, y=ys, name=escape(str(name)), mode=mode, marker_color=color, line_width=1.5))
    figure = new_figure(traces, title, x, y, height=260)
    figure.update_layout(hovermode="x unified", hoverdistance=-1, showlegend=True)  # −1: at any distance
    figure.update_yaxes(type="log" if log else "linear")
    return Chart(figure)


def latent_map(
    points: Any, groups: Sequence[Any] | None = None, hover: Sequence[str] | None = None, title: str = ""
) -> "Chart":
    """Points (n, 2), with a colour for each of their `groups`. The pointer brings up a point's `hover` text."""
    points = np.asarray(points.detach().cpu() if isinstance(points, torch.Tensor) else points, float)
    names = np.array([""] * len(points) if groups is None else groups, str)
    texts = names if hover is None else np.array(hover, str)
    if not points.shape == (len(names), 2) == (len(texts), 2):
        found = f"{points.shape}, {len(names)} groups and {len(texts)} texts"
        raise InputError(f"a map needs points (n, 2), and a group and a text for each, not {found}")
    traces = []
    for name, color in zip(dict.fromkeys(names), cycle(COLORS)):
        xs, ys = points[names == name].round(4).T.tolist()
        notes = [escape(text) for text in texts[names == name]]
        traces.append(go.Scatter(x=xs, y=ys, text=notes, name=escape(name), mode="markers", marker_color=color))
    figure = new_figure(traces, title, "", "", height=400)
    figure.update_traces(hoverinfo="text", marker_opacity=0.75)
    figure.update_layout(showlegend=groups is not None, yaxis_scaleanchor="x")  # so that distances can be compared
    return Chart(figure)


def bar_chart(bars: Mapping[str, Any], x: str = "", title: str = "") -> "Chart":
    """A bar for each name. Its value is a number, or (number, low, high) with the ends of an interval."""
    values, lows, highs = np.array([np.broadcast_to(bar, 3) for bar in bars.values()], float).reshape(-1, 3).T
    whiskers = {"array": list(highs - values), "arrayminus": list(values - lows), "visible": bool((highs > lows).any())}
    names = [escape(str(name)) for name in bars]
    trace = go.Bar(x=list(values), y=names, error_x=whiskers, orientation="h", marker_color=COLORS[0])
    figure = new_figure([trace], title, x, "", height=90 + 28 * len(bars))
    figure.update_layout(yaxis={"type": "category", "autorange": "reversed"}, xaxis_hoverformat=".3g")
    return Chart(figure)


def new_figure(traces: Sequence[Any], title: str, x: str, y: str, height: int) -> go.Figure:
    axis = {"showline": True, "showgrid": False, "zeroline": False, "ticks": "outside", "automargin": True}
    layout = {
        "template": "none",
        "title": {"text": escape(title), "font_size": 15, "x": 0.07},
        "xaxis": {"title_text": escape(x), **axis},
        "yaxis": {"title_text": escape(y), "hoverformat": ".4g", **axis},
        "margin": {"l": 50, "r": 10, "t": 36, "b": 44},
    }
    return go.Figure(traces, layout | {"width": WIDTH, "height": height})


def escape(text: str) -> str:
    """plotly would read tags as HTML, and both libraries would read $...$ as a formula."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def unescape(text: str) -> str:
    """From plotly's escapes to matplotlib's."""
    return html.unescape(text).replace("$", r"\$")


class Chart(Picture):
    """A plotly `figure` of lines, dots or bars. JupyterLab shows the PNG until the pointer enters it."""

    def __init__(self, figure: go.Figure) -> None:
        self.figure = figure
        with matplotlib.rc_context(PLOT_STYLE):
            super().__init__(redrawn(figure))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if "google.colab" in sys.modules:  # which has no renderer for plotly's own type
            return {"text/html": self.figure.to_html(CONFIG, include_plotlyjs="cdn")}
        return {PLOTLY: self.figure.to_dict() | {"config": CONFIG}}


def redrawn(figure: go.Figure) -> Figure:
    """The same chart in matplotlib, since plotly needs a browser to make a PNG."""
    layout, dpi = figure.layout, PLOT_STYLE["figure.dpi"]
    still = Figure(figsize=(layout.width / dpi, layout.height / dpi))
    axes = still.add_subplot()
    for trace in figure.data:
        style = {"color": trace.marker.color, "label": unescape(trace.name or "")}
        if trace.type == "bar":
            whiskers = [trace.error_x.arrayminus, trace.error_x.array] if trace.error_x.visible else None
            bars = axes.barh(list(map(unescape, trace.y)), trace.x, xerr=whiskers, capsize=3, **style)
            axes.bar_label(bars, fmt="{:.3g}", padding=4)
            axes.margins(x=0.12)
            axes.invert_yaxis()
        else:
            marks = ("o" if "markers" in trace.mode else "") + ("-" if "lines" in trace.mode else "")
            axes.plot(trace.x, trace.y, marks, linewidth=1.2, markersize=4, alpha=trace.marker.opacity, **style)
    title, x, y = (unescape(part.title.text) for part in (layout, layout.xaxis, layout.yaxis))
    axes.set(title=title, xlabel=x, ylabel=y)
    if layout.yaxis.type == "log" and figure.data:
        axes.set_yscale("log")
    if layout.yaxis.scaleanchor:
        axes.set_aspect(1, adjustable="datalim")
    if layout.showlegend and figure.data:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return still
