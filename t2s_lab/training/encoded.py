"""The frozen networks' outputs for a whole data set, kept in the run's folder while it trains."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

import numpy as np
import torch
from filelock import FileLock
from torch import Tensor
from tqdm.auto import tqdm

from t2s_lab.data.dataset import Dataset
from t2s_lab.errors import InputError
from t2s_lab.inference.encoding import encode_voxels
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.storage.tensors import read_tensors, write_tensors
from t2s_lab.training.captions import Captions

BATCH = 16
Item = TypeVar("Item")


def in_batches(items: list[Item], doing: str) -> Iterable[list[Item]]:
    return tqdm([items[start : start + BATCH] for start in range(0, len(items), BATCH)], doing, unit="batch", delay=2)


def cached(networks: Networks, what: str, name: str, compute: Callable[[], Tensor]) -> Tensor:
    """What `compute` gives, worked out once for each state of the named network."""
    assert networks.folder, "networks in training belong to a run"
    path = networks.folder / "cache" / f"{what}-{networks.checksum(name)}.safetensors"
    path.parent.mkdir(exist_ok=True)
    with FileLock(f"{path}.lock"), torch.no_grad():
        with suppress(FileNotFoundError, InputError):  # a damaged file is as good as none
            return read_tensors(path, 1)[0]["values"].to(networks.device)
        values = compute().contiguous()
        write_tensors(path, {"values": values}, 1)
    return values.to(networks.device)


def shape_latents(networks: Networks, dataset: Dataset, shapes: list[int]) -> Latent:
    """The latent f of each of these shapes, in its row of the data set."""

    def compute() -> Tensor:
        latents = torch.zeros(len(dataset), networks.config.latent_dim, device=networks.device)
        for rows in in_batches(shapes, "encoding shapes"):
            latents[rows] = encode_voxels(networks.autoencoder, [dataset.voxels(row) for row in rows]).vector().float()
        return latents

    return Latent.from_vector(cached(networks, "latents", "autoencoder", compute), networks.config.shape_dim)


def caption_conditions(networks: Networks, captions: Captions) -> Tensor:
    """(len(captions), latent_dim + attributes) in half precision: f̄ and the stated attributes."""

    def compute() -> Tensor:
        batches = (captions.batch(rows).tokens(networks.device) for rows in captions.chunks("encoding captions"))
        return torch.cat([networks.text(tokens).condition().half() for tokens in batches])

    return cached(networks, "conditions", "text", compute)


def caption_embeddings(networks: Networks, dataset: Dataset, shapes: list[int]) -> tuple[np.ndarray, Tensor]:
    """For each caption of these shapes, its shape's index and the GAN's embedding (captions, 128)."""

    def compute() -> Tensor:
        captions, embedding = Captions(dataset, shapes, networks), networks.embedding
        batches = (captions.batch(rows).tokens(networks.device) for rows in captions.chunks("embedding captions"))
        texts = torch.cat([embedding(embedding.reader(tokens)) for tokens in batches]).cpu()
        return torch.cat([torch.from_numpy(captions.shapes)[:, None], texts], 1)

    table = cached(networks, "embeddings", "embedding", compute)
    return table[:, 0].long().cpu().numpy(), table[:, 1:]
