"""The losses of the auto-encoder and of text-guided generation, as plain functions of tensors.

The paper sums over points and latent dimensions. These take means, so that a weight holds at any size.
"""

import torch
import torch.nn.functional as F
from torch import Tensor


def occupancy_loss(logits: Tensor, truth: Tensor, kind: str = "l2") -> Tensor:
    """The first term of Eq. 1 and 3.

    The paper's "l2" loses its gradient where the decoder is confidently wrong, which is how thin legs go missing.
    "cross-entropy" does not.

    Args:
        logits, truth: (batch, n), the truth from 0 to 1.
    """
    if kind == "l2":
        return F.mse_loss(logits.sigmoid(), truth)
    return F.binary_cross_entropy_with_logits(logits, truth)


def color_loss(colors: Tensor, truth: Tensor) -> Tensor:
    """The second term of Eq. 1 and 3. The points must all be on the shape, which stands for its indicator.

    Args:
        colors, truth: (batch, n, 3).
    """
    return (colors - truth).square().sum(-1).mean()


def regression_loss(from_text: Tensor, from_shape: Tensor) -> Tensor:
    """‖f̄ − f‖² (Eq. 4), for latents (batch, d)."""
    return F.mse_loss(from_text, from_shape)


def fact_loss(logits: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy for each fact apart, summed over the facts (batch, facts)."""
    return F.binary_cross_entropy_with_logits(logits, truth, reduction="none").sum(-1).mean()


def attention_loss(attention: Tensor, parts: Tensor, token_parts: Tensor) -> Tensor:
    """A point should attend evenly to the words that speak of its part or, if none do, to words of no part.

    Args:
        attention: (batch, n, tokens).
        parts: (batch, n), each point's part.
        token_parts: (batch, tokens), with a bit set for each part that the token speaks of.
    """
    own = (token_parts[:, None] >> parts[..., None] & 1).to(attention)  # (batch, n, tokens)
    count = own.sum(-1)
    spread = -(own * (attention * count[..., None] + 1e-6).log()).sum(-1) / count.clamp(min=1)
    elsewhere = -((attention * (token_parts[:, None] == 0)).sum(-1) + 1e-6).log()
    return torch.where(count > 0, spread, elsewhere).mean()
