"""The parts of speed.py that time training."""

import itertools
import math
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from accelerate.utils import send_to_device
from timing import heading, row, seconds

from t2s_lab.data.dataset import Dataset
from t2s_lab.geometry.grid import DATA_RESOLUTION, centers
from t2s_lab.geometry.overlap import iou
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.encoding import encode_voxels
from t2s_lab.inference.networks import Networks
from t2s_lab.training.batches import Steps
from t2s_lab.training.loop import Loop
from t2s_lab.training.order import BY_NAME, GAN, IMPLICIT, STAGES
from t2s_lab.training.presets import PAPER, within
from t2s_lab.training.run import Run
from t2s_lab.training.start import open_run
from t2s_lab.training.train import make_accelerator

GOAL, PATIENCE = 0.8, 10.5  # the IoU to reach, and how many times our time the paper's networks are given
JUDGED_SHAPES, JUDGED_VOXELS = 32, 8192
RACE = {"shapes": 3000} | within("autoencoder", steps=440, batch_size=32, lr=6e-3, cooldown=0.7, latent_noise=0.03)


@contextmanager
def new_run(settings: dict[str, Any]) -> Iterator[tuple[Run, Dataset]]:
    """A run with a cache of its own, so that its times do not depend on what earlier runs left."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, T2S_LAB_CACHE=folder):
        yield open_run(Path(folder, "run"), "default", None, None, settings)


def new_loop(name: str, run: Run, dataset: Dataset) -> Loop:
    torch.manual_seed(0)
    stage = STAGES[name][0](Networks(run.settings.model, run.folder), dataset, run.settings)
    return Loop(name, stage, run, make_accelerator("no", cpu=True), None)


def stepper(loop: Loop) -> Callable[[int], float]:
    """A function that takes so many more of the loop's steps, with no logs or pictures, and gives their time."""
    numbers, batches = itertools.count(), Steps(loop.stage.draw, 0, loop.name, 0)

    def take(steps: int) -> None:
        for number in itertools.islice(numbers, steps):
            loop.step(loop.stage.train(), send_to_device(batches[number][1], "cpu"))

    return lambda steps: seconds(lambda: take(steps))


def held_out_iou(loop: Loop) -> float:
    """The mean over some test shapes, each at a random share of its voxels: the paper's decoder is slow to ask."""
    autoencoder, dataset, rng = loop.stage.eval().networks.autoencoder, loop.stage.dataset, np.random.default_rng(0)
    shapes, scores = [dataset.voxels(index) for index in dataset.split("test")[:JUDGED_SHAPES]], []
    for shape, latent in zip(shapes, encode_voxels(autoencoder, shapes)):
        voxels = rng.integers(DATA_RESOLUTION, size=(JUDGED_VOXELS, 3))
        logits = Decoded(autoencoder, latent).logits(centers(voxels, DATA_RESOLUTION))
        scores.append(iou(logits > 0, shape.alpha[tuple(voxels.T)] > 127))
    return float(np.mean(scores))


def race(sizes: dict[str, Any], allowance: float | None) -> tuple[int, float, float]:
    """Train an auto-encoder until it reaches the goal or its run ends. Gives the steps, their time and the IoU."""
    with new_run(RACE | sizes) as (run, dataset):
        loop = new_loop("autoencoder", run, dataset)
        take, steps, spent, score = stepper(loop), 0, 0.0, 0.0
        while score < GOAL and steps < loop.steps:
            spent, steps = spent + take(1), steps + 1
            if allowance:  # the run, with its cooling down, is fitted to the time allowed
                loop.steps = math.ceil(steps * allowance / spent)
            if steps % 20 == 0 or steps >= loop.steps:
                score = held_out_iou(loop)
    return steps, spent, score


def learning() -> None:
    """Race the two auto-encoders to the goal. Data, batches, losses and optimiser are the same for both."""
    heading("Auto-encoder", "Steps", "Time", "Held-out IoU")
    steps, ours, score = race({}, None)
    row("Ours", str(steps), ours, f"{score:.3f}")
    if score < GOAL:
        raise SystemExit(f"ours did not reach IoU {GOAL}")
    sizes = {f"model.{name}": PAPER[f"model.{name}"] for name in ("form", "width", "shape_dim", "color_dim")}
    steps, theirs, score = race(sizes, PATIENCE * ours)
    row("The paper's", str(steps), theirs, f"{score:.3f}")
    print(f"\nOurs is {'' if score >= GOAL else 'more than '}{theirs / ours:.1f}× faster to IoU {GOAL}.")


def time_stage(name: str, run: Run, dataset: Dataset) -> tuple[float, float]:
    """The time to set a stage up, and for one of its steps. Its networks are saved for the stages that follow."""
    loops: list[Loop] = []
    setting_up = seconds(lambda: loops.append(new_loop(name, run, dataset)))
    (loop,) = loops
    loop.steps, take = 8, stepper(loop)  # the last six are past a critic's head start, and hold whole rounds
    take(2)
    step = take(6) / 6
    for network in loop.stage.trained:
        loop.stage.networks.save(network, run.folder)
    return setting_up, step


def stages() -> None:
    """Every stage of the default preset. Setting up encodes shapes and captions, unless an earlier stage has."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in IMPLICIT | BY_NAME | GAN}
    for shapes, plan in itertools.product((200, 2000), (IMPLICIT | BY_NAME, GAN)):
        with new_run({"shapes": shapes}) as (run, dataset):
            for name in plan:
                times[name].append(time_stage(name, run, dataset))
    heading("Stage", "Setting up, 200 shapes", "2,000 shapes", "One step", "Steps", "All steps")
    for name, ((small, _), (large, step)) in times.items():
        steps = getattr(run.settings, name).steps
        row(f"`{name}`", small, large, step, f"{steps:,}", f"{steps * step / 60:.1f} min")
