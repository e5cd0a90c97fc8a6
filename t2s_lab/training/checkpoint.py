"""A stage's weights, optimisers and step in one file, which is replaced whole or not at all."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from accelerate import Accelerator
from torch import Tensor, nn
from torch.optim import Optimizer

from t2s_lab.errors import InputError
from t2s_lab.storage.migrations import upgrade_weights
from t2s_lab.storage.tensors import read_tensors, write_tensors

FORMAT = 2


def save_checkpoint(
    path: Path, step: int, stage: nn.Module, optimizers: Sequence[Optimizer], accelerator: Accelerator
) -> None:
    tensors = {f"weights/{name}": tensor for name, tensor in stage.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for parameter, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer{number}/{parameter}/{name}": tensor for name, tensor in state.items()}
    write_tensors(path, tensors, FORMAT, step=step, scaler=accelerator.scaler and accelerator.scaler.state_dict())


def load_checkpoint(path: Path, stage: nn.Module, optimizers: Sequence[Optimizer], accelerator: Accelerator) -> int:
    """Restore the stage and its optimisers, and return the number of steps taken."""
    tensors, notes = read_tensors(path, FORMAT)
    groups: dict[str, dict[str, Tensor]] = defaultdict(dict)
    for key, tensor in upgrade_weights(tensors, notes["format"]).items():
        group, _, name = key.rpartition("/")
        groups[group][name] = tensor
    try:
        stage.load_state_dict(groups["weights"])
    except RuntimeError as error:
        raise InputError(f"{path} is not a checkpoint of this run") from error
    for number, optimizer in enumerate(optimizers):
        state = {
            int(group.partition("/")[2]): values
            for group, values in groups.items()
            if group.startswith(f"optimizer{number}/")
        }
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    if accelerator.scaler and notes["scaler"]:
        accelerator.scaler.load_state_dict(notes["scaler"])
    return notes["step"]
