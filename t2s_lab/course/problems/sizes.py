"""Assignment 1: from a word to a piece of furniture's width and height, with a critic as the only teacher."""

from collections.abc import Callable
from typing import NamedTuple

import torch
import torch.nn.functional as F
from scipy.stats import wasserstein_distance
from torch import Tensor, nn

WORDS = ("stool", "bench", "desk")
CRITIC_UPDATES, BATCH, NOISE_DIM = 1600, 96, 4


class Recipe(NamedTuple):
    critic: nn.Module  # from points (batch, 2) and words (batch,) to scores (batch,)
    loss: Callable[[nn.Module, Tensor, Tensor, Tensor], Tensor]  # of the critic, real points, fake points and words
    critic_rate: float
    generator_rate: float
    critic_steps: int  # for each of the generator's


class Result(NamedTuple):
    distance: float  # between real and fake points, averaged over the words
    real: Tensor  # (words, n, 2)
    fake: Tensor


class Sizes:
    """Each word's sizes form a long, thin cloud. The seed places and turns the clouds."""

    def __init__(self, seed: int) -> None:
        turns = torch.rand(len(WORDS) + 1, generator=torch.Generator().manual_seed(seed))
        self.centers = torch.polar(torch.tensor(1.2), 2 * torch.pi * (turns[0] + torch.arange(len(WORDS)) / len(WORDS)))
        self.directions = torch.polar(torch.tensor(1.0), torch.pi * turns[1:])

    def draw(self, words: Tensor) -> Tensor:
        spread = torch.complex(0.6 * torch.randn(len(words)), 0.1 * torch.randn(len(words)))
        return torch.view_as_real(self.centers[words] + self.directions[words] * spread)


class Generator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(NOISE_DIM + len(WORDS), 64), nn.LeakyReLU(0.2), nn.Linear(64, 2))

    def forward(self, words: Tensor) -> Tensor:
        return self.layers(torch.cat([torch.randn(len(words), NOISE_DIM), 3.0 * F.one_hot(words, len(WORDS))], 1))


def sliced_distance(real: Tensor, fake: Tensor) -> float:
    """The Wasserstein distance between the shadows of two clouds (n, 2) on a line, averaged over 16 lines."""
    lines = torch.view_as_real(torch.polar(torch.tensor(1.0), torch.pi * torch.arange(16) / 16))
    return float(sum(wasserstein_distance(real @ line, fake @ line) for line in lines) / len(lines))


def train(recipe: Recipe, sizes: Sizes) -> Generator:
    """Both learning rates fall in a straight line to zero."""
    generator = Generator()
    of_critic = torch.optim.Adam(recipe.critic.parameters(), betas=(0.0, 0.9), fused=True)
    of_generator = torch.optim.Adam(generator.parameters(), betas=(0.0, 0.9), fused=True)

    def descend(optimizer: torch.optim.Optimizer, loss: Tensor, rate: float) -> None:
        optimizer.param_groups[0]["lr"] = rate
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

    for update in range(CRITIC_UPDATES):
        left, words = 1 - update / CRITIC_UPDATES, torch.randint(len(WORDS), (BATCH,))
        fake = generator(words)
        descend(
            of_critic, recipe.loss(recipe.critic, sizes.draw(words), fake.detach(), words), left * recipe.critic_rate
        )
        if (update + 1) % recipe.critic_steps == 0:
            descend(of_generator, -recipe.critic(fake, words).mean(), left * recipe.generator_rate)
    return generator


def trial(make_recipe: Callable[[], Recipe], seed: int) -> Result:
    torch.manual_seed(seed)
    sizes = Sizes(seed)
    generator = train(make_recipe(), sizes)
    words = torch.arange(len(WORDS)).repeat_interleave(2000)
    real, fake = (points.detach().view(len(WORDS), -1, 2) for points in (sizes.draw(words), generator(words)))
    return Result(sum(map(sliced_distance, real, fake)) / len(WORDS), real, fake)
