"""Out-of-scope detection: which kind a text asks for, if any, and which of its words the model cannot use."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.layers.blocks import Residual
from t2s_lab.text.heads import NeighborBlock, distance_bias
from t2s_lab.text.tokens import Tokens

CLASSES = ("other", "chair", "table", "bed", "cabinet", "shelves", "lamp", "vase")  # as the attribute "kind" has them


class Scope(NamedTuple):
    kinds: Tensor  # (batch, classes): logits
    unused: Tensor  # (batch, tokens): a logit for each token, that it asks for what the corpus never shows


class ScopeClassifier(nn.Module):
    """It reads tokens, not their mean, since "table lamp" and "lamp table" differ only in order."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        width = config.scope_width
        self.embed = nn.Sequential(
            nn.LayerNorm(config.bert_width, elementwise_affine=False), nn.Linear(config.bert_width, width)
        )
        self.blocks = nn.ModuleList(NeighborBlock(width) for _ in range(2))
        self.norm = nn.LayerNorm(width)
        self.score = nn.Linear(width, 1)  # of each token, for attention pooling
        self.classify = nn.Sequential(Residual(width), nn.Linear(width, len(CLASSES)))
        self.tag = nn.Linear(width, 1)

    def forward(self, tokens: Tokens) -> Scope:
        x, bias = self.embed(tokens.features), distance_bias(tokens.mask)
        for block in self.blocks:
            x = block(x, tokens.mask, bias)
        x = self.norm(x)  # (batch, tokens, width)
        weights = self.score(x).masked_fill(~tokens.mask[..., None], -torch.inf).softmax(1)
        return Scope(self.classify((weights * x).sum(1)), self.tag(x)[..., 0])
