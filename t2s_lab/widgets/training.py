"""`t2s_lab.train`: the plain `train`, which in a notebook is given live curves and samples as its watcher."""

import os
import sys
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

from t2s_lab.storage.files import PathLike
from t2s_lab.training import train as plain
from t2s_lab.training.loop import Watcher
from t2s_lab.training.run import read_metrics

if TYPE_CHECKING:
    from t2s_lab.widgets.monitor import Monitor


def notebook_monitor(folder: PathLike) -> "Monitor | None":
    in_notebook = "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")
    if not in_notebook or os.environ.get("RANK", "0") != "0":  # of several processes, the first draws
        return None
    from t2s_lab.widgets.monitor import Monitor  # matplotlib is slow to import

    return Monitor(read_metrics(folder))


@wraps(plain.train)
def train(stage: str, output: PathLike, *, watcher: Watcher | None = None, **options: Any) -> Path:
    monitor = None if watcher else notebook_monitor(output)
    folder = plain.train(stage, output, watcher=watcher or monitor, **options)
    if monitor:
        monitor.finish()
    return folder
