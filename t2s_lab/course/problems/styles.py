"""Assignment 4: a caption gives a table's height and leaves its style open, so it has three right latents."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

SHARES = torch.tensor([0.7, 0.2, 0.1])  # of each style in the data
NOISE_DIM, EXAMPLES, SCATTER, NEAR = 4, 2000, 0.03, 0.2

Generator = Callable[[Tensor, Tensor], Tensor]  # from texts (n, 1) and noise (n, NOISE_DIM) to latents (n, 2)


class Result(NamedTuple):
    recall: float  # the share of pairs of a caption and a style for which one of 32 samples is near
    precision: float  # the share of samples that are near some style
    kept: float  # the share of samples that are near the same style when the caption changes and the noise stays
    shares: Tensor  # (styles,), of the samples that are nearest to each
    samples: Tensor  # (captions, 32, 2)


class Styles:
    """As the height goes from −1 to 1, each style's latent follows an arc. The seed turns the arcs."""

    def __init__(self, seed: int) -> None:
        turn = torch.rand((), generator=torch.Generator().manual_seed(seed))
        self.angles = 2 * torch.pi * (turn + torch.arange(len(SHARES)) / len(SHARES))

    def ideal(self, texts: Tensor) -> Tensor:
        """From texts (n, 1) to each style's latent (n, styles, 2)."""
        return torch.view_as_real(torch.polar(1.2 + 0.4 * texts, self.angles + 0.6 * texts))

    def draw(self, count: int) -> tuple[Tensor, Tensor]:
        """Texts (count, 1), and one latent for each (count, 2)."""
        texts, styles = 2 * torch.rand(count, 1) - 1, torch.multinomial(SHARES, count, replacement=True)
        return texts, self.ideal(texts)[torch.arange(count), styles] + SCATTER * torch.randn(count, 2)


@torch.no_grad()
def sample(generator: Generator, texts: Tensor, noise: Tensor) -> Tensor:
    """From texts (n, 1) and noise (n, m, NOISE_DIM) to latents (n, m, 2)."""
    return generator(texts.repeat_interleave(noise.shape[1], 0), noise.flatten(0, 1)).view(len(texts), -1, 2)


def trial(train: Callable[[Tensor, Tensor], Generator], seed: int) -> Result:
    torch.manual_seed(seed)
    styles = Styles(seed)
    generator = train(*styles.draw(EXAMPLES))
    texts, edits, noise = 2 * torch.rand(300, 1) - 1, 2 * torch.rand(300, 1) - 1, torch.randn(300, 32, NOISE_DIM)
    samples = sample(generator, texts, noise)
    distances = torch.cdist(samples, styles.ideal(texts))  # (captions, 32, styles)
    near, still_near = distances < NEAR, torch.cdist(sample(generator, edits, noise), styles.ideal(edits)) < NEAR
    recall, precision, kept = (x.float().mean().item() for x in (near.any(1), near.any(2), (near & still_near).any(2)))
    shares = distances.argmin(2).flatten().bincount(minlength=len(SHARES)) / near[..., 0].numel()
    return Result(recall, precision, kept, shares, samples)
