import itertools
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from t2s_lab.widgets.formatters import register_formatters


@pytest.fixture
def run_cell(monkeypatch, tmp_path):
    """Runs code as a kernel would for a request with this metadata, and returns what was displayed."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # which a shell replaces
    shell, runs = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False})), itertools.count()
    register_formatters()

    def run(code, metadata=None, **names):
        shell.user_ns.update(names)
        shell.parent_header = {"header": {"msg_id": str(next(runs))}, "metadata": metadata or {}}
        with capture_output() as captured:
            shell.run_cell(code).raise_error()
        return captured.outputs

    yield run
    InteractiveShell.clear_instance()
