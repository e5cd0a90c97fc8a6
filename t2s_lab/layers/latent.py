"""The latent f = {f_s, f_c} of Liu et al., which keeps a shape's geometry and its colours apart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor


@dataclass(frozen=True, eq=False)
class Latent:
    """One latent or a batch of them. It indexes, adds and subtracts as a tensor of its leading dimensions would."""

    shape: Tensor  # (..., shape_dim)
    color: Tensor  # (..., color_dim)

    @classmethod
    def from_vector(cls, vector: Tensor, shape_dim: int) -> "Latent":
        return cls(vector[..., :shape_dim], vector[..., shape_dim:])

    @classmethod
    def cat(cls, batches: Sequence["Latent"]) -> "Latent":
        return cls(torch.cat([batch.shape for batch in batches]), torch.cat([batch.color for batch in batches]))

    def vector(self) -> Tensor:
        """(..., shape_dim + color_dim): the two parts end to end."""
        return torch.cat([self.shape, self.color], -1)

    def map(self, function: Callable[[Tensor], Tensor]) -> "Latent":
        return Latent(function(self.shape), function(self.color))

    def to(self, device: torch.device | str) -> "Latent":
        return Latent(self.shape.to(device), self.color.to(device))

    def detach(self) -> "Latent":
        return self.map(Tensor.detach)

    def lerp(self, end: "Latent", amount: float) -> "Latent":
        return Latent(self.shape.lerp(end.shape, amount), self.color.lerp(end.color, amount))

    def __add__(self, other: "Latent") -> "Latent":
        return Latent(self.shape + other.shape, self.color + other.color)

    def __sub__(self, other: "Latent") -> "Latent":
        return Latent(self.shape - other.shape, self.color - other.color)

    def __getitem__(self, rows: Any) -> "Latent":
        return Latent(self.shape[rows], self.color[rows])

    def __iter__(self) -> Iterator["Latent"]:
        return map(Latent, self.shape, self.color)

    def __len__(self) -> int:
        return len(self.shape)
