"""A flow-matching prior: noise is carried along a learned path until it is a latent that suits the caption.

Where IMLE has one pass to choose between three legs and four, a flow has many small steps, so far fewer of its
samples land in between. On the path xₜ = (1 − t)·noise + t·x, the network guesses the end x. The velocity towards
that guess is (guess − xₜ) / (1 − t).
"""

from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.layers.blocks import Residual, zero_linear

Guess = Callable[[Tensor, Tensor], Tensor]  # xₜ (batch, d) and t (batch, 1) to the end of the path (batch, d)
FREQUENCIES = 16
EARLY = 1.5  # times are raised to this power: it is near t = 0 that a shape takes its form
STOCHASTICITY = 0.7  # how much of the noise is drawn afresh at each step, which lets later steps mend earlier ones
SHAPE_BLUR = 0.4  # or the colour flow would know each training shape, and its colours, by heart
ATTRIBUTE_GAIN, SHAPE_GAIN = 5.0, 0.3  # a caption's few attributes would be drowned by a hundred latent numbers
SATURATION = 2.5  # the eye notices a tint in grey far sooner than a change of brightness, so the loss should too
GUIDED_UNTIL = 0.7  # the last steps only tidy the latent, and guidance there would push it off the data


def flow_loss(guess: Guess, target: Tensor, noise: Tensor, time: Tensor, floor: float = 0.25) -> Tensor:
    """The squared error of the velocity.

    Args:
        target, noise: (batch, d).
        time: (batch, 1) from 0 to 1.
        floor: the least that 1 − t counts as. The lower it is, the more the last small corrections matter.
    """
    error = guess(torch.lerp(noise, target, time), time) - target
    return (error / (1 - time).clamp(min=floor)).square().mean()


class Flow(nn.Module):
    def __init__(self, latent_dim: int, condition_dim: int, width: int, layers: int) -> None:
        super().__init__()
        self.embed_condition = nn.Sequential(nn.Linear(condition_dim, width), Residual(width))
        self.embed_state = nn.Linear(latent_dim + FREQUENCIES, width)
        self.blocks = nn.Sequential(*(Residual(width, gated=True) for _ in range(layers)), nn.LayerNorm(width))
        self.output = zero_linear(width, latent_dim)

    def given(self, condition: Tensor) -> Guess:
        """The network for these conditions (batch, condition_dim). A condition of zeros stands for none."""
        context = self.embed_condition(condition)
        frequencies = torch.pi / 2 * torch.arange(1, FREQUENCIES + 1, device=condition.device)

        def guess(state: Tensor, time: Tensor) -> Tensor:
            return self.output(
                self.blocks(context + self.embed_state(torch.cat([state, (time * frequencies).cos()], -1)))
            )

        return guess

    def sample(
        self,
        condition: Tensor,
        baseline: Tensor | None,
        noise: Tensor,
        guidance: float,
        stochasticity: float = STOCHASTICITY,
    ) -> Tensor:
        """Follow the flow, with one step for each row of `noise` (steps, batch, d).

        With guidance over 1, each guess is pushed further from the guess under the `baseline` condition.
        More `stochasticity` gives tidier latents in fewer steps, but favours what is common.
        """
        plain, state = self.given(condition), noise[0]
        both = None if baseline is None else self.given(torch.cat([baseline, condition]))
        times = (torch.linspace(0, 1, len(noise) + 1) ** EARLY).tolist()
        for (now, then), fresh in zip(pairwise(times), noise.roll(-1, 0)):
            time = torch.full_like(state[:, :1], now)
            if both and now < GUIDED_UNTIL:
                unguided, end = both(torch.cat([state, state]), torch.cat([time, time])).chunk(2)
                end = torch.lerp(unguided, end, guidance)
            else:
                end = plain(state, time)
            end = end.to(state)  # from mixed precision
            start = (state - now * end) / (1 - now)  # the noise that this guess implies
            state = torch.lerp((1 - stochasticity**2) ** 0.5 * start + stochasticity * fresh, end, then)
        return state


class LatentFlow(nn.Module):
    """A flow for the shape vector, and then one for the colour vector of that shape.

    In a single flow the shape takes all the effort. A condition is a latent, followed by marks for attributes.
    """

    def __init__(self, config: ModelConfig, attributes: int, width: int, layers: int, latent_gain: float) -> None:
        super().__init__()
        self.sizes, self.has_palette = [config.shape_dim, config.color_dim], config.form == "palette"
        self.gains: Tensor
        self.register_buffer("gains", torch.tensor([latent_gain] * config.latent_dim + [ATTRIBUTE_GAIN] * attributes))
        self.shape = Flow(config.shape_dim, len(self.gains), width, layers)
        self.color = Flow(config.color_dim, config.shape_dim + len(self.gains), width * 3 // 5, max(1, layers - 1))

    def saturate(self, color: Tensor, factor: float) -> Tensor:
        """Move each colour of a palette away from its grey, or back."""
        if not self.has_palette:
            return color
        slots = color.unflatten(-1, (-1, 3))
        return (factor * slots + (1 - factor) * slots.mean(-1, keepdim=True)).flatten(1)

    def losses(self, condition: Tensor, target: Tensor, color_only: bool = False) -> dict[str, Tensor]:
        condition, (shape, color) = self.gains * condition, target.split(self.sizes, -1)
        color, seen = self.saturate(color, SATURATION), SHAPE_GAIN * (shape + SHAPE_BLUR * torch.randn_like(shape))
        shape_time, color_time = torch.rand(2, len(target), 1, device=target.device)
        color_guess = self.color.given(torch.cat([seen, condition], -1))
        losses = {}
        if not color_only:
            shape_guess = self.shape.given(condition)
            losses["shape"] = flow_loss(shape_guess, shape, torch.randn_like(shape), shape_time**EARLY, 0.4)
        return losses | {"color": flow_loss(color_guess, color, torch.randn_like(color), color_time)}

    def sample(
        self,
        condition: Tensor,
        noise: Tensor,
        guidance: float,
        color_guidance: float,
        stochasticity: float = STOCHASTICITY,
    ) -> Tensor:
        """Latents (batch, d) from noise (steps, batch, d). Colours take half the steps."""
        shape_noise, color_noise = noise.split(self.sizes, -1)
        condition, blank = self.gains * condition, torch.zeros_like(condition)
        shape = self.shape.sample(condition, None if guidance == 1 else blank, shape_noise, guidance, stochasticity)
        condition, blank = (torch.cat([SHAPE_GAIN * shape, given], -1) for given in (condition, blank))
        color = self.color.sample(
            condition, None if color_guidance == 1 else blank, color_noise[::2], color_guidance, stochasticity
        )
        return torch.cat([shape, self.saturate(color, 1 / SATURATION)], -1)


class FlowPrior(LatentFlow):
    """Its condition is the text heads' reading. Where that has attributes, f̄ adds little to them and is turned down."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(
            config, len(config.attributes), config.flow_width, config.flow_layers, 0.3 if config.attributes else 1.0
        )
