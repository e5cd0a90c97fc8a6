"""A batch of captions as features, one vector for each token."""

from typing import NamedTuple

from torch import Tensor


class Tokens(NamedTuple):
    features: Tensor  # (batch, tokens, width)
    mask: Tensor  # (batch, tokens): False at padding

    def mean(self) -> Tensor:
        return (self.features * self.mask[..., None]).sum(1) / self.mask.sum(1, keepdim=True)

    def rows(self, which: slice | list[int]) -> "Tokens":
        return Tokens(self.features[which], self.mask[which])
