"""A CSV of captions alone. It is read as `t2s-lab prepare` reads its table, but need not name any shapes."""

import warnings

from t2s_lab.data.formats.caption_length import too_long
from t2s_lab.data.formats.files import DiskFile
from t2s_lab.data.formats.reading import reading
from t2s_lab.data.formats.tables import MAX_TABLE_BYTES, read_captions
from t2s_lab.storage.files import PathLike
from t2s_lab.text.tokenizer import MAX_TOKENS


def read_caption_file(path: PathLike) -> list[str]:
    """The captions that a model can read. A warning names whatever is left out."""
    with reading(path):
        rows, unused = read_captions(DiskFile.alone(path).read(MAX_TABLE_BYTES), shapes=False)
    if unused:
        warnings.warn(f"columns of {path} that were not used: {', '.join(unused)}", stacklevel=2)
    long = {row for row in rows if too_long(row.caption)}
    if long:
        lines = ", ".join(f"line {row.line}" for row in sorted(long))
        warnings.warn(f"captions of {path} past the limit of {MAX_TOKENS} tokens were skipped: {lines}", stacklevel=2)
    return [row.caption for row in rows if row.caption and row not in long]
