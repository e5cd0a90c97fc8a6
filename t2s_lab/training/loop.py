"""The one training loop. Accelerate takes care of devices, mixed precision and several processes."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device
from PIL.Image import Image
from torch import Tensor, nn
from torch.optim import Optimizer
from torch.utils.data import DataLoader
from tqdm.auto import tqdm

from t2s_lab.errors import TrainingError
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.training.batches import Steps
from t2s_lab.training.checkpoint import load_checkpoint, save_checkpoint
from t2s_lab.training.muon import Muon
from t2s_lab.training.run import Run
from t2s_lab.training.settings import Schedule
from t2s_lab.training.stage import Stage

Watcher = Callable[[dict[str, Any], Image | None], None]  # is given each row of the log, and any new picture
WARM_UP, LOG_EVERY, PREVIEWS = 20, 10, 4


def make_optimizers(network: nn.Module, schedule: Schedule) -> list[Optimizer]:
    """Muon takes the weight matrices, if it is asked for, and Adam takes the rest."""
    matrices: list[Tensor] = []
    rest: list[Tensor] = []
    for name, weight in network.named_parameters():
        if weight.requires_grad:
            is_matrix = (
                name.endswith(".weight") and weight.ndim > 1 and min(weight.shape[:2]) >= 16 and ".bert." not in name
            )
            (matrices if is_matrix and schedule.optimizer == "muon" else rest).append(weight)
    decay = 0 if matrices else schedule.weight_decay
    adam = torch.optim.AdamW(rest, schedule.lr, betas=(schedule.momentum, 0.99), weight_decay=decay, fused=True)
    return [adam, Muon(matrices, schedule.lr, schedule.weight_decay, schedule.momentum)] if matrices else [adam]


def learning_rate(schedule: Schedule, step: int, steps: int) -> float:
    """Up for a few steps, level, and then straight down to zero."""
    return schedule.lr * min(1, (step + 1) / WARM_UP, (1 - step / steps) / (schedule.cooldown or 1e-9))


class Loop:
    def __init__(self, name: str, stage: Stage, run: Run, accelerator: Accelerator, watcher: Watcher | None) -> None:
        self.name, self.stage, self.run, self.accelerator, self.watcher = (
            name,
            stage.to(stage.device),
            run,
            accelerator,
            watcher,
        )
        self.schedule: Schedule = getattr(run.settings, name)
        per_step = self.schedule.batch_size * accelerator.num_processes
        self.steps = math.ceil(self.schedule.epochs * stage.examples / per_step) or self.schedule.steps
        self.rates = {
            optimizer: rate for player, rate in stage.players() for optimizer in make_optimizers(player, self.schedule)
        }
        self.optimizers = list(self.rates)
        self.scaler = accelerator.scaler or torch.amp.GradScaler(enabled=False)  # for fp16, and shared by them all
        self.losses: dict[str, list[Tensor]] = defaultdict(list)  # since the last report, still on the device

    def train(self) -> None:
        accelerator, checkpoint, settings = self.accelerator, self.run.checkpoint(self.name), self.run.settings
        done = load_checkpoint(checkpoint, self.stage, self.optimizers, accelerator) if checkpoint.exists() else 0
        if accelerator.is_main_process:
            self.run.rewind_metrics(self.name, done)
        model, *_ = accelerator.prepare(self.stage, *self.optimizers)
        batches: Any = Steps(self.stage.draw, settings.seed, self.name, accelerator.process_index)
        loader = DataLoader(
            batches,
            batch_size=None,
            sampler=range(done, self.steps),
            num_workers=settings.run.workers,
            multiprocessing_context="spawn" if settings.run.workers else None,  # forking would copy a GPU's state
            pin_memory=accelerator.device.type == "cuda",
        )
        self.stage.train()
        saved_at = time.monotonic()
        with tqdm(
            desc=self.name, total=self.steps, initial=done, unit="step", disable=not accelerator.is_main_process
        ) as bar:
            for seed, batch in loader:
                torch.manual_seed(seed)
                self.step(model, send_to_device(batch, accelerator.device, non_blocking=True), done)
                done += 1
                bar.update()
                if done % LOG_EVERY and done < self.steps:
                    continue
                bar.set_postfix(self.report(done), refresh=False)
                due = done == self.steps or time.monotonic() - saved_at >= settings.run.checkpoint_seconds
                if due and accelerator.is_main_process:
                    self.run.mark(self.name, "started")  # until now, its settings could still be changed
                    save_checkpoint(checkpoint, done, self.stage, self.optimizers, accelerator)
                    saved_at = time.monotonic()
        self.stage.eval().requires_grad_(False)
        accelerator.free_memory()

    def step(self, model: nn.Module, batch: Any, done: int) -> None:
        self.stage.step = done
        losses = model(batch, done / self.steps)
        self.accelerator.backward(sum(losses.values()))
        self.accelerator.unscale_gradients()
        for player, _ in self.stage.players():
            nn.utils.clip_grad_norm_(player.parameters(), 1.0)
        for optimizer, rate in self.rates.items():
            optimizer.param_groups[0]["lr"] = rate * learning_rate(self.schedule, done, self.steps)
            if any(weight.grad is not None for weight in optimizer.param_groups[0]["params"]):
                self.scaler.step(optimizer)
            optimizer.zero_grad()
        self.scaler.update()
        for name, loss in losses.items():
            self.losses[name].append(loss.detach())

    def report(self, done: int) -> dict[str, float]:
        """Log the mean losses. Only here does the loop wait for the device."""
        means = {
            name: self.accelerator.reduce(torch.stack(values).mean(), "mean").item()
            for name, values in self.losses.items()
        }
        self.losses.clear()
        # The last step's damage is in the weights and not yet in any loss, and it must not reach a checkpoint.
        weights = torch.stack([weight.detach().sum() for weight in self.stage.parameters()]).sum().item()
        if not math.isfinite(sum(means.values()) + weights):
            raise TrainingError(
                f"the {self.name} loss became NaN or infinite by step {done}: any earlier checkpoint is kept; "
                f"start a new run with a lower {self.name}.lr (now {self.schedule.lr:g}) or with run.precision=no"
            )
        if self.accelerator.is_main_process:
            row, picture = {"stage": self.name, "step": done, **means}, None
            if done * PREVIEWS // self.steps > max(done - LOG_EVERY, 0) * PREVIEWS // self.steps:
                self.stage.eval()
                with torch.no_grad():
                    surfaces, labels, scores = self.stage.preview()
                self.stage.train()
                row, picture = row | scores, contact_sheet(surfaces, labels, size=160)
                self.run.save_picture(self.name, done, picture)
            self.run.log(row)
            if self.watcher:
                self.watcher(row, picture)
        return means
