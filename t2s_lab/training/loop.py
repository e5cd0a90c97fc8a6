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

from t2s_lab.errors import InputError, TrainingError
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.training.batches import Steps
from t2s_lab.training.checkpoint import Progress, load_checkpoint, save_checkpoint
from t2s_lab.training.interrupts import HeldSignals, leave_quietly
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
        self.name, self.stage, self.run = name, stage.to(stage.device), run
        self.accelerator, self.watcher = accelerator, watcher
        self.schedule: Schedule = run.settings.of(name)
        per_step = self.schedule.batch_size * accelerator.num_processes
        self.steps = math.ceil(self.schedule.epochs * stage.examples / per_step) or self.schedule.steps
        self.rates = {
            optimizer: rate for player, rate in stage.players() for optimizer in make_optimizers(player, self.schedule)
        }
        self.optimizers = list(self.rates)
        self.scaler = accelerator.scaler or torch.amp.GradScaler(enabled=False)  # for fp16, and shared by them all
        self.losses: dict[str, list[Tensor]] = defaultdict(list)  # since the last report, still on the device
        self.done = self.saved = 0  # the steps that have been taken, and those that the checkpoint holds
        self.saved_at = time.monotonic()
        self.mid_step = False  # while it is, the weights and the optimisers may not agree

    def train(self) -> None:
        """Take the remaining steps. Asked to stop, it finishes the step in hand and saves first."""
        accelerator, checkpoint = self.accelerator, self.run.checkpoint(self.name)
        if checkpoint.exists():
            self.done, losses = load_checkpoint(checkpoint, self.stage, self.optimizers, accelerator)
            self.saved = self.done
            self.losses.update(losses)
        if accelerator.is_main_process:
            self.run.rewind_metrics(self.name, self.done)
        model, *_ = accelerator.prepare(self.stage, *self.optimizers)
        self.stage.train()
        while self.done < self.steps:  # again, if the program's own signal handler lets it go on
            with HeldSignals() as signals:
                try:
                    self.take_steps(model, signals)
                except BaseException as error:
                    if (signals.received or isinstance(error, KeyboardInterrupt)) and not self.mid_step:
                        self.save()
                    raise
                self.save()
                accelerator.wait_for_everyone()
        self.stage.eval().requires_grad_(False)
        accelerator.free_memory()

    def batches(self) -> DataLoader:
        settings = self.run.settings
        steps: Any = Steps(self.stage.draw, settings.seed, self.name, self.accelerator.process_index)
        return DataLoader(
            steps,
            batch_size=None,
            sampler=range(self.done, self.steps),
            num_workers=settings.run.workers,
            worker_init_fn=leave_quietly,
            multiprocessing_context="spawn" if settings.run.workers else None,  # forking would copy a GPU's state
            pin_memory=self.accelerator.device.type == "cuda",
        )

    def take_steps(self, model: nn.Module, signals: HeldSignals) -> None:
        device, hidden = self.accelerator.device, not self.accelerator.is_main_process
        with tqdm(desc=self.name, total=self.steps, initial=self.done, unit="step", disable=hidden) as bar:
            for seed, batch in self.batches():
                torch.manual_seed(seed)
                self.step(model, send_to_device(batch, device, non_blocking=True))
                bar.update()
                if self.done % LOG_EVERY == 0 or self.done == self.steps:
                    bar.set_postfix(self.report(), refresh=False)
                    if time.monotonic() - self.saved_at >= self.run.settings.run.checkpoint_seconds:
                        self.save()
                if self.is_stopping(signals):
                    return

    def is_stopping(self, signals: HeldSignals) -> bool:
        """Several processes must all stop at one step, so they compare notes, at the steps where they wait anyway."""
        asked = signals.received is not None
        if self.accelerator.num_processes == 1:
            return asked
        votes = self.accelerator.reduce
        return self.done % LOG_EVERY == 0 and bool(votes(torch.tensor(float(asked), device=self.stage.device), "sum"))

    def step(self, model: nn.Module, batch: Any) -> None:
        self.mid_step, self.stage.step = True, self.done
        losses = model(batch, self.done / self.steps)
        if not isinstance(losses, dict) or any(getattr(loss, "shape", None) != () for loss in losses.values()):
            raise InputError(f'the {self.name} stage must give losses of one number each, as in {{"mse": x.mean()}}')
        self.accelerator.backward(sum(losses.values()))
        # Clipping spreads one fp16 overflow to all of a player's gradients, so it comes before the scaler's check.
        for player, _ in self.stage.players():
            nn.utils.clip_grad_norm_(player.parameters(), 1.0 * self.scaler.get_scale())
        for optimizer, rate in self.rates.items():
            optimizer.param_groups[0]["lr"] = rate * learning_rate(self.schedule, self.done, self.steps)
            if any(weight.grad is not None for weight in optimizer.param_groups[0]["params"]):
                self.scaler.step(optimizer)
            optimizer.zero_grad()
        self.scaler.update()
        for name, loss in losses.items():
            self.losses[name].append(loss.detach().float())
        self.mid_step, self.done = False, self.done + 1

    def check_finite(self, losses: float = 0) -> None:
        """The last step's damage is in the weights and not yet in any loss, so they are checked too."""
        weights = torch.stack([weight.detach().sum() for weight in self.stage.parameters()]).sum().item()
        if not math.isfinite(losses + weights):
            raise TrainingError(
                f"the {self.name} loss became NaN or infinite by step {self.done}: any earlier checkpoint is kept; "
                f"start a new run with a lower {self.name}.lr (now {self.schedule.lr:g}) or with run.precision=no"
            )

    def save(self) -> None:
        if self.accelerator.is_main_process and self.done > self.saved:
            self.check_finite()
            self.run.mark(self.name, "started")  # until now, its settings could still be changed
            progress = Progress(self.done, self.losses)
            save_checkpoint(self.run.checkpoint(self.name), progress, self.stage, self.optimizers, self.accelerator)
        self.saved, self.saved_at = self.done, time.monotonic()

    def report(self) -> dict[str, float]:
        """Log the mean losses. Only here does the loop wait for the device."""
        means = {
            name: self.accelerator.reduce(torch.stack(values).mean(), "mean").item()
            for name, values in self.losses.items()
        }
        self.losses.clear()
        self.check_finite(sum(means.values()))
        if self.accelerator.is_main_process:
            row, picture = {"stage": self.name, "step": self.done, **means}, None
            if self.done * PREVIEWS // self.steps > max(self.done - LOG_EVERY, 0) * PREVIEWS // self.steps:
                self.stage.eval()
                with torch.no_grad():
                    surfaces, labels, scores = self.stage.preview()
                self.stage.train()
                row |= scores
                if surfaces:
                    picture = contact_sheet(surfaces, labels, size=160)
                    self.run.save_picture(self.name, self.done, picture)
            self.run.log(row)
            if self.watcher:
                self.watcher(row, picture)
        return means
