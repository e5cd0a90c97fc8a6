"""A small folder of meshes to practise on: picnic tables, which the built-in furniture lacks."""

import csv
from pathlib import Path
from typing import cast

import numpy as np
import trimesh

Triple = tuple[float, float, float]
FRAME = 75, 75, 80
PAINTS = {
    "red": (185, 45, 40),
    "green": (55, 130, 70),
    "blue": (50, 90, 175),
    "brown": (130, 85, 50),
    "yellow": (225, 190, 55),
}
PHRASES = "a {} picnic table", "{} picnic table with two benches", "an outdoor table with seats attached, painted {}"


def picnic_table(paint: str, seed: int = 0) -> trimesh.Trimesh:
    """Overlapping boxes in centimetres, with Y up. The seed chooses the proportions."""
    length, reach, height = np.random.default_rng(seed).uniform([150, 58, 70], [200, 72, 84])

    def board(color: Triple, size: Triple, center: Triple, tilt: float = 0) -> trimesh.Trimesh:
        box = trimesh.creation.box(size, trimesh.transformations.rotation_matrix(tilt, (1, 0, 0)), vertex_colors=color)
        return box.apply_translation(center)

    boards = [board(PAINTS[paint], (length, 7, 70), (0, height, 0))]
    for side in -1, 1:
        end, seat = side * 0.33 * length, 0.55 * height
        boards += [board(PAINTS[paint], (length, 7, 26), (0, seat, side * reach))]  # a bench
        boards += [board(FRAME, (9, 10, 2 * reach + 20), (end, seat - 8, 0))]  # a beam under both benches
        boards += [board(FRAME, (9, 1.04 * height, 11), (end, 0.47 * height, way * 38), -way * 0.42) for way in (-1, 1)]
    return cast(trimesh.Trimesh, trimesh.util.concatenate(boards))


def write_picnic_tables(folder: Path, count: int) -> None:
    """Fill a new folder with PLY files, and a `captions.csv` with three rows for each."""
    folder.mkdir()
    rows = [("file", "caption")]
    for number in range(count):
        paint, name = list(PAINTS)[number % len(PAINTS)], f"table-{number:02}.ply"
        picnic_table(paint, number).export(folder / name)
        rows += [(name, phrase.format(paint)) for phrase in PHRASES]
    with (folder / "captions.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
