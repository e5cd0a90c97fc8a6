"""Tensors on disk, for weights, checkpoints and saved shapes: safetensors, so that nothing is ever unpickled."""

import hashlib
import json
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
from torch import Tensor

from t2s_lab.errors import InputError
from t2s_lab.storage.files import PathLike, check_format, write_whole


def digest(tensors: dict[str, Tensor]) -> str:
    total = hashlib.sha256()
    for name in sorted(tensors):
        total.update(tensors[name].detach().cpu().contiguous().numpy().data)
    return total.hexdigest()[:16]


def tensor_bytes(tensors: dict[str, Tensor], version: int, **notes: Any) -> bytes:
    """A file that holds tensors and JSON notes, with a format version and a checksum."""
    tensors = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    header = json.dumps({"format": version, "checksum": digest(tensors), **notes})
    return safetensors.torch.save(tensors, {"t2s-lab": header})


def write_tensors(path: PathLike, tensors: dict[str, Tensor], version: int, **notes: Any) -> None:
    write_whole(path, tensor_bytes(tensors, version, **notes))


def read_tensors(path: PathLike, newest: int) -> tuple[dict[str, Tensor], dict[str, Any]]:
    Path(path).open("rb").close()  # a missing file, or a folder, gets the system's own message
    try:
        with safetensors.safe_open(path, "pt") as file:
            notes = json.loads((file.metadata() or {}).get("t2s-lab", "{}"))
            check_format(notes.get("format"), newest, path)
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118 (not a dict)
    except (safetensors.SafetensorError, json.JSONDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is damaged or was not written by t2s-lab ({error})") from error
    if digest(tensors) != notes.get("checksum"):
        raise InputError(f"{path} is damaged: its contents do not match its checksum")
    return tensors, notes
