"""Where the networks run, when the caller does not say."""

import torch


def default_device() -> torch.device:
    """A GPU if there is one that works. This starts CUDA, so ask only when about to use the answer."""
    try:
        return torch.empty(1, device="cuda" if torch.cuda.is_available() else "cpu").device
    except RuntimeError:  # a card is listed, but its driver is too old for this torch
        return torch.device("cpu")
