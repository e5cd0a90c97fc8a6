"""The fast shape encoder: it reads occupancy in blocks, and skips the empty ones."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.layers.blocks import Residual


def blocks(x: Tensor, side: int) -> Tensor:
    """View (batch, n, n, n, channels) as (batch, m, m, m, side, side, side, channels), where m = n / side."""
    count = x.shape[1] // side
    return x.reshape(len(x), count, side, count, side, count, side, -1).permute(0, 1, 3, 5, 2, 4, 6, 7)


def block_sums(alpha: Tensor) -> Tensor:
    """From (batch, 64, 64, 64) to (batch, 16, 16, 16). One axis at a time is several times faster than pooling."""
    return alpha.reshape(-1, 4, 64 * 64).sum(1).view(-1, 4, 64).sum(1).view(-1, 16, 16, 16, 4).sum(4)


class PatchEncoder(nn.Module):
    """Each layer is a convolution whose stride is its size, which is one matrix product."""

    def __init__(self, width: int, latent_dim: int) -> None:
        super().__init__()
        self.first = nn.Linear(4**3, 3 * width // 8, bias=False)  # with no bias, an empty block gives zeros
        self.second = nn.Linear(3 * width, width)
        self.third = nn.Linear(8 * width, 3 * width // 2)
        self.head = nn.Sequential(
            nn.LayerNorm(96 * width),
            nn.Linear(96 * width, 4 * width),
            Residual(4 * width),
            Residual(4 * width),
            nn.Linear(4 * width, latent_dim),
            nn.LayerNorm(latent_dim, elementwise_affine=False),  # as large as the priors' noise, and no larger
        )

    def forward(self, alpha: Tensor) -> Tensor:
        """From (batch, 64, 64, 64) to (batch, latent_dim)."""
        # A GPU reads every block sooner than it can stop and say which are empty. A soft grid has no empty ones.
        x = self.read_used_blocks(alpha) if alpha.is_cpu and not alpha[:, 0, 0].all() else self.read_every_block(alpha)
        x = F.relu(self.second(blocks(x, 2).flatten(4)))  # (batch, 8, 8, 8, width)
        x = F.relu(self.third(blocks(x, 2).flatten(4)))  # (batch, 4, 4, 4, 1.5 width)
        return self.head(x.flatten(1))

    def read_every_block(self, alpha: Tensor) -> Tensor:
        return F.relu(self.first(blocks(alpha, 4).flatten(4)))  # (batch, 16, 16, 16, features)

    def read_used_blocks(self, alpha: Tensor) -> Tensor:
        used = torch.nonzero(block_sums(alpha.detach()), as_tuple=True)
        features = F.relu(self.first(blocks(alpha, 4)[used].flatten(1)))
        return features.new_zeros(len(alpha), 16, 16, 16, features.shape[1]).index_put_(used, features)
