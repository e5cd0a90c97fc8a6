"""A notebook's code as plain Python statements, so that one which hangs can be left out and its neighbours kept."""

import ast
import re
import warnings

from IPython.core.inputtransformer2 import TransformerManager

WRAPPERS = re.compile(r"^%%(time|capture)\b.*|(?<!\S)%time +", re.MULTILINE)  # magics that just run their code


def statements(cell: str) -> list[str]:
    """Other magics and shell lines become calls of `get_ipython()`. A cell that does not parse is returned whole."""
    try:
        with warnings.catch_warnings(action="ignore"):
            code = TransformerManager().transform_cell(WRAPPERS.sub("", cell))
            return [ast.unparse(node) for node in ast.parse(code).body]
    except (SyntaxError, ValueError, RuntimeError, MemoryError):  # the last two for code that is nested too deep
        return [cell]
