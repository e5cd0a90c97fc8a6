"""Wall-clock times on a GPU, as Markdown tables.

python benchmarks/speed_gpu.py            meshing and steps, in about three minutes
python benchmarks/speed_gpu.py PART ...   any of: meshing steps training

`training` builds all 50,000 shapes and trains the default model from nothing.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path

import numpy as np
import torch
from timing import heading, row

import t2s_lab
from t2s_lab.data.furniture import corpus
from t2s_lab.evaluation.claims.faithfulness import balanced_sample, faithfulness
from t2s_lab.training.loop import LOG_EVERY
from t2s_lab.training.order import IMPLICIT
from t2s_lab.training.settings import Settings

WORKERS = min(8, os.cpu_count() - 1)
COLORS = "red", "blue", "green", "white", "black", "brown", "grey", "yellow"
THINGS = (
    "office chair with arms and wheels",
    "round table with three curved legs",
    "armchair, soft and wide, on short wooden legs",
    "rectangular coffee table with a glass top and a shelf underneath",
    "dining chair with a tall slatted back and no arms",
    "desk with three drawers on the left",
    "bar stool with a round seat and a footrest",
    "square side table on a single pedestal",
)
SENTENCES = [f"a {color} {thing}" for color, thing in product(COLORS, THINGS)]


def wall_seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()  # which ends with its results on the CPU, so the GPU has finished
    return time.perf_counter() - start


def meshing() -> None:
    models = [t2s_lab.load(device=device) for device in ("cuda", "cpu")]
    works = {
        "64 sentences to 64³ meshes, one by one": lambda model: [model.generate(s).surface(64) for s in SENTENCES],
        "The same by `generate_batch`": lambda model: [shape.surface(64) for shape in model.generate_batch(SENTENCES)],
        "One sentence to a 256³ mesh": lambda model: model.generate(SENTENCES[2]).surface(256),
    }
    heading("Work", torch.cuda.get_device_name(), f"Its host, on {torch.get_num_threads()} threads")
    for name, work in works.items():
        row(name, *(min(wall_seconds(lambda: work(model)) for _ in range(2)) for model in models))  # noqa: B023


def step_seconds(stage: str) -> float:
    """The median time between two rows of the log leaves out the setting up and the previews."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        workers = WORKERS * (stage in ("autoencoder", "joint"))  # the others' batches are quickly drawn
        t2s_lab.train(
            stage,
            Path(folder, "run"),
            fine_tune="default",
            settings={"shapes": 500, f"{stage}.steps": 12 * LOG_EVERY, "run.workers": workers},
            watcher=lambda *_: times.append(time.perf_counter()),
        )
    return statistics.median(np.diff(times)) / LOG_EVERY


def steps() -> None:
    heading("Stage", "One step", "Steps", "All steps", "Peak memory so far")
    for stage in IMPLICIT:
        step, count = step_seconds(stage), Settings().of(stage).steps
        row(f"`{stage}`", step, f"{count:,}", step * count, f"{torch.cuda.max_memory_reserved() / 1e9:.1f} GB")


def training() -> None:
    """The time of `train all`, and its model's faithfulness to the built-in furniture's test captions."""
    heading(f"On one {torch.cuda.get_device_name()}", "Result")
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder, "run")
        row("`train all`", wall_seconds(lambda: t2s_lab.train("all", run, settings={"run.workers": WORKERS})))
        row("Its peak GPU memory", f"{torch.cuda.max_memory_reserved() / 1e9:.1f} GB")
        model = t2s_lab.load(run)
        texts = [each.text for record, _ in corpus.shapes(3000) if record.split == "test" for each in record.captions]
        scores = faithfulness(
            lambda text, seed: model.generate(text, seed, force=True).voxels(), balanced_sample(texts, 12)
        )
        row("Its faithfulness", f"{scores['faithfulness']:.3f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (meshing, steps, training)}
    names = sys.argv[1:] or ["meshing", "steps"]
    if unknown := set(names) - set(parts):
        sys.exit(f"there is no part called {min(unknown)!r}: choose from {', '.join(parts)}")
    if not torch.cuda.is_available():
        sys.exit("this needs an NVIDIA GPU, and torch finds none")
    for name in names:
        parts[name]()
