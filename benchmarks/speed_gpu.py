"""The part of speed.py that needs a GPU. These are wall-clock times."""

import tempfile
import time
from pathlib import Path

import torch
from timing import heading, row

import t2s_lab
from t2s_lab.data.furniture import corpus
from t2s_lab.evaluation.claims.faithfulness import balanced_sample, faithfulness

WORKERS = 8


def meshing(device: str) -> float:
    model = t2s_lab.load(device=device)
    model.generate("a table").mesh(64)
    start = time.perf_counter()
    for shape in model.sample("a red office chair with arms and wheels", 64):
        shape.mesh(64)
    return time.perf_counter() - start


def training(device: str, preset: str) -> tuple[float, float]:
    """The time of `train all`, and its model's faithfulness to the built-in furniture's test captions."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        settings = {"run.workers": WORKERS}
        run = t2s_lab.train("all", Path(folder, "run"), preset=preset, settings=settings, cpu=device == "cpu")
        spent, model = time.perf_counter() - start, t2s_lab.load(run, device)
        texts = [each.text for record, _ in corpus.shapes(3000) if record.split == "test" for each in record.captions]
        scores = faithfulness(lambda text, seed: model.generate(text, seed).voxels(), balanced_sample(texts, 12))
    return spent, scores["faithfulness"]


def gpu() -> None:
    works = "64 meshes at 64³", "`train all`", "Its faithfulness", "Its peak GPU memory"
    if torch.cuda.is_available():
        meshes, (spent, score) = meshing("cuda"), training("cuda", "default")
        figures = meshes, spent, f"{score:.3f}", f"{torch.cuda.max_memory_reserved() / 1e9:.1f} GB"
        heading(f"On one {torch.cuda.get_device_name()}", "Result")
    else:
        figures = ("Unmeasured",) * len(works)
        heading("On a GPU", "Result")
    for cells in zip(works, figures):
        row(*cells)
