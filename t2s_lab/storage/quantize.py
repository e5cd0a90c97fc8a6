"""Weights in 8 bits, for the models that ship: each row of a matrix is whole numbers times a scale of its own."""

import torch
from torch import Tensor

SCALE = ":scale"  # ends the name of a matrix's scales
LEAST_SIZE = 20_000  # smaller tensors take little room, and keep 16 bits


def quantized(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    stored: dict[str, Tensor] = {}
    for name, weight in weights.items():
        if weight.ndim > 1 and weight.numel() >= LEAST_SIZE:
            scale = weight.abs().amax(list(range(1, weight.ndim)), keepdim=True).clamp(min=1e-8) / 127
            stored |= {name: (weight / scale).round().to(torch.int8), name + SCALE: scale}
        else:
            stored[name] = weight.half() if weight.is_floating_point() else weight
    return stored


def dequantized(stored: dict[str, Tensor]) -> dict[str, Tensor]:
    """The weights that `quantized` stood for. Any others are left as they are."""
    return {
        name: value * stored[name + SCALE] if name + SCALE in stored else value
        for name, value in stored.items()
        if not name.endswith(SCALE)
    }
