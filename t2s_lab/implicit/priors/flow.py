"""A flow-matching prior: noise is carried along a learned path until it is a latent that suits the caption.

Where IMLE has one pass to choose between three legs and four, a flow has many small steps, so far fewer of its
samples land in between. On the path xₜ = (1 − t)·noise + t·x₁, the network predicts the end x₁. The velocity
towards that prediction is (x̂₁ − xₜ) / (1 − t).
"""

from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.autoencoders.forms import FORMS
from t2s_lab.implicit.priors.base import Prior
from t2s_lab.implicit.priors.completion import MOST_TOKENS, Completion
from t2s_lab.layers.blocks import Residual, zero_linear
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures

Predictor = Callable[[Tensor, Tensor], Tensor]  # xₜ (batch, d) and t (batch, 1) to the end of the path (batch, d)
FREQUENCIES = 16
EARLY = 1.5  # times are raised to this power: it is near t = 0 that a shape takes its form
STOCHASTICITY = 0.7  # how much of the noise is drawn afresh at each step, which lets later steps correct earlier ones
SHAPE_BLUR = 0.4  # or the colour flow would know each training shape, and its colours, by heart
ATTRIBUTE_GAIN, SHAPE_GAIN = 5.0, 0.3  # only about 5 attributes are set, against a hundred latent numbers
SATURATION = 2.5  # the eye notices a tint in grey far sooner than a change of brightness, so the loss should too
GUIDED_UNTIL = 0.7  # the last steps only tidy the latent, and guidance there would push it off the data


def flow_loss(predict: Predictor, target: Tensor, noise: Tensor, time: Tensor, floor: float = 0.25) -> Tensor:
    """The squared error of the velocity.

    Args:
        target, noise: (batch, d).
        time: (batch, 1) from 0 to 1.
        floor: the least that 1 − t counts as. The lower it is, the more the last small corrections matter.
    """
    error = predict(torch.lerp(noise, target, time), time) - target
    return (error / (1 - time).clamp(min=floor)).square().mean()


class Flow(nn.Module):
    def __init__(self, latent_dim: int, condition_dim: int, width: int, layers: int) -> None:
        super().__init__()
        self.embed_condition = nn.Sequential(nn.Linear(condition_dim, width), Residual(width))
        self.embed_state = nn.Linear(latent_dim + FREQUENCIES, width)
        self.blocks = nn.Sequential(*(Residual(width, gated=True) for _ in range(layers)), nn.LayerNorm(width))
        self.output = zero_linear(width, latent_dim)

    def conditioned_on(self, condition: Tensor) -> Predictor:
        """The network for these conditions (batch, condition_dim). A condition of zeros stands for none."""
        context = self.embed_condition(condition)
        frequencies = torch.pi / 2 * torch.arange(1, FREQUENCIES + 1, device=condition.device)

        def predict(state: Tensor, time: Tensor) -> Tensor:
            return self.output(
                self.blocks(context + self.embed_state(torch.cat([state, (time * frequencies).cos()], -1)))
            )

        return predict

    def sample(
        self,
        condition: Tensor,
        baseline: Tensor | None,
        noise: Tensor,
        guidance: float,
        stochasticity: float = STOCHASTICITY,
    ) -> Tensor:
        """Follow the flow, with one step for each row of `noise` (steps, batch, d).

        With guidance over 1, each prediction is pushed further from the one under the `baseline` condition,
        which is classifier-free guidance.
        More `stochasticity` gives tidier latents in fewer steps, but favours what is common.
        """
        plain, state = self.conditioned_on(condition), noise[0]
        both = None if baseline is None else self.conditioned_on(torch.cat([baseline, condition]))
        times = (torch.linspace(0, 1, len(noise) + 1) ** EARLY).tolist()
        for (now, then), fresh in zip(pairwise(times), noise.roll(-1, 0)):
            time = torch.full_like(state[:, :1], now)
            if both and now < GUIDED_UNTIL:
                unguided, end = both(torch.cat([state, state]), torch.cat([time, time])).chunk(2)
                end = torch.lerp(unguided, end, guidance)
            else:
                end = plain(state, time)
            end = end.to(state)  # from mixed precision
            start = (state - now * end) / (1 - now)  # the noise that this prediction implies
            state = torch.lerp((1 - stochasticity**2) ** 0.5 * start + stochasticity * fresh, end, then)
        return state


class LatentFlow(Prior):
    """A flow for the shape vector, and then one for the colour vector of that shape.

    In a single flow the shape takes all the effort. A condition is a latent, followed by marks for attributes.
    """

    def __init__(self, config: ModelConfig, attributes: int, width: int, layers: int, latent_gain: float) -> None:
        super().__init__(config)
        self.has_palette = FORMS[config.form].has_palette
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

    def losses(
        self,
        condition: Tensor,
        target: Latent,
        color_only: bool = False,
        for_shape: Tensor | None = None,
        blur: float = SHAPE_BLUR,
    ) -> dict[str, Tensor]:
        """`for_shape` is the shape flow's condition, if it has one of its own."""
        for_shape = self.gains * (condition if for_shape is None else for_shape)
        condition, shape, color = self.gains * condition, target.shape, target.color
        color, seen = self.saturate(color, SATURATION), SHAPE_GAIN * (shape + blur * torch.randn_like(shape))
        shape_time, color_time = torch.rand(2, len(target), 1, device=shape.device)
        color_predictor = self.color.conditioned_on(torch.cat([seen, condition], -1))
        losses = {}
        if not color_only:
            shape_predictor = self.shape.conditioned_on(for_shape)
            losses["shape"] = flow_loss(shape_predictor, shape, torch.randn_like(shape), shape_time**EARLY, 0.4)
        return losses | {"color": flow_loss(color_predictor, color, torch.randn_like(color), color_time)}

    def solve(
        self,
        condition: Tensor,
        noise: Tensor,
        guidance: float,
        color_guidance: float,
        stochasticity: float = STOCHASTICITY,
        for_shape: Tensor | None = None,
    ) -> Latent:
        """Latents from noise (steps, batch, d). Colours take half the steps."""
        start = Latent.from_vector(noise, self.config.shape_dim)
        for_shape = self.gains * (condition if for_shape is None else for_shape)
        condition, blank = self.gains * condition, torch.zeros_like(condition)
        shape = self.shape.sample(for_shape, None if guidance == 1 else blank, start.shape, guidance, stochasticity)
        condition, blank = (torch.cat([SHAPE_GAIN * shape, each], -1) for each in (condition, blank))
        color = self.color.sample(
            condition, None if color_guidance == 1 else blank, start.color[::2], color_guidance, stochasticity
        )
        return Latent(shape, self.saturate(color, 1 / SATURATION))


class FlowPrior(LatentFlow):
    """Its condition is f̄ and the stated attributes. Where there are any, f̄ adds little to them and is scaled down.

    With attribute completion, the shape flow is told all of the shape's attributes, and not just the stated ones.
    """

    def __init__(self, config: ModelConfig) -> None:
        latent_gain = 0.3 if config.attributes else 1.0
        super().__init__(config, len(config.attributes), config.flow_width, config.flow_layers, latent_gain)
        self.completion = Completion(config) if config.completion_width and config.attributes else None
        self.choices = MOST_TOKENS if self.completion else 0  # random numbers that the completion takes
        self.noise_dim = self.choices + config.flow_steps * config.latent_dim

    def complete(self, condition: Tensor, noise: Tensor) -> Tensor:
        """The shape flow's condition, from noise (batch, choices)."""
        if self.completion is None:
            return condition
        return self.completion.completed(condition, self.completion.sample(self.gains * condition, noise))

    def sample(self, text: TextFeatures, noise: Tensor) -> Latent:
        config, condition = self.config, text.condition().expand(len(noise), -1)
        for_shape = self.complete(condition, noise[:, : self.choices])
        by_step = noise[:, self.choices :].unflatten(1, (config.flow_steps, -1)).transpose(0, 1)  # (steps, count, d)
        return self.solve(condition, by_step, config.guidance, config.color_guidance, config.stochasticity, for_shape)
