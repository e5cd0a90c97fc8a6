"""What every lesson uses: its set-up, the library's source on the page, and a live loss curve."""

import inspect
import sys
import textwrap
from importlib import import_module
from typing import Any

import matplotlib
import torch
from IPython.display import Markdown

from t2s_lab.widgets.curves import PLOT_STYLE, Curves

__all__ = ["Curves", "begin", "source"]


def begin() -> torch.device:
    """Seed torch, style the plots, and let Colab show 3D views. Returns the device to train on."""
    if "google.colab" in sys.modules:
        import_module("google.colab.output").enable_custom_widget_manager()
    matplotlib.rcParams.update(PLOT_STYLE)
    torch.manual_seed(0)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def source(*definitions: Any) -> Markdown:
    """The library's own code for these functions, methods or classes, each under the name of its module."""
    blocks = (f"`{each.__module__}`\n```python\n{textwrap.dedent(inspect.getsource(each))}```" for each in definitions)
    return Markdown("\n".join(blocks))
