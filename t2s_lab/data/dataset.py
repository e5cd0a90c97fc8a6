"""A prepared data set: coloured 64³ grids with captions, read from disk one shape at a time.

Its folder holds three files (docs/data.md has the format): `dataset.json`, `shapes.jsonl` with a line for each
shape, and `voxels.bin` with the compressed grids end to end.
"""

import copy
import hashlib
import json
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from t2s_lab.attributes import Attribute, parse_attributes
from t2s_lab.data.edit_pairs import EditPairs
from t2s_lab.errors import InputError
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.storage.files import PathLike, check_format

FORMAT = 1
SPLITS = ("train", "validation", "test")


class Caption(NamedTuple):
    """A sentence. Only procedural furniture knows the rest."""

    text: str
    attributes: Sequence[Attribute] = ()  # what it states, such as "legs=4"
    word_parts: Sequence[int] = ()  # for each word of text.split(), a bit for each part that it speaks of


class Physical(NamedTuple):
    """What a grid does not show."""

    metres: float  # the longest side
    materials: Mapping[str, str]  # of each part that it has
    areas: Mapping[str, float]  # and their shares of the surface


class Record(NamedTuple):
    """All that is known of a shape but its voxels."""

    id: str
    split: str
    captions: Sequence[Caption]
    attributes: Sequence[Attribute] = ()  # what is true of its geometry
    physical: Physical | None = None


def read_caption(text: str, attributes: Sequence[str] = (), word_parts: Sequence[int] = ()) -> Caption:
    return Caption(text, parse_attributes(attributes), word_parts)


class Dataset:
    """The shapes in a prepared folder. It holds no open file, so it can be sent to another process."""

    edit_pairs: EditPairs | None = None  # only shapes that can be rebuilt have any
    request_at: Callable[[int], Caption] | None = None  # endless labelled requests, for its kinds and for others

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder).expanduser()
        if not (self.folder / "dataset.json").is_file():
            raise InputError(f"{folder} is not a prepared data set (it has no dataset.json): run t2s-lab prepare")
        try:
            header = json.loads((self.folder / "dataset.json").read_bytes())
            check_format(header["format"], FORMAT, self.folder)
            self.name: str = header["name"]
            self.parts: list[str] = header["parts"]
            self.fingerprint: str = header["fingerprint"]
            self.records: list[Record] = []
            self._offsets = [0]
            with (self.folder / "shapes.jsonl").open("rb") as lines:
                for row in map(json.loads, lines):
                    captions = [read_caption(*caption) for caption in row["captions"]]
                    physical = Physical(**row["physical"]) if "physical" in row else None
                    self.records.append(
                        Record(row["id"], row["split"], captions, parse_attributes(row["facts"]), physical)
                    )
                    self._offsets.append(self._offsets[-1] + row["bytes"])
            whole = self._offsets[-1] == (self.folder / "voxels.bin").stat().st_size
        except (
            json.JSONDecodeError,
            UnicodeDecodeError,
            AttributeError,
            KeyError,
            TypeError,
            FileNotFoundError,
        ) as error:
            raise InputError(f"the data set in {folder} is damaged ({error}): prepare it again") from error
        if not whole:
            raise InputError(f"the data set in {folder} is damaged (a file is cut short): prepare it again")

    def __len__(self) -> int:
        return len(self.records)

    def split(self, name: str) -> list[int]:
        """The indices of the shapes in "train", "validation" or "test"."""
        if name not in SPLITS:
            raise InputError(f"there is no split called {name!r}: choose from {', '.join(SPLITS)}")
        return [index for index, record in enumerate(self.records) if record.split == name]

    def voxels(self, index: int) -> Voxels:
        index = range(len(self))[index]
        with (self.folder / "voxels.bin").open("rb") as file:
            file.seek(self._offsets[index])
            packed = file.read(self._offsets[index + 1] - self._offsets[index])
        try:
            voxels = Voxels.unpack(packed)
        except (zlib.error, ValueError) as error:
            raise InputError(f"shape {self.records[index].id} in {self.folder} is damaged: prepare it again") from error
        return voxels if self.parts else voxels._replace(parts=np.zeros_like(voxels.parts))

    def grid(self, index: int) -> np.ndarray:
        return self.voxels(index).grid()

    def part_areas(self, index: int) -> dict[str, float]:
        if physical := self.records[index].physical:
            return {part: physical.areas.get(part, 0) for part in self.parts}
        return part_areas(self.voxels(index), self.parts)

    @property
    def has_labels(self) -> bool:
        return bool(self.parts) or any(record.attributes for record in self.records)

    def unlabeled(self) -> "Dataset":
        """The same voxels and texts, with the same fingerprint, but no attributes, parts or edit pairs."""
        bare = copy.copy(self)
        bare.parts, bare.edit_pairs, bare.request_at = [], None, None
        bare.records = [
            Record(record.id, record.split, [Caption(caption.text) for caption in record.captions])
            for record in self.records
        ]
        return bare


def part_areas(voxels: Voxels, parts: Sequence[str]) -> dict[str, float]:
    """Each part's share of the labelled surface."""
    skin = abs(voxels.alpha[voxels.alpha > 0].astype(np.int16) - 128) < 100
    counts = np.bincount(voxels.parts[skin], minlength=len(parts) + 1)[1:]
    return dict(zip(parts, (counts / max(counts.sum(), 1)).tolist()))


def write_dataset(folder: Path, name: str, shapes: Iterable[tuple[Record, Voxels]], parts: Sequence[str] = ()) -> None:
    """Stream shapes into an existing folder, holding one at a time."""
    fingerprint = hashlib.sha256()
    with (folder / "voxels.bin").open("wb") as grids, (folder / "shapes.jsonl").open("wb") as lines:
        for record, voxels in shapes:
            packed = voxels.pack()
            row: dict[str, object] = dict(zip(("id", "split", "captions", "facts"), record), bytes=len(packed))
            if record.physical:
                row["physical"] = record.physical._asdict()
            line = json.dumps(row).encode() + b"\n"
            for file, content in (grids, packed), (lines, line):
                file.write(content)
                fingerprint.update(content)
    header = {"format": FORMAT, "name": name, "parts": list(parts), "fingerprint": fingerprint.hexdigest()[:16]}
    (folder / "dataset.json").write_text(json.dumps(header, indent=2), encoding="utf-8")
