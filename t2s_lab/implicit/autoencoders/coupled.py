"""The triplane form without the split into shape and colour, for Liu et al.'s ablation (Table 2, "+AE").

There is one latent for both, one set of planes, and one hidden layer under the occupancy and the colour.
"""

from dataclasses import replace

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.autoencoders.base import AutoEncoder, Fields, Paint, Scan
from t2s_lab.implicit.autoencoders.patches import PatchEncoder
from t2s_lab.implicit.autoencoders.planes import sample_triplane
from t2s_lab.implicit.autoencoders.shape_decoder import FEATURES, TriplaneDecoder
from t2s_lab.layers.blocks import normalized, zero_linear
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens


class CoupledAutoEncoder(AutoEncoder):
    reads_rgb, smooth, decoupled = False, True, False

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.shape_dim = config.shape_dim
        hidden = 2 * config.width
        self.encoder = PatchEncoder(config.width, config.latent_dim)
        self.embed_colors = nn.Sequential(nn.Linear(6, hidden), nn.ReLU())  # the patches hold alpha alone
        self.add_colors = nn.Linear(hidden, config.latent_dim)
        self.decoder = TriplaneDecoder(replace(config, shape_dim=config.latent_dim))
        self.rgb = zero_linear(FEATURES, 3)

    @property
    def color_decoder(self) -> nn.Module:  # type: ignore[override]
        """All that serves the colour alone."""
        return self.rgb

    def encode(self, scan: Scan) -> Latent:
        """The two parts are only halves of one vector, each of which holds both shape and colour."""
        embedded = self.embed_colors(4 * torch.cat([scan.points, scan.colors - 0.5], -1))  # (batch, n, hidden)
        weights = scan.weights / (scan.weights.sum(1, keepdim=True) + 1e-6)
        latent = self.encoder(scan.grids[:, -1]) + self.add_colors((weights[..., None] * embedded).sum(1))
        return Latent.from_vector(normalized(latent), self.shape_dim)

    def decode(self, latent: Latent, words: Tokens | None = None, color_words: Tokens | None = None) -> Fields:
        """The paper's coupled decoder has no WLST, so words are ignored."""
        return CoupledFields(self, self.decoder.planes(normalized(latent.vector())))


class CoupledFields:
    def __init__(self, network: CoupledAutoEncoder, planes: Tensor) -> None:
        self.network, self.planes = network, planes

    def occupancy(self, points: Tensor) -> Tensor:
        return self.network.decoder(sample_triplane(self.planes, points), None)

    def paint(self, points: Tensor) -> Paint:
        hidden = F.relu(self.network.decoder.hidden(F.relu(sample_triplane(self.planes, points))))
        return Paint(0.5 + self.network.rgb(hidden))
