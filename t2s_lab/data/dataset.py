"""A prepared data set: coloured 64³ grids with captions, read from disk one shape at a time.

Its folder holds three files (docs/data.md has the format): `dataset.json`, `shapes.jsonl` with a line for each
shape, and `voxels.bin` with the compressed grids end to end.
"""

import hashlib
import json
import shutil
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from t2s_lab.errors import InputError
from t2s_lab.files import PathLike, check_format, scratch_beside
from t2s_lab.geometry.grid import DATA_RESOLUTION

FORMAT = 1
SPLITS = ("train", "validation", "test")
CUBE = (DATA_RESOLUTION,) * 3


class Caption(NamedTuple):
    """A sentence. Only the built-in furniture knows the rest."""

    text: str
    facts: Sequence[str] = ()  # what it states, such as "legs=4"
    word_parts: Sequence[int] = ()  # for each word of text.split(), a bit for each part that it speaks of


class Voxels(NamedTuple):
    """A grid without the colours of empty space, which is the form that is stored and trained on."""

    alpha: np.ndarray  # (64, 64, 64) uint8
    colors: np.ndarray  # (n, 3) uint8, for the n voxels with any alpha, in C order
    parts: np.ndarray  # (n,) uint8: 0 where unknown, else 1 + the index in the data set's parts

    @classmethod
    def from_grid(cls, grid: np.ndarray) -> "Voxels":
        colors = grid[grid[..., 3] > 0, :3]
        return cls(grid[..., 3], colors, np.zeros(len(colors), np.uint8))

    @classmethod
    def unpack(cls, packed: bytes) -> "Voxels":
        """The reverse of `pack`. Damaged bytes raise a ValueError or a zlib.error."""
        unpacker = zlib.decompressobj()
        values = np.frombuffer(unpacker.decompress(packed, 5 * DATA_RESOLUTION**3 + 1), np.uint8)
        alpha, rest = np.split(values, [DATA_RESOLUTION**3])
        if not unpacker.eof or len(rest) != 4 * np.count_nonzero(alpha):
            raise ValueError("the voxels are not whole")
        channels = rest.reshape(4, -1)
        return cls(alpha.reshape(CUBE), channels[:3].T, channels[3])

    def pack(self) -> bytes:
        return zlib.compress(self.alpha.tobytes() + self.colors.T.tobytes() + self.parts.tobytes(), 1)

    def grid(self) -> np.ndarray:
        grid = np.zeros((*self.alpha.shape, 4), np.uint8)
        grid[..., 3] = self.alpha
        grid[self.alpha > 0, :3] = self.colors
        return grid


class Record(NamedTuple):
    """All that is known of a shape but its voxels."""

    id: str
    split: str
    captions: Sequence[Caption]
    facts: Sequence[str] = ()  # what is true of its geometry


class Dataset:
    """The shapes in a prepared folder. It holds no open file, so it can be sent to another process."""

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
                    captions = [Caption(*caption) for caption in row["captions"]]
                    self.records.append(Record(row["id"], row["split"], captions, row["facts"]))
                    self._offsets.append(self._offsets[-1] + row["bytes"])
            whole = self._offsets[-1] == (self.folder / "voxels.bin").stat().st_size
        except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError, FileNotFoundError) as error:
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
            return Voxels.unpack(packed)
        except (zlib.error, ValueError) as error:
            raise InputError(f"shape {self.records[index].id} in {self.folder} is damaged: prepare it again") from error

    def grid(self, index: int) -> np.ndarray:
        return self.voxels(index).grid()


@contextmanager
def new_folder(folder: PathLike) -> Iterator[Path]:
    """A scratch folder that becomes `folder` once the block has finished, and vanishes if it fails."""
    target = Path(folder).expanduser().resolve()
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise InputError(f"{folder} already exists and is not an empty folder: choose another")
    scratch = scratch_beside(target)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        if target.exists():  # it may be someone's working directory, so it must stay the same folder
            for child in scratch.iterdir():
                shutil.move(child, target)
        else:
            scratch.rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def write_dataset(folder: Path, name: str, shapes: Iterable[tuple[Record, Voxels]], parts: Sequence[str] = ()) -> None:
    """Stream shapes into an existing folder, holding one at a time."""
    fingerprint = hashlib.sha256()
    with (folder / "voxels.bin").open("wb") as grids, (folder / "shapes.jsonl").open("wb") as lines:
        for record, voxels in shapes:
            packed = voxels.pack()
            line = json.dumps(record._asdict() | {"bytes": len(packed)}).encode() + b"\n"
            for file, content in (grids, packed), (lines, line):
                file.write(content)
                fingerprint.update(content)
    header = {"format": FORMAT, "name": name, "parts": list(parts), "fingerprint": fingerprint.hexdigest()[:16]}
    (folder / "dataset.json").write_text(json.dumps(header, indent=2), encoding="utf-8")
