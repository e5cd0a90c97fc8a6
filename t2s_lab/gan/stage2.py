"""Stage II (Fukamizu et al., §3.3): from Stage I's 32³ grid to the logits of a 64³ one."""

import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.gan.decoders import DeconvDecoder
from t2s_lab.gan.embedding import EMBEDDING_DIM
from t2s_lab.gan.grids import CELLS, HIGH, LOW, doubled, spread, vector_encoder, visible
from t2s_lab.layers.blocks import zero_linear


class ResidualBlock(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.change = nn.Sequential(
            nn.SiLU(), nn.Conv3d(width, width // 2, 3, padding=1), nn.SiLU(), nn.Conv3d(width // 2, width, 1)
        )

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


class RefinerV0(nn.Module):
    """G₂ of v0, which never reads the text. It learns what to add to Stage I's grid, enlarged."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.width = width = config.gan_width
        self.look = nn.Conv3d(4, width, 4, 2, 1)
        self.blocks = nn.Sequential(ResidualBlock(width), ResidualBlock(width), nn.SiLU())
        self.detail = nn.Conv3d(width, 4**3, 1)  # alpha, for each of a cell's fine voxels
        self.tint = nn.Conv3d(width, 3 * 2**3, 1)
        for weight in *self.detail.parameters(), *self.tint.parameters():
            nn.init.zeros_(weight)

    def forward(self, low: Tensor, text: Tensor) -> Tensor:
        return self.refine(low.logit(2e-3), self.blocks(self.look(visible(low))))

    def refine(self, logits: Tensor, features: Tensor) -> Tensor:
        """From Stage I's logits and features (batch, width, 16, 16, 16) to logits at 64³."""
        colors, alpha = logits.split([3, 1], 1)
        colors = doubled(colors + spread(self.tint(features), 2))
        return torch.cat([colors, doubled(alpha) + 4 * spread(self.detail(features), 4)], 1)


class RefinerV1(RefinerV0):
    """G₂ of v1: Stage I's grid becomes one vector, which is joined with the text and spread over the grid again.

    A gate says how much of Stage I's colour to forget at each place, so that the text can overrule it.
    """

    def __init__(self, config: ModelConfig, resolution: int = LOW) -> None:
        super().__init__(config)
        self.summarize = vector_encoder(config, 4, resolution, self.width)
        self.join = nn.Sequential(
            nn.Linear(self.width + EMBEDDING_DIM, 2 * self.width),
            nn.SiLU(),
            nn.Linear(2 * self.width, self.width * CELLS**3),
            nn.Unflatten(1, (self.width, CELLS, CELLS, CELLS)),
        )
        self.forget = zero_linear(self.width, 2**3) if config.gan_repaints else None

    def forward(self, low: Tensor, text: Tensor) -> Tensor:
        premultiplied = visible(low)
        condition = self.join(torch.cat([self.summarize(premultiplied), text], -1))  # (batch, width, 4, 4, 4)
        while 2 * condition.shape[-1] < low.shape[-1]:
            condition = doubled(condition)
        features = self.blocks(self.look(premultiplied) + condition)  # (batch, width, 16, 16, 16)
        colors, alpha = low.logit(2e-3).split([3, 1], 1)
        if self.forget:
            colors = colors * (1 - spread(self.forget(features.movedim(1, -1)).movedim(-1, 1), 2))
        return self.refine(torch.cat([colors, alpha], 1), features)


class PaperV1(nn.Module):
    """v1 as published: all that is kept of Stage I's grid is the vector."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.summarize = vector_encoder(config, 4, LOW, 2 * EMBEDDING_DIM)
        self.decoder = DeconvDecoder(3 * EMBEDDING_DIM, config.gan_width, HIGH)

    def forward(self, low: Tensor, text: Tensor) -> Tensor:
        return self.decoder(torch.cat([self.summarize(visible(low)), text], -1))
