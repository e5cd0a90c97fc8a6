"""Text is read and written in a named encoding, since the default on Windows is not UTF-8."""

import ast
from pathlib import Path

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager

ROOT = Path(__file__).parents[1]


def lacks_encoding(call):
    function = ast.unparse(call.func)
    owner, _, name = function.rpartition(".")
    words = [each.value for each in call.args if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    options = {option.arg for option in call.keywords}
    if "encoding" in options or any(word.startswith("utf-") for word in words):
        return False
    if name == "open":
        binary = any(word in ("rb", "wb", "ab", "xb", "r+b") for word in words)
        of_a_path = all(word in ("r", "w", "a", "x") for word in words) and len(words) == len(call.args)
        return not binary and (not owner or of_a_path)  # any other, such as `Image.open`, is given a file
    starts_process = owner in ("subprocess", "psutil") and "text" in options
    return name in ("read_text", "write_text", "TextIOWrapper") or starts_process


def unnamed_in(code):
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    return [ast.unparse(call) for call in calls if lacks_encoding(call)]


@pytest.mark.parametrize(
    "code", ["open(name)", "path.open('a', newline='')", "path.read_text()", "subprocess.run(command, text=True)"]
)
def test_a_missing_encoding_is_noticed(code):
    assert unnamed_in(code) == [code]


@pytest.mark.parametrize("folder", ["t2s_lab", "benchmarks", "scripts", "notebooks", "instructor"])
def test_the_encoding_is_named_wherever_text_is_read_or_written(folder):
    sources = [(path, path.read_text(encoding="utf-8")) for path in (ROOT / folder).rglob("*.py")]
    for path in (ROOT / folder).rglob("*.ipynb"):
        cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        sources += [(path, TransformerManager().transform_cell(cell)) for cell in cells]
    assert [f"{path.name}: {call}" for path, code in sources for call in unnamed_in(code)] == []
