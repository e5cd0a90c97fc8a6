"""The text files that people write about their shapes: a CSV of captions, and lists of ids."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from t2s_lab.data.formats.reading import decode
from t2s_lab.errors import InputError

MAX_TABLE_BYTES = 64 * 2**20  # 75,000 rows like Text2Shape's take about 12 MiB
HEADER_WITHIN = 20  # lines; those above the header are taken for a title
SHAPE_COLUMNS = ("modelid", "file", "filename", "filepath", "path", "mesh", "model", "shape", "id")  # best first
CAPTION_COLUMNS = ("caption", "captions", "description", "text")
NO_DELIMITER = "\x1f"  # a lone column's commas and semicolons belong to its captions


class Row(NamedTuple):
    line: int
    shape: str
    caption: str


class Table(NamedTuple):
    rows: list[Row]
    unused: list[str]  # each other column that holds anything, with its first cell


def read_captions(content: bytes, shapes: bool = True) -> Table:
    """Every caption with the shape that it names. A row may hold several, under `caption 1`, `caption 2` and so on.

    Without `shapes`, the table need not name any.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TABLE_BYTES))  # so that one vast cell stops nothing
    lines = io.StringIO(decode(content), newline="").readlines()
    skipped, delimiter, header = _find_header(lines, shapes)
    shape_columns, caption_columns = _columns(header, SHAPE_COLUMNS)[:1], _columns(header, CAPTION_COLUMNS)
    rows, unused = [], dict[int, str]()
    for line, cells in _records(lines, skipped, delimiter):
        if len(cells) > len(header):
            raise InputError(f"line {line} has more cells than the header: put quotes around text with {delimiter!r}")
        if not cells or cells == header:
            continue
        for column, cell in enumerate(cells):
            if cell and column not in (*unused, *shape_columns, *caption_columns):
                unused[column] = f"{header[column] or f'column {column + 1}'} (line {line}: {cell[:40]!r})"
        cells += [""] * len(header)
        shape = cells[shape_columns[0]] if shape_columns else ""
        captions = [cells[column] for column in caption_columns if cells[column]]
        rows += [Row(line, shape, caption) for caption in captions or [""]]
    return Table(rows, [unused[column] for column in sorted(unused)])


def _find_header(lines: list[str], shapes: bool) -> tuple[int, str, list[str]]:
    """The line number, delimiter and cells of the line that names the columns.

    A title such as "Captions 2027" can pass for a header of one column, so any other header below it comes first.
    """
    found: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        for delimiter in [mark for mark in ",;\t|" if mark in line] or [NO_DELIMITER]:
            header = _tidy(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if _columns(header, CAPTION_COLUMNS) and _columns(header, SHAPE_COLUMNS):
                return number, delimiter, header
            if _columns(header, CAPTION_COLUMNS) and all(header != cells for _, _, cells in found):
                found.append((number, delimiter, header))
    if found and not shapes:
        return next((each for each in found if len(each[2]) > 1), found[-1])
    start = next((line.strip()[:60] for line in lines if line.strip()), "")
    wanted = (
        "that names the columns file (or modelId) and caption"
        if shapes
        else "with a column called caption or description"
    )
    raise InputError(f"it needs a header {wanted}, but begins {start!r}")


def _columns(header: list[str], names: tuple[str, ...]) -> list[int]:
    """The columns that have the best of these names, in any case and with any spaces, signs or numbers."""
    plain = [re.sub("[^a-z]", "", cell.lower()) for cell in header]
    best = next((name for name in names if name in plain), None)
    return [column for column, name in enumerate(plain) if name == best]


def _records(lines: list[str], skipped: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line and its cells. It is strict, since one stray quote can swallow the rows below it."""
    reader = csv.reader(
        (line.strip(" \r\n") + "\n" for line in lines[skipped:]),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
    )
    line = skipped + 1
    try:
        for cells in reader:
            yield line, _tidy(cells)
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"the row at line {line} has a stray or unclosed quote ({error})") from error


def _tidy(cells: list[str]) -> list[str]:
    """The cells with single spaces between their words, and without the empty ones at the end."""
    cells = [" ".join(cell.split()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
