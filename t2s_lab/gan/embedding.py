"""The GAN's text embedding: 128 numbers, learned so that a caption lies near its own shape, as in Text2Shape."""

import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.layers.blocks import Residual
from t2s_lab.text.heads import TextFeatures, TextHeads

EMBEDDING_DIM = 128
ATTRIBUTE_GAIN = 5.0  # only a few attributes are near 1, and they are joined to a dense latent vector


class TextEmbedding(nn.Module):
    """`reader` is a text encoder like the implicit model's text heads, on the same frozen BERT."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.reader = TextHeads(config)
        self.project = nn.Sequential(
            nn.Linear(config.latent_dim + len(config.attributes), EMBEDDING_DIM),
            Residual(EMBEDDING_DIM),
            nn.LayerNorm(EMBEDDING_DIM, elementwise_affine=False),
        )

    def forward(self, features: TextFeatures) -> Tensor:
        return self.project(
            torch.cat([0.5 * features.latent.vector(), ATTRIBUTE_GAIN * features.attributes.sigmoid()], -1)
        )
