"""A flow-matching prior: noise is carried along a learned path until it is a latent that suits the caption.

Where IMLE has one pass to choose between three legs and four, a flow has many small steps, so far fewer of its
samples land in between. On the path xₜ = (1 − t)·noise + t·x, the network guesses the end x. The velocity towards
that guess is (guess − xₜ) / (1 − t).
"""

from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn

from t2s_lab.layers import Residual, silent_linear

Guess = Callable[[Tensor, Tensor], Tensor]  # xₜ (batch, d) and t (batch, 1) to the end of the path (batch, d)
FREQUENCIES = 16
GUIDED_UNTIL = 0.7  # the last steps only tidy the latent, and guidance there would push it off the data


def flow_loss(guess: Guess, target: Tensor, noise: Tensor, time: Tensor) -> Tensor:
    """The squared error of the velocity, whose divisor is kept from reaching zero.

    Args:
        target, noise: (batch, d).
        time: (batch, 1) from 0 to 1.
    """
    error = guess(torch.lerp(noise, target, time), time) - target
    return (error / (1 - time).clamp(min=0.25)).square().mean()


class Flow(nn.Module):
    def __init__(self, latent_dim: int, condition_dim: int, width: int, layers: int) -> None:
        super().__init__()
        self.embed_condition = nn.Sequential(nn.Linear(condition_dim, width), Residual(width))
        self.embed_state = nn.Linear(latent_dim + FREQUENCIES, width)
        self.blocks = nn.Sequential(*(Residual(width, gated=True) for _ in range(layers)), nn.LayerNorm(width))
        self.output = silent_linear(width, latent_dim)

    def given(self, condition: Tensor) -> Guess:
        """The network for these conditions (batch, condition_dim). A condition of zeros stands for none."""
        context = self.embed_condition(condition)
        frequencies = torch.pi / 2 * torch.arange(1, FREQUENCIES + 1, device=condition.device)

        def guess(state: Tensor, time: Tensor) -> Tensor:
            return self.output(
                self.blocks(context + self.embed_state(torch.cat([state, (time * frequencies).cos()], -1)))
            )

        return guess

    def sample(self, condition: Tensor, baseline: Tensor, noise: Tensor, steps: int, guidance: float) -> Tensor:
        """Follow the flow from noise (batch, d) by Euler steps.

        With guidance over 1, each guess is pushed further from the guess under the `baseline` condition.
        """
        guess, state = self.given(torch.cat([condition, baseline])), noise
        for now, then in pairwise(torch.linspace(0, 1, steps + 1).tolist()):
            both = state.repeat(2, 1)
            wanted, plain = guess(both, torch.full_like(both[:, :1], now)).chunk(2)
            end = torch.lerp(plain, wanted, guidance if now < GUIDED_UNTIL else 1)
            state = torch.lerp(state, end, (then - now) / (1 - now))
        return state
