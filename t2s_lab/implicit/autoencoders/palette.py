"""The default model's auto-encoder: shape through a triplane, and colour through a palette.

The colour decoder reads the shape's features and gives each point to one of a few slots, which come to mean parts.
The colour latent is simply a colour for each slot. So colour borders follow the geometry exactly, any palette suits
any shape, and a change of colour cannot move the surface.
"""

from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.autoencoders.base import AutoEncoder, Fields, Paint, Scan
from t2s_lab.implicit.autoencoders.patches import PatchEncoder
from t2s_lab.implicit.autoencoders.planes import sample_triplane
from t2s_lab.implicit.autoencoders.shape_decoder import FEATURES, TriplaneDecoder
from t2s_lab.implicit.wlst import Memory, WordSpatialTransformer
from t2s_lab.layers.blocks import normalized, zero_linear
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens

UNUSED = 2e-4  # a slot with less of the surface than this takes the overall mean colour
COLOR_SCALE = 4  # a colour latent is COLOR_SCALE · (rgb − ½), which has about unit variance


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
    reads_rgb, smooth, has_palette = False, True, True

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.encoder = PatchEncoder(config.width, config.shape_dim)
        self.shape_decoder = TriplaneDecoder(config)
        self.color_decoder = PaletteDecoder(config)

    def encode(self, scan: Scan) -> Latent:
        return self(scan, scan.colors.new_zeros(()))[0]

    def decode(self, latent: Latent, words: Tokens | None = None, color_words: Tokens | None = None) -> Fields:
        # The encoder's shape vectors all have one length. An average of them is shorter, and so would be fainter.
        planes = self.shape_decoder.planes(normalized(latent.shape))
        return PaletteFields(self, planes, latent.color, words, color_words or words)

    def forward(self, scan: Scan, noise: Tensor) -> tuple[Latent, Fields]:
        """Pooling the palette needs the triplane, so encoding and decoding share it."""
        shape = self.encoder(scan.grids[:, -1])
        planes = self.shape_decoder.planes(shape + noise)
        color = self.color_decoder.pool(sample_triplane(planes.detach(), scan.points), scan)
        return Latent(shape, color), PaletteFields(self, planes, color, None, None)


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
