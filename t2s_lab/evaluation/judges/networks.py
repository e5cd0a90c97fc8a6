"""A voxel network, a coloured PointNet and a caption encoder."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.implicit.autoencoders.patches import blocks
from t2s_lab.layers.blocks import Residual
from t2s_lab.text.tokens import Tokens

EMBEDDING, POINT_FEATURES = 128, 64


def on_sphere(x: Tensor) -> Tensor:
    """With a mean square of 1, so that the mean squared error between two is 2 − 2 cos."""
    return F.normalize(x, dim=-1) * x.shape[-1] ** 0.5


class VoxelNet(nn.Module):
    """The classifier and the joint embedding's shape encoder, as two heads on one trunk.

    Each layer is a convolution whose stride is its size, which is one matrix product.
    """

    def __init__(self, attributes: int) -> None:
        super().__init__()
        self.first = nn.Linear(4**3 + 3 * 2**3, 96)
        self.places = nn.Parameter(0.02 * torch.randn(8**3, 96))
        self.second = nn.Linear(96, 64)
        self.third = nn.Linear(8 * 64, 64)
        self.fourth = nn.Linear(8 * 64, 128)
        self.trunk = nn.Sequential(
            nn.LayerNorm(8 * 128 + 64), nn.Linear(8 * 128 + 64, 192), Residual(192), nn.LayerNorm(192)
        )
        self.classify, self.embed = nn.Linear(192, attributes), nn.Linear(192, EMBEDDING)

    def forward(self, occupancy: Tensor, colors: Tensor) -> tuple[Tensor, Tensor]:
        """From (batch, 32, 32, 32) and (batch, 16, 16, 16, 3) to a logit for each attribute, and an embedding."""
        batch = len(occupancy)
        solid, paint = blocks(occupancy, 4).reshape(batch, 8**3, -1), blocks(colors, 2).reshape(batch, 8**3, -1)
        used = torch.nonzero(solid.sum(2), as_tuple=True)  # most blocks are empty
        x = self.first(torch.cat([solid[used], paint[used]], 1)) + F.embedding(used[1], self.places)
        x = F.relu(self.second(F.relu(x)))
        overall = x.new_zeros(batch, 64).index_add_(0, used[0], x) / 100  # a shape uses about 100 blocks
        x = x.new_zeros(batch, 8**3, 64).index_put_(used, x).view(batch, 8, 8, 8, 64)
        x = F.relu(self.third(blocks(x, 2).flatten(4)))  # (batch, 4, 4, 4, 64)
        x = F.relu(self.fourth(blocks(x, 2).flatten(4)))  # (batch, 2, 2, 2, 128)
        features = self.trunk(torch.cat([x.flatten(1), overall], 1))
        return self.classify(features), on_sphere(self.embed(features))


class PointNet(nn.Module):
    """One MLP for every point, then the maximum over points (Qi et al., 2017). It reads colour as well as place."""

    def __init__(self, attributes: int) -> None:
        super().__init__()
        self.each = nn.Sequential(nn.Linear(6, 48), nn.ReLU(), nn.Linear(48, 48), nn.ReLU(), nn.Linear(48, 128))
        self.whole = nn.Sequential(
            nn.LayerNorm(128),
            nn.Linear(128, 128),
            nn.ReLU(),
            nn.Linear(128, POINT_FEATURES),
            nn.LayerNorm(POINT_FEATURES, elementwise_affine=False),
        )
        self.classify = nn.Linear(POINT_FEATURES, attributes)

    def forward(self, points: Tensor) -> tuple[Tensor, Tensor]:
        """From (batch, n, 6) to a logit for each attribute, and the features that FPD compares."""
        features = self.whole(self.each(points).max(1).values)
        return self.classify(features), features


class CaptionNet(nn.Module):
    """The joint embedding's text encoder, on the frozen BERT's features."""

    def __init__(self, bert_width: int) -> None:
        super().__init__()
        self.each = nn.Linear(bert_width, 256)
        self.whole = nn.Sequential(nn.LayerNorm(256), nn.Linear(256, EMBEDDING), Residual(EMBEDDING))

    def forward(self, tokens: Tokens) -> Tensor:
        rows, _ = used = torch.nonzero(tokens.mask, as_tuple=True)
        words = F.relu(self.each(tokens.features[used].float()))
        return on_sphere(self.whole(words.new_zeros(len(tokens.mask), 256).index_add_(0, rows, words)))
