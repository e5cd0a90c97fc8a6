"""The critics, D(shape, condition). None has batch normalisation, as the gradient penalty is for each sample alone."""

import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.gan.embedding import EMBEDDING_DIM
from t2s_lab.gan.grids import CELLS, HIGH, LEAK, LOW, Patches, grid_encoder, visible


class Critic(nn.Module):
    """It first encodes the shape alone, so the same features serve a matched condition and a mismatched one."""

    def __init__(self, config: ModelConfig, resolution: int) -> None:
        super().__init__()
        self.width = 4 * config.gan_width
        self.trunk = grid_encoder(config, 4, resolution, self.width)

    def encode(self, grids: Tensor) -> Tensor:
        """From (batch, 4, R, R, R) to (batch, width, 4, 4, 4)."""
        return self.trunk(visible(grids))

    def score_features(self, features: Tensor, condition: Tensor) -> Tensor:
        """(batch,) scores."""
        raise NotImplementedError

    def forward(self, grids: Tensor, condition: Tensor) -> Tensor:
        return self.score_features(self.encode(grids), condition)


def cell_by_cell(inputs: int, width: int) -> nn.Module:
    """Layers that mix the channels of each of the 4³ cells, and only then sum the cells up to a score."""
    return nn.Sequential(
        Patches(inputs, width, 1), nn.LeakyReLU(LEAK), nn.Flatten(), nn.Linear(width * CELLS**3, 1), nn.Flatten(0)
    )


class TiledCritic(Critic):
    """Fukamizu et al.'s: a copy of the text joins every cell, so "red" can meet the place where the seat is."""

    def __init__(self, config: ModelConfig, resolution: int) -> None:
        super().__init__(config, resolution)
        self.score = cell_by_cell(self.width + EMBEDDING_DIM, self.width)

    def score_features(self, features: Tensor, condition: Tensor) -> Tensor:
        tiles = condition[:, :, None, None, None].expand(-1, -1, CELLS, CELLS, CELLS)
        return self.score(torch.cat([features, tiles], 1))


class FlatCritic(Critic):
    """Text2Shape's: the text joins only after the grid has been flattened to a vector."""

    def __init__(self, config: ModelConfig, resolution: int) -> None:
        super().__init__(config, resolution)
        self.flatten = nn.Sequential(nn.Flatten(), nn.Linear(self.width * CELLS**3, self.width), nn.LeakyReLU(LEAK))
        self.score = nn.Sequential(
            nn.Linear(self.width + EMBEDDING_DIM, self.width), nn.LeakyReLU(LEAK), nn.Linear(self.width, 1)
        )

    def score_features(self, features: Tensor, condition: Tensor) -> Tensor:
        return self.score(torch.cat([self.flatten(features), condition], 1))[:, 0]


class PairCritic(Critic):
    """v0's: its condition is Stage I's grid, and it knows no text."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config, HIGH)
        self.low_trunk = grid_encoder(config, 4, LOW, self.width)
        self.score = cell_by_cell(2 * self.width, self.width)

    def score_features(self, features: Tensor, condition: Tensor) -> Tensor:
        return self.score(torch.cat([features, self.low_trunk(visible(condition))], 1))


def text_critic(config: ModelConfig, resolution: int) -> Critic:
    return (TiledCritic if config.gan_critic == "tiled" else FlatCritic)(config, resolution)
