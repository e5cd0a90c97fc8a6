"""Liu et al.'s auto-encoder on a triplane: the paper's two decoders, at a size that a CPU can train.

The colour decoder is an MLP, as in the paper. Beside the point and the colour vector it reads the triplane, which
tells it what kind of place the point is in, so it needs no part labels. Its WLST feeds its first layer.
"""

from dataclasses import replace

import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.autoencoders.base import AutoEncoder, Fields, Paint, Scan
from t2s_lab.implicit.autoencoders.patches import PatchEncoder
from t2s_lab.implicit.autoencoders.planes import sample_triplane
from t2s_lab.implicit.autoencoders.shape_decoder import FEATURES, TriplaneDecoder
from t2s_lab.implicit.wlst import Memory, WordSpatialTransformer
from t2s_lab.layers.blocks import Residual, normalized, zero_linear
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens

HIDDEN = 48
SCALE = 4  # brings positions, and colours less a half, to about unit variance


class ColorEncoder(nn.Module):
    """A PointNet: one MLP for every coloured point, and then their mean."""

    def __init__(self, color_dim: int) -> None:
        super().__init__()
        self.per_point = nn.Sequential(nn.Linear(6, HIDDEN), Residual(HIDDEN, gated=True))
        self.head = nn.Sequential(Residual(HIDDEN), nn.Linear(HIDDEN, color_dim))

    def forward(self, scan: Scan) -> Tensor:
        features = self.per_point(SCALE * torch.cat([scan.points, scan.colors - 0.5], -1))  # (batch, n, hidden)
        weights = scan.weights / (scan.weights.sum(1, keepdim=True) + 1e-6)
        return normalized(self.head((weights[:, None] @ features)[:, 0]))


class Encoder(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.shape, self.color = PatchEncoder(config.width, config.shape_dim), ColorEncoder(config.color_dim)

    def forward(self, scan: Scan) -> Latent:
        return Latent(self.shape(scan.grids[:, -1]).float(), self.color(scan).float())


class ColorDecoder(nn.Module):
    """D′_c of Eq. 3: a colour from the point, the colour vector and the local feature that the words give."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.embed_point = nn.Sequential(nn.Linear(FEATURES + 3, HIDDEN), nn.SiLU(), nn.Linear(HIDDEN, HIDDEN))
        self.embed_latent = nn.Linear(config.color_dim, HIDDEN)
        self.wlst = WordSpatialTransformer(HIDDEN, config)
        self.word_projection = zero_linear(config.wlst_width, HIDDEN)
        self.layers = nn.Sequential(Residual(HIDDEN, gated=True), Residual(HIDDEN), zero_linear(HIDDEN, 3))

    def forward(self, features: Tensor, points: Tensor, latent: Tensor, memory: Memory | None) -> Paint:
        place = self.embed_point(torch.cat([features, SCALE * points], -1))  # (batch, n, hidden)
        x, attention = place + self.embed_latent(latent)[:, None], None
        if memory is not None:
            local, by_head = self.wlst(place, memory)
            x, attention = x + self.word_projection(local), by_head.mean(1)
        return Paint(0.5 + self.layers(x).float() / SCALE, attention)


class TriplaneAutoEncoder(AutoEncoder):
    shape_decoder: TriplaneDecoder
    color_decoder: ColorDecoder
    reads_rgb, smooth = False, True

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.encoder = Encoder(config)
        # Occupancy is asked at many more points than colour is, so its WLST is the smallest there can be.
        self.shape_decoder = TriplaneDecoder(replace(config, wlst_width=16, wlst_heads=1, wlst_layers=1))
        self.color_decoder = ColorDecoder(config)

    def encode(self, scan: Scan) -> Latent:
        return self.encoder(scan)

    def decode(self, latent: Latent, words: Tokens | None = None, color_words: Tokens | None = None) -> Fields:
        return TriplaneFields(self, latent, words, color_words or words)


class TriplaneFields:
    def __init__(
        self, network: TriplaneAutoEncoder, latent: Latent, words: Tokens | None, color_words: Tokens | None
    ) -> None:
        self.network, self.color = network, latent.color
        self.planes = network.shape_decoder.planes(normalized(latent.shape)).float()
        self.shape_memory = network.shape_decoder.wlst.read(words) if words else None
        self.color_memory = network.color_decoder.wlst.read(color_words) if color_words else None

    def occupancy(self, points: Tensor) -> Tensor:
        return self.network.shape_decoder(sample_triplane(self.planes, points), self.shape_memory).float()

    def paint(self, points: Tensor) -> Paint:
        return self.network.color_decoder(sample_triplane(self.planes, points), points, self.color, self.color_memory)
