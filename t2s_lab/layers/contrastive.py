"""The contrastive loss that ties captions to their shapes, in both models and in the metrics."""

import torch
import torch.nn.functional as F
from torch import Tensor


def contrastive_loss(texts: Tensor, shapes: Tensor, temperature: float = 0.1) -> Tensor:
    """InfoNCE: each caption must pick its own shape out of the batch by cosine similarity, and each shape its caption.

    Args:
        texts, shapes: (batch, d), pairs row by row.
    """
    logits = F.normalize(texts) @ F.normalize(shapes).T / temperature  # (batch, batch)
    own = torch.arange(len(logits), device=logits.device)
    return (F.cross_entropy(logits, own) + F.cross_entropy(logits.T, own)) / 2
