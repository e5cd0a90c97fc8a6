"""Which shapes are for training, validation and testing. A shape's captions all stay with it."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from t2s_lab.data.formats.reading import check_size, reading
from t2s_lab.data.formats.tables import MAX_TABLE_BYTES, decode
from t2s_lab.data.report import Problem, Report
from t2s_lab.data.sources import Source
from t2s_lab.errors import InputError

DEALING_ORDER = (*["train"] * 4, "validation", *["train"] * 4, "test")  # 80/10/10, and the first always trains
LIST_NAMES = {"train.txt": "train", "validation.txt": "validation", "val.txt": "validation", "test.txt": "test"}


def shuffled(ids: Iterable[str], seed: int) -> list[str]:
    """An order that depends on the seed and the ids alone: not on the CSV's order, nor on any library's version."""
    return sorted(ids, key=lambda shape_id: hashlib.sha256(f"{seed} {shape_id}".encode(errors="replace")).digest())


def dealt(position: int) -> str:
    """The split of the shape at this position. Dealing in turn keeps the shares right when shapes prove unreadable."""
    return DEALING_ORDER[position % len(DEALING_ORDER)]


def read_splits(folder: Path, source: Source, report: Report) -> dict[str, str]:
    """The split of each shape that the folder's lists name, one to a line."""
    with reading(folder):
        lists = {path: LIST_NAMES[path.name.lower()] for path in folder.iterdir() if path.name.lower() in LIST_NAMES}
    if "train" not in lists.values():
        raise InputError(f"{folder} has no train.txt: --splits takes a folder of lists with one id on each line")
    splits: dict[str, str] = {}
    for path, split in sorted(lists.items()):
        with reading(path):
            check_size(path.stat().st_size, MAX_TABLE_BYTES)
            names = [line.strip().strip('"') for line in decode(path.read_bytes()).splitlines()]
        for name in filter(None, names):
            ids = source.matches(name)
            if len(ids) != 1:
                report.add(Problem.UNKNOWN_ID, f"{name}, in {path.name}, matches {len(ids)} shapes")
            elif splits.setdefault(min(ids), split) != split:
                raise InputError(f"{name} is listed for both {splits[min(ids)]} and {split} in {folder}")
    return splits
