"""Where the networks run, when the caller does not say."""

import os

import torch

from t2s_lab.errors import InputError

CHOICE = "T2S_LAB_DEVICE"


def preferred_device() -> torch.device:
    """What `T2S_LAB_DEVICE` names, or else CUDA if there is any. Asking starts no GPU.

    Apple's MPS has to be named, as some of its kernels have given wrong answers: `doctor --gpu` checks it.
    """
    present = {"cpu": True, "cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    name = os.environ.get(CHOICE) or ("cuda" if present["cuda"] else "cpu")
    if not present.get(name):
        usable = " or ".join(each for each in present if present[each])
        raise InputError(f"{CHOICE} is {name!r}, but torch can use only {usable} on this computer")
    return torch.device(name)


def default_device() -> torch.device:
    """The preferred device, if it works. This starts CUDA, so ask only when about to use the answer."""
    try:
        return torch.empty(1, device=preferred_device()).device
    except RuntimeError:  # a card is listed, but its driver is too old for this torch
        return torch.device("cpu")


def device_name(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return "Apple's MPS" if device.type == "mps" else "the CPU"
