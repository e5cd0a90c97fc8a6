"""Liu et al.'s text-guided manipulation (§3.5 and Appendix D), which needs no pairs of shapes."""

import torch
from torch import Tensor


def mix(shape_from: Tensor, color_from: Tensor, shape_dim: int) -> Tensor:
    """One latent's shape vector with another's colour vector."""
    return torch.cat([shape_from[..., :shape_dim], color_from[..., shape_dim:]], -1)


def two_way_cyclic_loss(
    recoded: Tensor, shape_from: Tensor, color_from: Tensor, shape_dim: int, overlap: Tensor, threshold: float
) -> Tensor:
    """(‖ḟs − f̂s‖² + ‖ḟc − f̂c‖²) · 1[IoU > t]: an edit should have one caption's shape and the other's colour.

    It is Eq. 8 with the shape from the edited caption and the colour from the original, and Eq. 9 the other way.

    Args:
        recoded: (batch, d), ḟ: the edited shape, decoded and then encoded again.
        shape_from, color_from: (batch, d), what the generator makes of each caption alone, with the same noise.
        overlap: (batch,), the IoU of the two captions' true shapes. Shapes with nothing in common are left out.
    """
    errors = (recoded - mix(shape_from, color_from, shape_dim)).square().mean(-1)
    return (errors * (overlap > threshold)).mean()
