"""The captions of a split, with BERT's features worked out once and then read from disk."""

import hashlib
import shutil
import zlib
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from filelock import FileLock
from torch import Tensor
from tqdm.auto import tqdm

from t2s_lab.attributes import Attribute
from t2s_lab.data.dataset import Caption, Dataset
from t2s_lab.inference.networks import Networks
from t2s_lab.storage.files import cache_dir, new_folder
from t2s_lab.text.tokens import Tokens

CHUNK = 128


class CaptionBatch(NamedTuple):
    rows: Tensor
    features: Tensor  # (batch, tokens, width), or no width if BERT is being tuned
    mask: Tensor  # (batch, tokens)
    token_parts: Tensor  # (batch, tokens): a bit for each part that the token speaks of

    def tokens(self, device: torch.device) -> Tokens:
        return Tokens(self.features.to(device).float(), self.mask.to(device))


def multi_hot(rows: Sequence[Iterable[Attribute]], names: Sequence[Attribute]) -> Tensor:
    """(rows, names) bool. Whatever is not among the names is left out."""
    columns = {name: column for column, name in enumerate(names)}
    table = np.zeros((len(rows), len(names)), bool)
    for marks, row in zip(table, rows):
        marks[[columns[name] for name in row if name in columns]] = True
    return torch.from_numpy(table)


def checksum(path: Path) -> bytes:
    """CRC-32, as the file may hold gigabytes and is checked for every stage."""
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            total = zlib.crc32(block, total)
    return b"%08x" % total


def is_whole(folder: Path, size: int) -> bool:
    """Whether cached features are as they were written. Those of release 0.3 have only their size to go by."""
    features, stored = folder / "features.bin", folder / "checksum"
    if not features.is_file() or features.stat().st_size != size:
        return False
    return not stored.exists() or stored.read_bytes() == checksum(features)


class Captions:
    """Rows are in order of length, so that neighbours make a batch with little padding."""

    def __init__(self, dataset: Dataset, shapes: Sequence[int], networks: Networks, features: bool = True) -> None:
        """Without `features`, batches leave BERT to the stage, which is tuning it."""
        pairs = [(index, caption) for index in shapes for caption in dataset.records[index].captions]
        self.arrange(pairs, networks, features)

    def arrange(self, pairs: Sequence[tuple[int, Caption]], networks: Networks, features: bool) -> None:
        words: list[list[int | None]] = []
        for start in range(0, len(pairs), CHUNK):
            words += [
                each.word_ids
                for each in networks.bert.tokenize([caption.text for _, caption in pairs[start : start + CHUNK]])
            ]
        order = np.argsort([len(row) for row in words], kind="stable")
        self.shapes = np.array([pairs[row][0] for row in order])
        self.captions = [pairs[row][1] for row in order]
        self.starts = np.cumsum([0, *(len(words[row]) for row in order)])
        self.token_parts = np.fromiter(
            chain.from_iterable(
                (0 if word is None or not caption.word_parts else caption.word_parts[word] for word in words[row])
                for row, caption in zip(order, self.captions)
            ),
            np.int64,
        )
        self.width = networks.config.bert_width if features else 0
        self.file = self.encode(networks) if features else None

    def __len__(self) -> int:
        return len(self.captions)

    def texts(self, rows: Sequence[int]) -> list[str]:
        return [self.captions[row].text for row in rows]

    def chunks(self, doing: str) -> "tqdm[np.ndarray]":
        """All the rows, a batch at a time."""
        return tqdm(np.split(np.arange(len(self)), range(CHUNK, len(self), CHUNK)), doing, unit="batch", delay=2)

    def encode(self, networks: Networks) -> Path:
        """The file of every token's features, end to end in half precision."""
        bert = [networks.config.bert, networks.config.bert_revision, networks.checksums.get("bert")]
        key = hashlib.sha256(repr(bert + self.texts(range(len(self)))).encode()).hexdigest()[:16]
        folder = cache_dir() / f"captions-{key}"
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not is_whole(folder, 2 * self.width * self.starts[-1]):
                shutil.rmtree(folder, ignore_errors=True)
                with new_folder(folder) as scratch:
                    with (scratch / "features.bin").open("wb") as file, torch.no_grad():
                        for rows in self.chunks("reading captions"):
                            tokens = networks.bert(self.texts(rows))
                            file.write(tokens.features[tokens.mask].half().cpu().numpy().data)
                    (scratch / "checksum").write_bytes(checksum(scratch / "features.bin"))
        return folder / "features.bin"

    def read(self, networks: Networks, batch: CaptionBatch) -> Tokens:
        """BERT's features for a batch, from the file or else from BERT itself."""
        return batch.tokens(networks.device) if self.file else networks.bert(self.texts(batch.rows.tolist()))

    def batch(self, rows: np.ndarray) -> CaptionBatch:
        starts, lengths = self.starts[rows], self.starts[rows + 1] - self.starts[rows]
        places = np.arange(lengths.max())
        mask = places < lengths[:, None]
        parts = self.token_parts.take(starts[:, None] + places, mode="clip") * mask
        features = np.zeros((*mask.shape, self.width), np.float16)
        if self.file:
            with self.file.open("rb") as file:
                for row, start, length in zip(features, starts, lengths):
                    file.seek(2 * self.width * start)
                    file.readinto(row[:length])
        return CaptionBatch(*map(torch.from_numpy, (rows, features, mask, parts)))
