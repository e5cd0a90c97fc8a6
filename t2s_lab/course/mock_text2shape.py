"""A stand-in for the Text2Shape download: the built-in furniture, in that data set's files and axes."""

import csv
import hashlib
import io
import zipfile
from pathlib import Path

import nrrd
import numpy as np

from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.corpus import design_at, record_at
from t2s_lab.geometry.grid import filled

VOXELS, CAPTIONS = "nrrd_256_filter_div_64_solid", "captions.tablechair.csv"
HEADER = "id", "modelId", "description", "category", "topLevelSynsetId", "subSynsetId"
SYNSETS = {"Chair": "03001627", "Table": "04379243"}


def as_stored(grid: np.ndarray) -> np.ndarray:
    """From our frame to Text2Shape's: [channel, up, front to back, left-right], with the shape in a corner."""
    solid = filled(grid)
    hard = np.concatenate([grid[..., :3], np.full_like(grid[..., 3:], 255)], -1) * solid[..., None]
    turned = hard[::-1, :, ::-1].transpose(3, 1, 2, 0)
    return np.roll(turned, -np.argwhere(turned[3]).min(0), (1, 2, 3))


def write_mock_download(folder: Path, count: int) -> None:
    """Fill a new folder with a CSV of captions and a zip of voxel files."""
    folder.mkdir()
    rows: list[tuple[str, ...]] = []
    with zipfile.ZipFile(folder / f"{VOXELS}.zip", "w") as archive:
        for index in range(count):
            design = design_at(index)
            voxels = build(design)
            record, kind = record_at(index, design, voxels), design.kind.title()
            name, content = hashlib.sha256(record.id.encode()).hexdigest()[:32], io.BytesIO()
            nrrd.write(content, as_stored(voxels.grid()), compression_level=1)
            archive.writestr(f"{VOXELS}/{name}/{name}.nrrd", content.getvalue())
            rows += [(name, caption.text, kind, SYNSETS[kind], SYNSETS[kind]) for caption in record.captions]
    with (folder / CAPTIONS).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([HEADER, *((number, *row) for number, row in enumerate(rows))])
