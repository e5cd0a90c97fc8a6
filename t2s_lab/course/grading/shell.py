"""IPython's shell, which is what runs a cell in Jupyter, changed only where a grader must differ."""

import ast
import importlib
import re
import sys
from collections.abc import Callable
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from t2s_lab.course.grading.attempt import explain

INSTALLS = re.compile(r"\b(pip[\d.]*|conda|(micro)?mamba|uv|apt|brew)\b.*\s((un)?install|remove|update|upgrade)\b")
HOLD_PYTHON = ("capture", "writefile", "file")  # cell magics whose text is no command
TIMED = re.compile(r"\A\s*%%time\b.*")  # it would make one statement of the whole cell


class SkipInstalls(ast.NodeTransformer):
    """A notebook's `%pip install` or `!conda remove` would change the packages that grade everyone else."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:  # IPython has by now turned each magic and shell line into `get_ipython().method("text", …)`
            case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython"))), [ast.Constant(first), *_]):
                command = " ".join(str(each.value) for each in node.args if isinstance(each, ast.Constant))
                if first not in HOLD_PYTHON and INSTALLS.search(command):
                    return ast.copy_location(ast.List([], ast.Load()), node)
        return self.generic_visit(node)


class GradingShell(InteractiveShell):
    """It goes on after an error, can leave out a statement, opens no window and installs nothing."""

    tell: Callable[[str, str], None]  # is given ("began", a statement) and ("raised", an error)

    def __init__(self) -> None:
        settings = {"HistoryManager": {"enabled": False}, "InteractiveShell": {"xmode": "Minimal"}}
        super().__init__(config=Config(settings), ast_transformers=[SkipInstalls()])

    def run(self, cell: str, skipped: list[str]) -> None:
        """Run all but the `skipped` statements."""
        self.skipped = skipped
        importlib.invalidate_caches()  # the last cell may have written a module within this tick of the disk's clock
        self.run_cell(TIMED.sub("", cell), store_history=True)

    async def run_ast_nodes(  # type: ignore[override]
        self, nodelist: list[ast.stmt], cell_name: str, interactivity: str = "last_expr", **options: Any
    ) -> bool:
        for node in nodelist:
            statement = f"{node.lineno}:{node.col_offset} {ast.unparse(node).splitlines()[0][:60]}"
            if statement not in self.skipped:
                self.tell("began", statement)
                shown = interactivity if node is nodelist[-1] else "none"
                await super().run_ast_nodes([node], cell_name, shown, **options)
        return False

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self.tell("raised", explain(error))

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def ask_exit(self) -> None:
        raise SystemExit

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"
