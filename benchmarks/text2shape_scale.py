"""Prepare and train on a generated data set with Text2Shape's layout and size, and print time and peak memory.

python benchmarks/text2shape_scale.py --shapes 15000

Run it at two sizes to see that the time is linear. It needs Linux or macOS, and about 50 kB of disk a shape.
"""

import argparse
import csv
import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nrrd
import numpy as np

SIDE, DISTINCT_SHAPES = 64, 200
COLORS = {"red": (180, 40, 40), "blue": (40, 70, 170), "brown": (120, 80, 45), "grey": (130, 130, 130)}
PHRASES = (
    "A {color} {kind} with four legs.",
    "This {kind} is {color}, and it stands on four square legs",
    "a plain {color} {kind}",
    "{color} wooden {kind}.\nIt has straight legs and would suit a kitchen.",
    "A simple four legged {kind}, {color} in colour",
)


def make_shape(rng: np.random.Generator) -> tuple[bytes, str, str]:
    """A boxy chair or table as an NRRD file, with its kind and colour. Grain keeps it from packing too well."""
    kind, color = str(rng.choice(["chair", "table"])), str(rng.choice(list(COLORS)))
    depth, leg, top = rng.integers(28, 44), rng.integers(2, 7), rng.integers(24, 40)
    width = rng.integers(28, 44) if kind == "chair" else SIDE
    solid = np.zeros((SIDE,) * 3, bool)  # up, front to back, left to right
    solid[top - leg : top, :depth, :width] = True
    for near in 0, depth - leg:
        for left in 0, width - leg:
            solid[:top, near : near + leg, left : left + leg] = True
    if kind == "chair":
        solid[top:, depth - leg : depth, :width] = True
    voxels = np.full((4, *solid.shape), 255, np.uint8)
    voxels[:3] = np.reshape(COLORS[color], (3, 1, 1, 1)) + rng.integers(-8, 9, solid.shape)
    file = io.BytesIO()
    nrrd.write(file, voxels * solid, compression_level=1)
    return file.getvalue(), kind, color


def generate(folder: Path, count: int) -> None:
    rng = np.random.default_rng(0)
    shapes = [make_shape(rng) for _ in range(min(count, DISTINCT_SHAPES))]
    folder.mkdir()
    with (folder / "captions.tablechair.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["id", "modelId", "description", "category", "topLevelSynsetId", "subSynsetId"])
        for index in range(count):
            (content, kind, color), model_id = shapes[index % len(shapes)], rng.bytes(16).hex()
            path = folder / f"nrrd_256_filter_div_{SIDE}_solid" / model_id / f"{model_id}.nrrd"
            path.parent.mkdir(parents=True)
            path.write_bytes(content)
            synset = "03001627" if kind == "chair" else "04379243"
            for number, phrase in enumerate(PHRASES, index * len(PHRASES)):
                caption = f"{phrase.format(color=color, kind=kind)} Model {index}."  # no two alike
                table.writerow([number, model_id, caption, kind.title(), synset, synset])


def measure(*arguments: str | Path) -> str:
    """Run a t2s-lab command, and describe its time and the memory of its largest process."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "t2s_lab", *arguments])
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{arguments[0]} failed with status {process.returncode}")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    seconds, cpu_seconds = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{arguments[0]}: {seconds:.1f} s ({cpu_seconds:.1f} s of CPU), peak memory {megabytes:,.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shapes", type=int, default=15_000)
    count = parser.parse_args().shapes
    with tempfile.TemporaryDirectory() as scratch:
        source, data, run = (Path(scratch, name) for name in ("source", "data", "run"))
        generate(source, count)
        print(f"{count:,} shapes at {SIDE}³, {count * len(PHRASES):,} captions", flush=True)
        print(measure("prepare", source, "-o", data), flush=True)
        print(measure("train", "all", "--preset", "tiny", "--data", data, "-o", run))


if __name__ == "__main__":
    main()
