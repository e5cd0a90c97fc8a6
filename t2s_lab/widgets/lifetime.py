"""Closes a widget when the cell that made or showed it runs again.

ipywidgets keeps every widget for good, and sends them all to the browser after a reload. With a thousand of them, the
3D views run out of time to start, and stay blank.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from IPython import get_ipython
from ipywidgets import Widget


class Hold(NamedTuple):
    widget: Widget
    cell: str
    run: str


holds: list[Hold] = []


def parts(widget: Widget) -> Iterator[Widget]:
    """The widgets inside this one, and then itself. `objects` are a k3d plot's meshes."""
    for part in *getattr(widget, "children", ()), *getattr(widget, "objects", ()):
        yield from parts(part)
    yield from (getattr(widget, name) for name in ("layout", "style") if hasattr(widget, name))
    yield widget


def reopen(widget: Widget) -> None:
    """A closed widget keeps its state in Python, so a variable that still names it can show it again."""
    for part in parts(widget):
        Widget.open(part)


def close(widget: Widget) -> None:
    """Close a widget, but for the parts that it shares with another that a cell holds."""
    holds[:] = [hold for hold in holds if hold.widget is not widget]
    shared = {part for hold in holds for part in parts(hold.widget)}
    for part in reversed(list(parts(widget))):
        if part not in shared:
            Widget.close(part)  # k3d's own `close` only clears the plot's outputs


def hold_until_rerun(widget: Widget) -> None:
    """Keep a widget open until the cell that is running has run again, or is deleted."""
    reopen(widget)
    request = running_request()
    if cell := cell_of(request):
        holds.append(Hold(widget, cell, request["header"]["msg_id"]))
        events = get_ipython().events
        if release not in events.callbacks["post_run_cell"]:
            events.register("post_run_cell", release)


def release(_: Any = None) -> None:
    """After a cell, and not before it, since the new run may show the same widget as the old."""
    request = running_request()
    if not (cell := cell_of(request)):
        return
    cells = {cell, *request["metadata"].get("deletedCells", ())}
    ended = [hold for hold in holds if hold.cell in cells and hold.run != request["header"]["msg_id"]]
    holds[:] = [hold for hold in holds if hold not in ended]
    for widget in {hold.widget for hold in ended} - {hold.widget for hold in holds}:
        close(widget)


def running_request() -> dict[str, Any]:
    """The message that the kernel is answering. It is empty outside a notebook."""
    return getattr(get_ipython(), "parent_header", {})


def cell_of(request: dict[str, Any]) -> str | None:
    """The cell's name, as JupyterLab and VS Code give it, or as Colab does."""
    metadata = request.get("metadata", {})
    return metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
