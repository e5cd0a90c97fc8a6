"""A CSV of captions alone. It is read as `t2s-lab prepare` reads its table, but need not name any shapes."""

import csv
import io
from pathlib import Path

from t2s_lab.data.reading import check_size, reading
from t2s_lab.data.tables import CAPTION_COLUMNS, HEADER_WITHIN, MAX_TABLE_BYTES, _columns, _records, _tidy, decode
from t2s_lab.errors import InputError
from t2s_lab.files import PathLike

NO_DELIMITER = "\x1f"  # a lone column's commas and semicolons belong to its captions


def find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The line number, delimiter and cells of the first line that names a column of captions."""
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        for delimiter in [mark for mark in ",;\t|" if mark in line] or [NO_DELIMITER]:
            header = _tidy(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if _columns(header, CAPTION_COLUMNS):
                return number, delimiter, header
    start = next((line.strip()[:60] for line in lines if line.strip()), "")
    raise InputError(f"it needs a header with a column called caption or description, but begins {start!r}")


def read_caption_file(path: PathLike) -> list[str]:
    file, captions = Path(path).expanduser(), []
    with reading(path):
        check_size(file.stat().st_size, MAX_TABLE_BYTES)
        lines = io.StringIO(decode(file.read_bytes()), newline="").readlines()
        skipped, delimiter, header = find_header(lines)
        columns = _columns(header, CAPTION_COLUMNS)
        for line, cells in _records(lines, skipped, delimiter):
            if len(cells) > len(header):
                raise InputError(
                    f"line {line} has more cells than the header: put quotes around text with {delimiter!r}"
                )
            if cells != header:
                captions += [cell for column, cell in enumerate(cells) if cell and column in columns]
    return captions
