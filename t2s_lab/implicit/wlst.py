"""The word-level spatial transformer (Liu et al., §3.3): each point of a shape reads the words that concern it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.layers.blocks import Residual, join_heads, split_heads
from t2s_lab.text.tokens import Tokens


def attend(queries: Tensor, keys: Tensor, values: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
    """Σⱼ softmaxⱼ(Q(Rᵢ) · K(Wⱼ) / √d) V(Wⱼ), and the softmax itself (Eq. 2, whose print swaps R and W).

    Args:
        queries: (batch, heads, points, d), from the points.
        keys, values: (batch, heads, tokens, d), from the words.
        padding: (batch, 1, 1, tokens), minus infinity at padding and zero elsewhere.
    """
    scores = (keys * keys.shape[-1] ** -0.5) @ queries.mT + padding.mT  # a CPU's softmax is faster down columns
    weights = scores.softmax(-2).mT  # (batch, heads, points, tokens)
    return weights @ values, weights


class Memory(NamedTuple):
    """A caption as the layers see it. It is the same for every point, so it is worked out once."""

    keys_and_values: list[tuple[Tensor, Tensor]]
    padding: Tensor


class WordSpatialTransformer(nn.Module):
    def __init__(self, point_dim: int, config: ModelConfig) -> None:
        super().__init__()
        width, layers = config.wlst_width, range(config.wlst_layers)
        self.heads = config.wlst_heads
        self.embed_points = nn.Linear(point_dim, width)
        self.queries = nn.ModuleList(nn.Linear(width, width) for _ in layers)
        self.keys_and_values = nn.ModuleList(nn.Linear(config.text_width, 2 * width) for _ in layers)
        self.feed_forwards = nn.ModuleList(Residual(width) for _ in layers)

    def read(self, words: Tokens) -> Memory:
        pairs = [layer(words.features).chunk(2, -1) for layer in self.keys_and_values]
        padding = torch.where(words.mask, 0.0, -torch.inf)[:, None, None]
        return Memory([(split_heads(key, self.heads), split_heads(value, self.heads)) for key, value in pairs], padding)

    def forward(self, points: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """From features (batch, n, point_dim) to local features (batch, n, width) and the last layer's attention
        (batch, heads, n, tokens)."""
        x = self.embed_points(points)
        for query, (keys, values), feed_forward in zip(self.queries, memory.keys_and_values, self.feed_forwards):
            attended, attention = attend(split_heads(query(x), self.heads), keys, values, memory.padding)
            x = feed_forward(x + join_heads(attended))
        return x, attention
