"""The auto-encoder as Liu et al. built it: 3D convolutions in, and two wide MLPs that are run at every point."""

from itertools import pairwise

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.autoencoders.base import AutoEncoder, Fields, Paint, Scan
from t2s_lab.implicit.wlst import Memory, WordSpatialTransformer
from t2s_lab.layers.blocks import zero_linear
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens

LEAK = 0.02


class ConvEncoder(nn.Sequential):
    """Four convolutions that each halve the grid, then one that covers the 4³ that is left."""

    def __init__(self, width: int, latent_dim: int) -> None:
        super().__init__()
        for inputs, outputs in pairwise([4, width // 4, width // 2, width, 2 * width]):
            self.extend(
                [nn.Conv3d(inputs, outputs, 4, 2, 1, bias=False), nn.InstanceNorm3d(outputs), nn.LeakyReLU(LEAK)]
            )
        self.extend([nn.Conv3d(2 * width, latent_dim, 4), nn.Flatten(), nn.Sigmoid()])


class MlpDecoder(nn.Module):
    """Seven layers from f ⊕ p to an occupancy or a colour (Eq. 1), with the words' local feature if any (Eq. 3)."""

    def __init__(self, latent_dim: int, outputs: int, config: ModelConfig) -> None:
        super().__init__()
        sizes = [latent_dim + 3, *(config.width * times for times in (8, 8, 8, 4, 2, 1))]
        self.layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise([*sizes, outputs]))
        self.wlst = WordSpatialTransformer(latent_dim + 3, config)
        self.word_projection = zero_linear(
            config.wlst_width, sizes[1]
        )  # the first layer's weights for the local feature

    def forward(self, latent: Tensor, points: Tensor, memory: Memory | None) -> tuple[Tensor, Tensor | None]:
        inputs = torch.cat([latent[:, None].expand(-1, points.shape[1], -1), points], -1)  # (batch, n, latent_dim + 3)
        first, *rest = self.layers
        x, attention = first(inputs), None
        if memory is not None:
            local, by_head = self.wlst(inputs, memory)
            x, attention = x + self.word_projection(local), by_head.mean(1)
        for layer in rest:
            x = layer(F.leaky_relu(x, LEAK))
        return x, attention


class MlpAutoEncoder(AutoEncoder):
    shape_decoder: MlpDecoder
    color_decoder: MlpDecoder
    reads_rgb, smooth = True, False

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.shape_dim = config.shape_dim
        self.encoder = ConvEncoder(config.width, config.latent_dim)
        self.shape_decoder = MlpDecoder(config.shape_dim, 1, config)
        self.color_decoder = MlpDecoder(config.color_dim, 3, config)

    def encode(self, scan: Scan) -> Latent:
        rgb, alpha = scan.grids.split([3, 1], 1)
        return Latent.from_vector(self.encoder(torch.cat([rgb * alpha, alpha], 1)), self.shape_dim)

    def decode(self, latent: Latent, words: Tokens | None = None, color_words: Tokens | None = None) -> Fields:
        return MlpFields(self, latent, words, color_words or words)


class MlpFields:
    def __init__(
        self, network: MlpAutoEncoder, latent: Latent, words: Tokens | None, color_words: Tokens | None
    ) -> None:
        self.network, self.latent = network, latent
        self.shape_memory = network.shape_decoder.wlst.read(words) if words else None
        self.color_memory = network.color_decoder.wlst.read(color_words) if color_words else None

    def occupancy(self, points: Tensor) -> Tensor:
        return self.network.shape_decoder(self.latent.shape, points, self.shape_memory)[0][..., 0]

    def paint(self, points: Tensor) -> Paint:
        return Paint(*self.network.color_decoder(self.latent.color, points, self.color_memory))
