"""Assignment 3: paint each point of a chair as a caption says, such as "a chair with red legs and seat in blue"."""

import random
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

COLORS = {
    "red": (0.8, 0.1, 0.1),
    "green": (0.1, 0.7, 0.2),
    "blue": (0.1, 0.2, 0.8),
    "yellow": (0.9, 0.8, 0.1),
    "black": (0.1, 0.1, 0.1),
    "white": (0.9, 0.9, 0.9),
}
PALETTE = torch.tensor([*COLORS.values(), (0.5, 0.5, 0.5)])  # a part that the caption leaves out is grey
BOXES = {  # each part's centre and half sizes. The legs and arms are mirrored.
    "legs": ((0.25, -0.29, 0.25), (0.03, 0.18, 0.03)),
    "seat": ((0.0, -0.04, 0.0), (0.28, 0.03, 0.28)),
    "back": ((0.0, 0.26, -0.26), (0.28, 0.21, 0.02)),
    "arms": ((0.3, 0.16, 0.05), (0.03, 0.02, 0.22)),
}
FILLER = ("a", "nice", "chair", "with", "and")
VOCABULARY = ("[PAD]", "in", *FILLER, *COLORS, *BOXES)
STEPS, BATCH, POINTS, RATE = 400, 32, 16, 0.01

Pair = tuple[str, str]  # a colour and a part


class Result(NamedTuple):
    """Shares of points whose nearest colour in the palette is the right one."""

    named: float  # on parts that new captions name
    unnamed: float  # on the parts that they leave out
    unseen: float  # on parts with a colour that training never gave them
    long: float  # on named parts, in captions with more filler and padding than training had
    painter: nn.Module


def tokenize(captions: list[str]) -> Tensor:
    """(batch, tokens) indices in the vocabulary, padded with 0."""
    return pad_sequence([torch.tensor([VOCABULARY.index(word) for word in text.split()]) for text in captions], True)


def draw_points(*shape: int) -> tuple[Tensor, Tensor]:
    """Points in the chair (*shape, 3), and the index of each one's part."""
    parts = torch.randint(len(BOXES), shape)
    center, half = torch.tensor(list(BOXES.values()))[parts].unbind(-2)
    mirror = 1 - 2 * torch.randint(2, (*shape, 3)) * torch.tensor([[1, 0, 1], [0, 0, 0], [0, 0, 0], [1, 0, 0]])[parts]
    return mirror * center + half * (2 * torch.rand(*shape, 3) - 1), parts


def draw_captions(rng: random.Random, pairs: list[Pair], count: int, filler: int = 2) -> tuple[Tensor, Tensor]:
    """Tokens (count, tokens), and the index in the palette of each part's colour (count, parts)."""
    captions, paints = [], []
    for _ in range(count):
        named = {part: color for color, part in rng.choices(pairs, k=rng.randint(2, 5))}
        words = []
        for part, color in named.items():
            words += rng.choices(FILLER, k=rng.randint(1, filler)) + rng.choice([[color, part], [part, "in", color]])
        captions.append(" ".join(words))
        paints.append([list(COLORS).index(named[part]) if part in named else len(COLORS) for part in BOXES])
    return tokenize(captions), torch.tensor(paints)


def train(painter: nn.Module, tokens: Tensor, paints: Tensor) -> None:
    optimizer = torch.optim.Adam(painter.parameters(), fused=True)
    for step in range(STEPS):
        rows, (points, parts) = torch.randint(len(tokens), (BATCH,)), draw_points(BATCH, POINTS)
        optimizer.param_groups[0]["lr"] = RATE * min(1, (step + 1) / 20, 2 * (1 - step / STEPS))
        optimizer.zero_grad()
        F.mse_loss(painter(points, tokens[rows]), PALETTE[paints[rows].gather(1, parts)]).backward()
        optimizer.step()


@torch.no_grad()
def accuracy(painter: nn.Module, tokens: Tensor, paints: Tensor) -> tuple[float, float]:
    """On the parts that the captions name, and on the others."""
    points, parts = draw_points(len(tokens), POINTS)
    wanted = paints.gather(1, parts)
    right = (torch.cdist(painter(points, tokens), PALETTE[None]).argmin(-1) == wanted).float()
    return right[wanted < len(COLORS)].mean().item(), right[wanted == len(COLORS)].mean().item()


def trial(make_painter: Callable[[], nn.Module], seed: int) -> Result:
    """Train a new painter on captions that never give each part one of the colours, which the seed picks."""
    torch.manual_seed(seed)
    rng, painter = random.Random(seed), make_painter()
    unseen = list(zip(rng.sample(list(COLORS), len(BOXES)), BOXES))
    seen = [pair for pair in product(COLORS, BOXES) if pair not in unseen]
    train(painter, *draw_captions(rng, seen, 4000))
    plain, new, long = (
        accuracy(painter.eval(), *draw_captions(rng, pairs, 300, filler))
        for pairs, filler in ((seen, 2), (unseen, 2), (seen, 8))
    )
    return Result(*plain, new[0], long[0], painter)
