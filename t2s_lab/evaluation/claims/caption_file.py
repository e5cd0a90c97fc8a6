"""A CSV of captions alone. It is read as `t2s-lab prepare` reads its table, but need not name any shapes."""

from pathlib import Path

from t2s_lab.data.formats.reading import check_size, reading
from t2s_lab.data.formats.tables import MAX_TABLE_BYTES, read_captions
from t2s_lab.storage.files import PathLike


def read_caption_file(path: PathLike) -> list[str]:
    file = Path(path).expanduser()
    with reading(path):
        check_size(file.stat().st_size, MAX_TABLE_BYTES)
        return [row.caption for row in read_captions(file.read_bytes(), shapes=False) if row.caption]
