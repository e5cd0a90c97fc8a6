"""The .t2s file: a safetensors file with a shape's latent and captions.

A latent means nothing to other weights, so the file holds the shape's voxels too. Any other model shows those.
"""

import zlib
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from t2s_lab.errors import InputError
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.storage.files import PathLike
from t2s_lab.storage.tensors import read_tensors, tensor_bytes

FORMAT = 2
MAX_BYTES = 4 * 2**20  # several times the largest that can be written
NOTES = {
    "caption": str,
    "shape_caption": str,
    "seed": int,
    "prior": str,
    "latent_space": str,
    "wlst": bool,
    "kept": bool,
    "from_mesh": bool,
}


class Stored(NamedTuple):
    latent: Tensor
    caption: str
    shape_caption: str
    seed: int
    prior: str
    latent_space: str  # the checksum of the auto-encoder that the latent belongs to
    voxels: Voxels
    wlst: bool = True  # whether the decoders read the captions
    kept: bool = False  # whether the voxels are the shape, and the latent only approximates them
    from_mesh: bool = False  # whether they began as a mesh file


def shape_bytes(stored: Stored) -> bytes:
    tensors = {"latent": stored.latent, "voxels": torch.frombuffer(bytearray(stored.voxels.pack()), dtype=torch.uint8)}
    return tensor_bytes(tensors, FORMAT, **{name: getattr(stored, name) for name in NOTES})


def read_shape(path: PathLike) -> Stored:
    file = Path(path).expanduser()
    if file.suffix.lower() != ".t2s":
        raise InputError(f"{path} is not a .t2s file: to bring in a mesh, use model.encode")
    if file.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is not a saved shape: those are under {MAX_BYTES // 2**20} MiB")
    tensors, notes = read_tensors(file, FORMAT)
    notes = {"wlst": True, "kept": False, "from_mesh": False} | notes  # as they always were in format 1
    try:
        if not all(isinstance(notes[name], kind) for name, kind in NOTES.items()):
            raise ValueError("a note is of the wrong type")
        voxels = Voxels.unpack(tensors["voxels"].numpy().tobytes())
        return Stored(tensors["latent"], **{name: notes[name] for name in NOTES}, voxels=voxels)
    except (KeyError, ValueError, zlib.error) as error:
        raise InputError(f"{path} is damaged or is not a saved shape ({error})") from error
