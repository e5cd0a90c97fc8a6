"""The losses of the auto-encoder and of text-guided generation, as plain functions of tensors.

The paper sums over points and latent dimensions. These take means, so that a weight holds at any size.
"""

import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.layers.latent import Latent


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


def thin_part_loss(logits: Tensor, truth: Tensor, surroundings: Tensor) -> Tensor:
    """A penalty for each point of a thin part that is not clearly inside.

    A decoder that is unsure by a voxel where a spindle stands gives every point there less than even odds, and the
    spindle breaks. With this it draws the spindle a little stouter instead.

    Args:
        logits, truth: (batch, n).
        surroundings: (batch, n), the share of the space around each point that is filled.
    """
    thinness = (1 - surroundings / 0.35).clamp(min=0)
    return (thinness * (truth > 0.55) * F.relu(0.6 - logits)).mean()


def ripple_loss(logits: Tensor, truth: Tensor) -> Tensor:
    """Neighbouring points on a surface should be wrong by the same amount.

    A flat face that is a tenth of a voxel too high looks perfect. One that is too high and too low by turns has the
    same cross-entropy, and looks ribbed.

    Args:
        logits, truth: (2, batch, n), at pairs of points a few voxels apart.
    """
    on_surface = ((truth - 0.5).abs() < 0.42).all(0)
    first, second = logits - truth.logit(0.01)
    return (on_surface * F.smooth_l1_loss(first, second, reduction="none", beta=0.1)).mean()


def flatness_loss(logits: Tensor, truth: Tensor) -> Tensor:
    """Along a flat face or a straight leg, the logit should not change at all. The eye sees the least wave there.

    Args:
        logits, truth: (2, batch, n), as for `ripple_loss`.
    """
    level = ((truth[0] - 0.5).abs() < 0.42) & ((truth[0] - truth[1]).abs() < 0.005)
    return (level * F.smooth_l1_loss(logits[0], logits[1], reduction="none", beta=0.02)).mean()


def margin_loss(logits: Tensor, signs: Tensor, margin: float) -> Tensor:
    """How far logits fall short of being `margin` above zero, where `signs` is 1, or below it, where it is −1."""
    return F.relu(margin - signs * logits).mean()


def color_loss(colors: Tensor, truth: Tensor, kind: str = "l2") -> Tensor:
    """The second term of Eq. 1 and 3. The points must all be on the shape, which stands for its indicator.

    Where a colour is in doubt, the paper's "l2" is least at the mean of the possible ones, which is muddy. "l1" is
    least at their median.

    Args:
        colors, truth: (batch, n, 3).
    """
    return (colors - truth).square().sum(-1).mean() if kind == "l2" else F.l1_loss(colors, truth)


def regression_loss(from_text: Latent, from_shape: Latent) -> Tensor:
    """‖f̄ − f‖² (Eq. 4)."""
    return F.mse_loss(from_text.vector(), from_shape.vector())


def attribute_loss(logits: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy for each attribute apart, summed over the attributes (batch, attributes)."""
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
