"""Adversarial losses (Fukamizu et al., §2 and §3.3), as plain functions. Each is minimised by the network it names.

A discriminator gives logits, so D(x) = sigmoid(logit). A critic gives scores of any size. Both are (batch,).
"""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.func import functional_call


def discriminator_loss(real: Tensor, fake: Tensor) -> Tensor:
    """−V(D, G) = −E[log D(x)] − E[log(1 − D(G(z)))]. At its least it is 2·log 2 − 2·JSD."""
    return F.softplus(-real).mean() + F.softplus(fake).mean()


def minimax_generator_loss(fake: Tensor) -> Tensor:
    """E[log(1 − D(G(z)))], whose gradient vanishes where the discriminator is sure of a fake."""
    return -F.softplus(fake).mean()


def non_saturating_generator_loss(fake: Tensor) -> Tensor:
    """−E[log D(G(z))], whose gradient is largest there."""
    return F.softplus(-fake).mean()


def conditional_discriminator_loss(matched: Tensor, mismatched: Tensor, fake: Tensor) -> Tensor:
    """A real sample with another's label counts as a fake too, so D(x, l) has to read the label (§2.2)."""
    return discriminator_loss(matched, fake) + F.softplus(mismatched).mean()


def critic_loss(real: Tensor, fake: Tensor) -> Tensor:
    """E[D(G(z))] − E[D(x)]. At its least over 1-Lipschitz critics, it is minus the Wasserstein distance."""
    return fake.mean() - real.mean()


def wasserstein_generator_loss(fake: Tensor) -> Tensor:
    return -fake.mean()


def text2shape_critic_loss(matched: Tensor, mismatched: Tensor, fake: Tensor) -> Tensor:
    """Fake + mismatched − 2·matched (§2.4): two Wasserstein estimates that share their real side."""
    return critic_loss(matched, fake) + critic_loss(matched, mismatched)


@torch.no_grad()
def clip_weights(critic: nn.Module, limit: float = 0.01) -> None:
    """WGAN's way to bound the critic's slope. Call it after each of the critic's steps."""
    for weight in critic.parameters():
        weight.clamp_(-limit, limit)


def frozen_scores(critic: nn.Module, *inputs: Tensor) -> Tensor:
    """The critic's scores for a generator to learn from: their gradient reaches the inputs, and not the critic."""
    return functional_call(critic, {name: weight.detach() for name, weight in critic.named_parameters()}, inputs)


def between(real: Tensor, fake: Tensor) -> Tensor:
    """A random point on the line from each real sample (batch, ...) to its fake."""
    share = torch.rand(len(real), *[1] * (real.ndim - 1), device=real.device)
    return torch.lerp(real, fake.to(real), share)


def gradient_penalty(critic: Callable[..., Tensor], *inputs: Tensor) -> Tensor:
    """E[(‖∇ₓD‖ − 1)²], summed over the critic's inputs x, each (batch, ...).

    WGAN-GP is `gradient_penalty(critic, between(real, fake))`. With a text as well, it is text2shape's L_GP.
    """
    points = [x.detach().requires_grad_() for x in inputs]
    gradients = torch.autograd.grad(critic(*points).sum(), points, create_graph=True)
    return torch.stack([(gradient.flatten(1).norm(dim=1) - 1).square().mean() for gradient in gradients]).sum()


def color_moments(grids: Tensor) -> tuple[Tensor, Tensor]:
    """The mean and the variance (batch, 3) of the colours of RGBA grids (batch, 4, R, R, R), weighted by alpha."""
    colors, alpha = grids[:, :3].flatten(2), grids[:, 3:].flatten(2).detach()
    weights = alpha / (alpha.sum(-1, keepdim=True) + 1e-6)
    mean = (weights * colors).sum(-1)
    return mean, (weights * (colors - mean[..., None]).square()).sum(-1)


def color_consistency_loss(high: Tensor, low: Tensor) -> Tensor:
    """‖μ₂ − μ₁‖² + 5·‖σ₂² − σ₁²‖², which §4.3 suggests against colour drift. The 5 is StackGAN++'s."""
    (mean, variance), (low_mean, low_variance) = color_moments(high), color_moments(low.detach())
    return ((mean - low_mean).square() + 5 * (variance - low_variance).square()).sum(-1).mean()
