"""The small decoders, rearranged to draw one shape quickly. They give what the networks do, up to rounding.

Two linear maps in a row are one linear map. Once the caption is known, the words' keys and values are constants, and
most of a one-layer WLST folds into three small matrices. Points are columns here, and not rows, because a CPU
normalises and takes a softmax several times faster down a short column than along a short row.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.implicit.autoencoders.palette import PaletteDecoder
from t2s_lab.implicit.autoencoders.shape_decoder import TriplaneDecoder
from t2s_lab.implicit.wlst import Memory, WordSpatialTransformer
from t2s_lab.layers.blocks import Residual


def can_fold(wlst: WordSpatialTransformer) -> bool:
    """Only one layer of one head."""
    return wlst.heads == len(wlst.queries) == 1


def affine(layer: nn.Module) -> Tensor:
    """A linear layer as one matrix [W | b]."""
    return torch.cat([layer.get_parameter("weight"), layer.get_parameter("bias")[:, None]], 1)


def apply(matrix: Tensor, columns: Tensor) -> Tensor:
    """W·x + b, for each column x."""
    return torch.addmm(matrix[:, -1:], matrix[:, :-1], columns)


def compose(outer: Tensor, inner: Tensor) -> Tensor:
    """The [W | b] of applying `inner` and then `outer`."""
    return outer[:, :-1] @ inner + F.pad(outer[:, -1:], (inner.shape[1] - 1, 0))


class FoldedWords:
    """`projection(wlst(points, memory)[0])` for one caption, from (point_dim, n) to (outputs, n)."""

    def __init__(self, wlst: WordSpatialTransformer, projection: nn.Linear, memory: Memory) -> None:
        keys, values = (each[0, 0] for each in memory.keys_and_values[0])  # (tokens, width)
        block, embed, width = wlst.feed_forwards[0], affine(wlst.embed_points), keys.shape[1]
        assert isinstance(block, Residual)
        # x is needed twice: less its mean, by the layer norm, and through the projection, by the skip connection.
        uses = torch.cat([torch.eye(width, device=keys.device) - 1 / width, projection.weight])
        scores = keys @ compose(affine(wlst.queries[0]), embed) / width**0.5  # K·Q(embed(point)) / √d
        scores[:, -1] += memory.padding.flatten()
        self.first, self.values = torch.cat([uses @ embed, scores]), uses @ values.T
        self.expand = compose(affine(block.expand), torch.cat([block.norm.weight.diag(), block.norm.bias[:, None]], 1))
        self.last, self.eps = compose(affine(projection), affine(block.project)), block.norm.eps
        self.width = width

    def __call__(self, points: Tensor) -> Tensor:
        x, scores = apply(self.first, points).tensor_split([len(self.values)])
        centered, skipped = x.addmm_(self.values, scores.softmax(0)).tensor_split([self.width])
        normalized = centered * (centered.square().mean(0) + self.eps).rsqrt()
        return skipped + apply(self.last, F.silu(apply(self.expand, normalized), inplace=True))


class FoldedOccupancy:
    """`TriplaneDecoder.forward`, from features (n, 32), which it overwrites, to logits (n,)."""

    def __init__(self, decoder: TriplaneDecoder, memory: Memory | None) -> None:
        self.decoder, self.reach = decoder, decoder.reach or torch.inf
        self.words = memory and FoldedWords(decoder.wlst, decoder.word_projection, memory)

    def __call__(self, features: Tensor) -> Tensor:
        hidden = self.decoder.hidden(features.relu_()).relu_()
        logits = 4 * self.decoder.output(hidden)[:, 0]
        if self.words:
            near = torch.nonzero(logits.abs() < self.reach)[:, 0]
            logits.index_add_(0, near, self.words(hidden.index_select(0, near).T)[0])
        return logits


class FoldedColors:
    """The colours of `PaletteDecoder.forward`, from features (n, 32) to (n, 3)."""

    def __init__(self, decoder: PaletteDecoder, palette: Tensor, memory: Memory | None) -> None:
        self.slots, self.palette = decoder.slots, palette  # the palette is (slots, 3)
        self.words = memory and FoldedWords(decoder.wlst, decoder.word_projection, memory)

    def __call__(self, features: Tensor) -> Tensor:
        shares = apply(2 * affine(self.slots[2]), self.slots[0](features).relu_().T).softmax(0)
        colors = self.palette.T @ shares
        return (colors + 0.1 * self.words(4 * shares) if self.words else colors).T
