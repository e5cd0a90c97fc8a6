"""The auto-encoder in its fast form: shape through feature planes, and colour through a palette.

The colour decoder reads the shape's features and gives each point to one of a few slots, which come to mean parts.
The colour latent is simply a colour for each slot. So colour borders follow the geometry exactly, any palette suits
any shape, and a change of colour cannot move the surface.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.autoencoders.base import AutoEncoder, Fields, Paint, Scan
from t2s_lab.implicit.autoencoders.patches import PatchEncoder
from t2s_lab.implicit.autoencoders.planes import TriplaneGenerator, sample_triplane
from t2s_lab.implicit.wlst import Memory, WordSpatialTransformer
from t2s_lab.layers.blocks import zero_linear
from t2s_lab.text.tokens import Tokens

FEATURES = 32
UNUSED = 2e-4  # a slot with less of the surface than this takes the overall mean colour
COLOR_SCALE = 4  # a colour latent is COLOR_SCALE · (rgb − ½), which has about unit variance


class TriplaneDecoder(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.planes = TriplaneGenerator(config.shape_dim, config.width, FEATURES)
        self.hidden = nn.Linear(FEATURES, FEATURES)
        self.output = nn.Linear(FEATURES, 1)
        self.wlst = WordSpatialTransformer(FEATURES, config)
        self.word_projection, self.reach = zero_linear(config.wlst_width, 1), config.word_reach

    def forward(self, features: Tensor, memory: Memory | None) -> Tensor:
        hidden = F.relu(self.hidden(F.relu(features)))
        logits = 4 * self.output(hidden)
        if memory is not None:
            # Words only nudge the surface, so a CPU that is drawing one shape skips the points far from it.
            drawing = self.reach and features.is_cpu and len(features) == 1 and not torch.is_grad_enabled()
            near = torch.where(logits[0, :, 0].abs() < self.reach)[0] if drawing else slice(None)
            logits[:, near] += self.word_projection(self.wlst(hidden[:, near], memory)[0])
        return logits[..., 0]


class PaletteDecoder(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        slots = config.color_dim // 3
        self.slots = nn.Sequential(nn.Linear(FEATURES, 48), nn.ReLU(), nn.Linear(48, slots))
        self.wlst = WordSpatialTransformer(slots, config)
        self.word_projection = zero_linear(config.wlst_width, 3)

    def forward(self, features: Tensor, palette: Tensor, memory: Memory | None) -> Paint:
        slots = self.slots(features)
        shares = (slots if self.training else 2 * slots).softmax(-1)  # in use, doubt would only blur the borders
        colors, attention = shares @ palette, None
        if memory is not None:
            local, by_head = self.wlst(4 * shares, memory)
            colors, attention = colors + 0.1 * self.word_projection(local), by_head.mean(1)
        return Paint(colors, attention, slots)

    def pool(self, features: Tensor, scan: Scan) -> Tensor:
        """The colour latent: each slot's mean colour, where it is sure."""
        weights = scan.weights / (scan.weights.sum(1, keepdim=True) + 1e-6)
        claims = (self.slots(features).detach().softmax(-1) ** 4 + UNUSED) * weights[..., None]  # (batch, n, slots)
        palette = claims.mT @ scan.colors / (claims.sum(1)[..., None] + 1e-12)
        return COLOR_SCALE * (palette.flatten(1) - 0.5)


class PaletteAutoEncoder(AutoEncoder):
    shape_decoder: TriplaneDecoder
    color_decoder: PaletteDecoder
    reads_rgb, smooth = False, True

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.encoder = PatchEncoder(config.width, config.shape_dim)
        self.shape_decoder = TriplaneDecoder(config)
        self.color_decoder = PaletteDecoder(config)

    def encode(self, scan: Scan) -> Tensor:
        return self(scan, scan.colors.new_zeros(1, sum(self.sizes)))[0]

    def decode(self, latent: Tensor, words: Tokens | None = None, color_words: Tokens | None = None) -> Fields:
        shape, color = latent.split(self.sizes, -1)
        # The encoder's shape vectors all have one length. An average of them is shorter, and so would be fainter.
        shape = F.layer_norm(shape, shape.shape[-1:])
        return PaletteFields(self, self.shape_decoder.planes(shape), color, words, color_words or words)

    def forward(self, scan: Scan, noise: Tensor, words: Tokens | None = None) -> tuple[Tensor, Fields]:
        """Pooling the palette needs the planes, so encoding and decoding share them."""
        shape_noise, color_noise = noise.split(self.sizes, -1)
        shape = self.encoder(scan.grids[:, -1])
        planes = self.shape_decoder.planes(shape + shape_noise)
        color = self.color_decoder.pool(sample_triplane(planes.detach(), scan.points), scan)
        return torch.cat([shape, color], -1), PaletteFields(self, planes, color + color_noise, words, words)


class PaletteFields:
    def __init__(
        self,
        network: PaletteAutoEncoder,
        planes: Tensor,
        color: Tensor,
        words: Tokens | None,
        color_words: Tokens | None,
    ) -> None:
        self.network, self.planes = network, planes
        self.palette = color.unflatten(-1, (-1, 3)) / COLOR_SCALE + 0.5  # (batch, slots, 3)
        self.shape_memory = network.shape_decoder.wlst.read(words) if words else None
        self.color_memory = network.color_decoder.wlst.read(color_words) if color_words else None

    def occupancy(self, points: Tensor) -> Tensor:
        return self.network.shape_decoder(sample_triplane(self.planes, points), self.shape_memory)

    def paint(self, points: Tensor) -> Paint:
        return self.network.color_decoder(sample_triplane(self.planes, points), self.palette, self.color_memory)
