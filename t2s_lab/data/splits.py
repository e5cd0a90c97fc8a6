"""Which shapes are for training, validation and testing. A shape's captions all stay with it."""

import hashlib
from pathlib import Path

from t2s_lab.data.dataset import Dataset
from t2s_lab.data.formats.files import DiskFile
from t2s_lab.data.formats.reading import decode, plain_name, reading
from t2s_lab.data.formats.tables import MAX_TABLE_BYTES
from t2s_lab.data.report import Problem, Report
from t2s_lab.data.sources import Source
from t2s_lab.errors import InputError

LIST_NAMES = {"train.txt": "train", "validation.txt": "validation", "val.txt": "validation", "test.txt": "test"}


def hash_fraction(shape_id: str, seed: int) -> float:
    """A number in [0, 1) that looks random, but depends on the id and the seed alone."""
    digest = hashlib.sha256(f"{seed} {plain_name(shape_id)}".encode(errors="replace")).digest()
    return int.from_bytes(digest[:6]) / 2**48


def split_of(shape_id: str, seed: int) -> str:
    """About 80/10/10. No other shape has a say, so adding one never moves a test shape into training."""
    fraction = hash_fraction(shape_id, seed)
    return "train" if fraction < 0.8 else "validation" if fraction < 0.9 else "test"


def earlier_splits(folder: Path, source: Source) -> dict[str, str]:
    """The split that a prepared data set gave each of the shapes."""
    matched = [(source.matches(record.id), record.split) for record in Dataset(folder).records]
    return {min(ids): split for ids, split in matched if len(ids) == 1}


def read_splits(folder: Path, source: Source, report: Report) -> dict[str, str]:
    """The split of each shape that the folder's lists name, one to a line."""
    with reading(folder):
        lists = {path: LIST_NAMES[path.name.lower()] for path in folder.iterdir() if path.name.lower() in LIST_NAMES}
    if "train" not in lists.values():
        raise InputError(f"{folder} has no train.txt: --splits takes a prepared data set, or a folder of lists of ids")
    splits: dict[str, str] = {}
    for path, split in sorted(lists.items()):
        with reading(path):
            text = decode(DiskFile.alone(path).read(MAX_TABLE_BYTES))
        names = [line.strip().strip('"') for line in text.splitlines()]
        for name in filter(None, names):
            ids = source.matches(name)
            if len(ids) != 1:
                report.add(Problem.UNKNOWN_ID, f"{name}, in {path.name}, matches {len(ids)} shapes")
            elif splits.setdefault(min(ids), split) != split:
                raise InputError(f"{name} is listed for both {splits[min(ids)]} and {split} in {folder}")
    return splits
