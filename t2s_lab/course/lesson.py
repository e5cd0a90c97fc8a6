"""What every lesson uses: its set-up, the library's source on the page, a live loss curve and names for files."""

import inspect
import sys
import textwrap
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any

import matplotlib
import torch
from IPython.display import Markdown
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from t2s_lab.layers.devices import preferred_device
from t2s_lab.storage.files import PathLike
from t2s_lab.widgets.charts import PLOT_STYLE
from t2s_lab.widgets.curves import Curves

__all__ = ["Curves", "begin", "source", "unused"]

# Small enough for 120 columns in a window 1280 pixels wide. In a narrower one, a listing scrolls.
LISTING_STYLE = "white-space: pre; overflow-x: auto; font-size: 11.25px; line-height: 1.45; margin: 4px 0 12px"


def begin(seed: int = 0) -> torch.device:
    """Seed torch, style the plots, and let Colab show 3D views. Returns the device to train on."""
    if "google.colab" in sys.modules:
        import_module("google.colab.output").enable_custom_widget_manager()
    matplotlib.rcParams.update(PLOT_STYLE)
    torch.manual_seed(seed)
    return preferred_device()


def unused(path: PathLike) -> Path:
    """A name that nothing has yet, in a folder that exists: chair.glb, or else chair-2.glb, chair-3.glb and so on.

    A cell that writes to such a name can run again without replacing what the student kept from an earlier run.
    """
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not (name.exists() or name.is_symlink()))


def source(*definitions: Any) -> Markdown:
    """The library's own code for these functions, methods, classes or modules, each under the name of its module."""
    modules = (each.__name__ if inspect.ismodule(each) else each.__module__ for each in definitions)
    return Listing(list(zip(modules, (textwrap.dedent(inspect.getsource(each)) for each in definitions))))


class Listing(Markdown):
    """Also as HTML, which a notebook prefers, because JupyterLab wraps the long lines of code in Markdown."""

    def __init__(self, blocks: list[tuple[str, str]]) -> None:
        super().__init__("\n".join(f"`{module}`\n```python\n{code}```" for module, code in blocks))
        self.blocks = blocks

    def _repr_html_(self) -> str:
        formatter = HtmlFormatter(prestyles=LISTING_STYLE)
        return "".join(
            f"<code>{module}</code>{highlight(code, PythonLexer(), formatter)}" for module, code in self.blocks
        )
