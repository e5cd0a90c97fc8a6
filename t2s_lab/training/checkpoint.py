"""A stage's weights, optimisers and step in one file, which is replaced whole or not at all."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from accelerate import Accelerator
from torch import Tensor, nn
from torch.optim import Optimizer

from t2s_lab.errors import InputError
from t2s_lab.storage.migrations import upgrade_weights
from t2s_lab.storage.tensors import read_tensors, write_tensors

FORMAT = 2


class Progress(NamedTuple):
    step: int  # how many have been taken
    losses: dict[str, list[Tensor]]  # of the steps that the log does not yet cover


def save_checkpoint(
    path: Path, progress: Progress, stage: nn.Module, optimizers: Sequence[Optimizer], accelerator: Accelerator
) -> None:
    tensors = {f"weights/{name}": tensor for name, tensor in stage.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for parameter, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer{number}/{parameter}/{name}": tensor for name, tensor in state.items()}
    losses = {name: torch.stack(values).tolist() for name, values in progress.losses.items()}
    scaler = accelerator.scaler and accelerator.scaler.state_dict()
    write_tensors(path, tensors, FORMAT, step=progress.step, losses=losses, scaler=scaler)


def load_checkpoint(
    path: Path, stage: nn.Module, optimizers: Sequence[Optimizer], accelerator: Accelerator
) -> Progress:
    """Restore the stage and its optimisers."""
    tensors, notes = read_tensors(path, FORMAT)
    groups: dict[str, dict[str, Tensor]] = defaultdict(dict)
    for key, tensor in upgrade_weights(tensors, notes["format"]).items():
        group, _, name = key.rpartition("/")
        groups[group][name] = tensor
    try:
        stage.load_state_dict(groups["weights"])
    except RuntimeError as error:
        raise InputError(f"{path} is not a checkpoint of this run: its networks have other layers or sizes") from error
    for number, optimizer in enumerate(optimizers):
        state = {
            int(group.partition("/")[2]): values
            for group, values in groups.items()
            if group.startswith(f"optimizer{number}/")
        }
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    if accelerator.scaler and notes["scaler"]:
        accelerator.scaler.load_state_dict(notes["scaler"])
    losses = notes.get("losses", {})
    return Progress(notes["step"], {name: [*torch.tensor(losses[name], device=accelerator.device)] for name in losses})
