"""The trained half of the text encoder B: from BERT's tokens to word features and to shape and colour latents."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.layers.blocks import Residual, join_heads, split_heads
from t2s_lab.layers.latent import Latent
from t2s_lab.text.familiarity import Familiarity
from t2s_lab.text.tokens import Tokens

HEADS = 4


class TextFeatures(NamedTuple):
    latent: Latent  # f̄, the average of the shapes that the caption could mean
    attributes: Tensor  # (batch, attributes): a logit for each attribute, that the caption states it
    words: Tokens  # what the word-level spatial transformer reads
    familiarity: Tensor  # (batch,): how like the training captions it is, up to 1

    def condition(self) -> Tensor:
        """All that a flow is told of the caption."""
        return torch.cat([self.latent.vector(), self.attributes.sigmoid()], -1)

    def rows(self, which: slice | list[int]) -> "TextFeatures":
        return TextFeatures(self.latent[which], self.attributes[which], self.words.rows(which), self.familiarity[which])


class NeighborBlock(nn.Module):
    """A transformer layer that knows word order well. BERT's last layer hardly does, and "black legs and a white
    top" differs from "white legs and a black top" in nothing else."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.neighbors = nn.Parameter(0.2 * torch.randn(5, width))
        self.query_key_value = nn.Linear(width, 3 * width)
        self.project = nn.Linear(width, width)
        self.feed_forward = Residual(width)

    def forward(self, x: Tensor, mask: Tensor, bias: Tensor) -> Tensor:
        count = x.shape[1]
        padded = F.pad(self.norm(x) * mask[..., None], (0, 0, 2, 2))
        x = x + sum(weight * padded[:, shift : shift + count] for shift, weight in enumerate(self.neighbors))
        query, key, value = (split_heads(part, HEADS) for part in self.query_key_value(self.norm(x)).chunk(3, -1))
        x = x + self.project(join_heads(F.scaled_dot_product_attention(query, key, value, bias)))
        return self.feed_forward(x)


def distance_bias(mask: Tensor) -> Tensor:
    """(batch, heads, tokens, tokens): one head favours the words just before, one those just after, one both, and
    the last none."""
    places = torch.arange(mask.shape[1], device=mask.device)
    ahead = places - places[:, None]
    penalty = torch.stack(
        [0.3 * ahead.abs() + 4 * (ahead > 0), 0.3 * ahead.abs() + 4 * (ahead < 0), 0.15 * ahead.abs(), 0.0 * ahead]
    )
    return torch.where(mask[:, None, None], -penalty, -torch.inf)


class TextHeads(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        width = config.text_width
        self.embed = nn.Sequential(
            nn.LayerNorm(config.bert_width, elementwise_affine=False), nn.Linear(config.bert_width, width)
        )
        self.blocks = nn.ModuleList(NeighborBlock(width) for _ in range(config.text_layers))
        self.norm = nn.LayerNorm(width)
        self.shape_head = nn.Sequential(Residual(2 * width), nn.Linear(2 * width, config.shape_dim))
        self.color_head = nn.Sequential(Residual(2 * width), nn.Linear(2 * width, config.color_dim))
        self.attribute_vectors = nn.Parameter(0.05 * torch.randn(len(config.attributes), width))
        self.attribute_biases = nn.Parameter(
            torch.full((len(config.attributes),), -6.0)
        )  # nearly every attribute goes unstated
        self.familiarity = Familiarity(config.bert_width)

    def forward(self, tokens: Tokens) -> TextFeatures:
        x, bias = self.embed(tokens.features), distance_bias(tokens.mask)
        for block in self.blocks:
            x = block(x, tokens.mask, bias)
        words = Tokens(self.norm(x), tokens.mask)
        summary = torch.cat([words.features[:, 0], words.mean()], -1)
        latent = Latent(self.shape_head(summary), self.color_head(summary))
        # A caption states an attribute if any one of its tokens does, so a long caption does not dilute it.
        by_token = F.linear(words.features, self.attribute_vectors, self.attribute_biases).masked_fill(
            ~tokens.mask[..., None], -torch.inf
        )
        return TextFeatures(latent, by_token.max(1).values, words, self.familiarity(tokens.mean()))
