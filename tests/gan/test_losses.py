import math

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from torch import nn

from t2s_lab.gan import losses
from t2s_lab.gan.distances import js_divergence

quickly = settings(derandomize=True, deadline=None, max_examples=20)


def logits(*probabilities):
    return torch.tensor(probabilities).logit()


def test_the_discriminators_losses_are_their_logarithms():
    real, wrong, fake = logits(0.9, 0.5), logits(0.3), logits(0.2, 0.6)
    plain = -math.log(0.9 * 0.5) / 2 - math.log(0.8 * 0.4) / 2
    assert losses.discriminator_loss(real, fake).item() == approx(plain)
    assert losses.conditional_discriminator_loss(real, wrong, fake).item() == approx(plain - math.log(0.7))
    assert losses.minimax_generator_loss(fake).item() == approx(math.log(0.8 * 0.4) / 2)
    assert losses.non_saturating_generator_loss(fake).item() == approx(-math.log(0.2 * 0.6) / 2)


def test_a_discriminator_that_is_sure_and_wrong_gives_a_finite_loss():
    assert losses.discriminator_loss(torch.tensor([-1e4]), torch.tensor([1e4])) == 2e4


@quickly
@given(st.integers(0, 9999))
def test_the_best_discriminators_loss_is_two_log_two_minus_twice_the_jsd(seed):
    rng = np.random.default_rng(seed)
    p, q = rng.multinomial(40, rng.dirichlet(np.ones(5)), 1)[0] + 1, rng.multinomial(40, np.ones(5) / 5) + 1
    real, fake = np.arange(5).repeat(p), np.arange(5).repeat(q)
    best = torch.tensor(np.log(p / q))  # the logit of p / (p + q)
    other = best + torch.tensor(rng.normal(0, 0.1, 5))
    least = losses.discriminator_loss(best[real], best[fake]).item()
    assert least == approx(2 * math.log(2) - 2 * js_divergence(p, q))
    assert least < losses.discriminator_loss(other[real], other[fake])


@pytest.mark.parametrize("belief", [1e-6, 0.3, 0.9])
def test_the_minimax_gradient_is_d_and_the_non_saturating_one_is_one_minus_d(belief):
    fake = logits(belief).requires_grad_()
    for loss, size in (losses.minimax_generator_loss, belief), (losses.non_saturating_generator_loss, 1 - belief):
        assert torch.autograd.grad(loss(fake), fake)[0].item() == approx(-size, rel=1e-4)


@pytest.mark.parametrize("offset", [0, 50])
def test_the_critics_losses_are_differences_of_means(offset):
    matched, mismatched, fake = torch.tensor([[4.0, 6], [1, 3], [-2, 0]]) + offset
    assert losses.critic_loss(matched, fake) == -6
    assert losses.text2shape_critic_loss(matched, mismatched, fake) == -1 + 2 - 2 * 5
    assert losses.wasserstein_generator_loss(fake) == 1 - offset


def test_clipping_moves_only_what_is_beyond_the_limit():
    critic = nn.Linear(3, 1)
    critic.load_state_dict({"weight": torch.tensor([[-2, 0.25, 3]]), "bias": torch.tensor([9.0])})
    losses.clip_weights(critic, 0.5)
    assert critic.weight.tolist() == [[-0.5, 0.25, 0.5]] and critic.bias == 0.5


def test_each_point_between_lies_on_its_own_line_at_a_uniform_share():
    torch.manual_seed(0)
    real, fake = torch.randn(2000, 2, 3), torch.randn(2000, 2, 3) + 10
    shares = ((losses.between(real, fake) - real) / (fake - real)).flatten(1)
    assert shares.std(1).max() < 1e-5
    assert shares[:, 0].sort().values.numpy() == approx(np.linspace(0, 1, 2000), abs=0.04)


@pytest.mark.parametrize("slope", [0, 0.5, 1, 3])
def test_a_linear_critics_penalty_is_its_slope_less_one_squared_and_trains_its_weights(slope):
    direction = torch.tensor([[0.6, 0], [0, 0.8]])
    weights, points = (slope * direction).requires_grad_(), torch.randn(5, 2, 2, requires_grad=True)
    penalty = losses.gradient_penalty(lambda x: (x * weights).sum((1, 2)), points)
    penalty.backward()
    assert penalty.item() == approx((slope - 1) ** 2, abs=1e-6)
    assert weights.grad.numpy() == approx((2 * (slope - 1) * direction * (slope > 0)).numpy(), abs=1e-5)
    assert points.grad is None


def test_the_penalty_is_taken_sample_by_sample_and_summed_over_inputs():
    shapes, texts = torch.tensor([[3.0, 4], [0, 2]]), torch.zeros(2, 1)
    penalty = losses.gradient_penalty(lambda shape, text: shape.square().sum(1) / 2 + 3 * text[:, 0], shapes, texts)
    assert penalty.item() == approx(((5 - 1) ** 2 + (2 - 1) ** 2) / 2 + (3 - 1) ** 2)


def two_reds(one, other, resolution=2):
    """A grid whose lower half is filled, with two shades of red in equal parts, under air that is white."""
    grid = torch.ones(1, 4, 2, 2, 2)
    grid[0, :, :, 0] = torch.tensor([[one, other], [0, 0], [0, 0], [1, 1]])[..., None]
    grid[0, 3, :, 1] = 0
    return nn.functional.interpolate(grid, resolution)


def test_color_moments_ignore_the_air():
    mean, variance = losses.color_moments(torch.cat([two_reds(0.2, 0.8), torch.zeros(1, 4, 2, 2, 2)]))
    assert mean.numpy() == approx(np.array([[0.5, 0, 0], [0, 0, 0]]), abs=1e-6)
    assert variance.numpy() == approx(np.array([[0.09, 0, 0], [0, 0, 0]]), abs=1e-6)


def test_color_consistency_compares_moments_and_moves_only_the_fine_grids_colors():
    low, high = two_reds(0.2, 0.8).requires_grad_(), two_reds(0.6, 0.8, resolution=4).requires_grad_()
    assert losses.color_consistency_loss(two_reds(0.8, 0.2, resolution=4), low).item() == approx(0, abs=1e-9)
    loss = losses.color_consistency_loss(high, low)
    loss.backward()
    assert loss.item() == approx(0.2**2 + 5 * (0.09 - 0.01) ** 2, rel=1e-4)
    assert low.grad is None and high.grad[:, 0].any() and not high.grad[:, 3].any()
