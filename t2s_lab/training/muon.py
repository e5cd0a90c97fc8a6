"""Muon (Jordan et al., 2024): momentum whose matrix is made orthogonal before each step.

Every direction of a weight matrix then learns at the same pace, which takes these small networks several times
further than Adam in the same time. torch's own Muon works in bfloat16, which most CPUs emulate very slowly, and
takes no convolutions.
"""

from collections.abc import Iterable

import torch
from torch import Tensor


def orthogonalize(matrix: Tensor, steps: int = 4) -> Tensor:
    """Push a matrix's singular values towards 1 and keep its singular vectors (Newton–Schulz iteration)."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalize(matrix.T, steps).T
    x = matrix / (matrix.norm() + 1e-12)
    gram = x @ x.T
    scale = gram.norm().sqrt() + 1e-12  # still no less than the largest singular value, but much nearer to it
    gram = gram / scale**2
    identity = torch.eye(len(gram), device=gram.device)
    product = identity / scale
    for _ in range(steps):  # on the small square matrices alone
        factor = torch.addmm(3.4445 * identity - 4.775 * gram, gram, gram, alpha=2.0315)
        product, gram = factor @ product, factor @ gram @ factor
    return product @ x


class Muon(torch.optim.Optimizer):
    """For weights of two or more dimensions. Steps are scaled so that `lr` means what it does for Adam."""

    def __init__(self, parameters: Iterable[Tensor], lr: float, weight_decay: float, momentum: float = 0.9) -> None:
        super().__init__(parameters, {"lr": lr, "weight_decay": weight_decay, "momentum": momentum})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in (weight for weight in group["params"] if weight.grad is not None):
                if not self.state[weight]:
                    self.state[weight]["average"] = torch.zeros_like(weight)
                average = self.state[weight]["average"].lerp_(weight.grad, 1 - group["momentum"])
                matrix = weight.grad.lerp(average, group["momentum"]).flatten(1)
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.add_(
                    orthogonalize(matrix).view(weight.shape), alpha=-0.2 * group["lr"] * max(matrix.shape) ** 0.5
                )
