"""`load`: from a name or a folder to a model."""

import torch

from t2s_lab.errors import InputError
from t2s_lab.implicit.priors.table import PRIORS
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.devices import default_device
from t2s_lab.model import Model
from t2s_lab.storage.files import PathLike
from t2s_lab.storage.model_folder import find_model, read_config, refuse_missing
from t2s_lab.zoo.voxel_gan import VoxelGan


def load(name: PathLike = "default", device: str | torch.device | None = None, *, stage: str | None = None) -> Model:
    """A shipped model, "default", "shape-imle" or "voxel-gan", or the one in a run's folder.

    Args:
        device: CUDA is used if present, unless this is given.
        stage: "stage1", "v0" or "v1", to stop the voxel GAN there.
    """
    folder = find_model(name)
    try:
        device = torch.empty(0, device=device or default_device()).device
    except (RuntimeError, AssertionError, TypeError, ImportError) as error:
        raise InputError(f'cannot use the device {device!r}: try "cpu"') from error
    networks = Networks(read_config(folder)[0], folder, device, drawing=True)
    if networks.config.prior not in PRIORS:
        refuse_missing(folder, networks.config.prior)
    if stage and not networks.path("embedding"):
        raise InputError(f'{str(name)!r} has no stages to choose from: they belong to a GAN, such as "voxel-gan"')
    return VoxelGan(networks, stage) if networks.path("embedding") else Model(networks)
