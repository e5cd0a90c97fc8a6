"""What `t2s-lab doctor --gpu` checks: that a GPU makes the CPU's shapes, and can take a few steps of every stage."""

import io
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from t2s_lab.commands.doctor import Finding, attempt, device
from t2s_lab.errors import LabError
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import iou
from t2s_lab.layers.devices import default_device
from t2s_lab.model import Model
from t2s_lab.storage.model_folder import SHIPPED
from t2s_lab.training.order import ALL_KINDS_ONLY, GAN, STAGES
from t2s_lab.training.train import best_precision, train
from t2s_lab.zoo.loading import load
from t2s_lab.zoo.voxel_gan import VoxelGan

CAPTION, EDITED = "a red office chair with arms", "a blue office chair with no arms"
LEAST_IOU, MOST_COLOR_ERROR = 0.97, 3  # a GPU rounds differently, so a few voxels beside the surface change sides
SHAPES, STEPS = 40, 4
REPORT = "please report these lines; meanwhile, set T2S_LAB_DEVICE=cpu"


def hardware() -> str:
    name = device()
    if default_device().type == "cpu":
        raise LabError(f"there is no GPU to check: t2s-lab would use {name}")
    precision = {"no": "float32"}.get(best_precision(), best_precision())
    return f"{name}, torch {torch.__version__}; it trains in {precision}"


def grids(model: Model) -> np.ndarray:
    """Some samples and, if the model can edit, an edit."""
    shapes = model.sample(CAPTION, 3)
    edits = [] if isinstance(model, VoxelGan) else [model.edit(shapes[0], EDITED)]
    return np.stack([shape.voxels() for shape in shapes + edits])


def milliseconds(model: Model) -> float:
    """From a new sentence to a 64³ mesh: the middle one of three times."""
    times = []
    for color in "red", "white", "black":
        start = time.perf_counter()
        model.generate(f"a {color} office chair with wheels").surface(64)
        times.append(time.perf_counter() - start)
    return 1000 * sorted(times)[1]


def same_shapes(name: str) -> str:
    on_gpu, on_cpu = load(name), load(name, "cpu")
    made, wanted = grids(on_gpu), grids(on_cpu)
    overlap = min(iou(filled(ours), filled(theirs)) for ours, theirs in zip(made, wanted))
    both = filled(made) & filled(wanted)
    error = np.abs(made[both][:, :3].astype(int) - wanted[both][:, :3]).mean() if both.any() else 255
    figures = f"IoU {overlap:.3f}, colours within {error:.2f} of 255"
    if not (overlap >= LEAST_IOU and error <= MOST_COLOR_ERROR):
        raise LabError(f"its shapes are not the CPU's ({figures})")
    times = f"{milliseconds(on_gpu):.0f} ms a mesh, against {milliseconds(on_cpu):.0f} ms"
    return f"the CPU's shapes ({figures}); {times}"


def few_steps(stage: str) -> str:
    """From the shipped weights, so that no stage waits for another, and at the real sizes of networks and batches."""
    rows: list[dict[str, Any]] = []
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):  # which hides the progress bars
        train(
            stage,
            Path(folder, "run"),
            fine_tune="voxel-gan" if stage in GAN else "default",
            settings={"shapes": SHAPES, f"{stage}.steps": STEPS},
            watcher=lambda row, picture: rows.append(row),
        )
    figures = ", ".join(f"{name} {value:.3g}" for name, value in rows[-1].items() if name not in ("stage", "step"))
    return f"{STEPS} steps, set up and previewed, in {time.perf_counter() - start:.1f} s: {figures}"


def memory() -> str:
    peak, total = torch.cuda.max_memory_reserved(), torch.cuda.get_device_properties(0).total_memory
    return f"{peak / 2**30:.1f} GiB at the peak, of {total / 2**30:.0f}"


def checks() -> dict[str, Callable[[], str]]:
    names = sorted(config.parent.name for config in SHIPPED.glob("*/config.json"))
    models = {name: partial(same_shapes, name) for name in names}
    stages = {stage: partial(few_steps, stage) for stage in STAGES if stage not in ALL_KINDS_ONLY}
    return {**models, **stages, **({"memory": memory} if default_device().type == "cuda" else {})}


def examine() -> Iterator[Finding]:
    found = attempt("gpu", hardware, "on Colab, choose a GPU under Runtime, Change runtime type")
    yield found
    if not found.remedy:
        for name, check in checks().items():
            yield attempt(name, check, REPORT)
