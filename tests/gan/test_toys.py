"""The toys, and the failures that the game shows on them."""

import pytest
import torch
from pytest import approx

from t2s_lab.errors import InputError
from t2s_lab.gan.distances import wasserstein_distance
from t2s_lab.gan.game import METHODS, Game
from t2s_lab.gan.toys import RING_MODES, modes_covered, ring, spiral

AFAR = (-4, 0)


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(0)


def with_trained_critic(method, steps=200, **options):
    game = Game(method, ring, start=AFAR, **options)
    for _ in range(steps):
        game.train_critic()
    return game


def test_modes_are_counted():
    assert modes_covered(ring(500)) == 8
    assert modes_covered(RING_MODES[:3].repeat(10, 1)) == 3
    assert modes_covered(torch.cat([RING_MODES, torch.zeros(500, 2)])) == 0


@pytest.mark.parametrize("method", METHODS)
def test_a_step_trains_both_networks_and_follows_the_seed(method):
    def samples(steps):
        torch.manual_seed(0)
        game = Game(method, spiral, critic_steps=2)
        for _ in range(steps):
            game.step()
        return game.generator(torch.eye(2)), game.critic(torch.eye(2))

    for before, after, again in zip(samples(0), samples(2), samples(2)):
        assert torch.equal(after, again) and not torch.equal(before, after)


def test_a_wasserstein_generator_is_pulled_up_the_critics_slope():
    game = Game("wgan-gp", ring)
    game.critic = lambda points: points @ torch.tensor([3.0, -1])
    assert game.descent(ring(4)).tolist() == [[3, -1]] * 4


@pytest.mark.parametrize(("options", "cause"), [({"method": "gan"}, "wgan-gp"), ({"critic_steps": 0}, "at least 1")])
def test_bad_settings_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        Game(**{"method": "minimax", "toy": ring} | options)


@pytest.mark.slow
@pytest.mark.parametrize(("radius", "shift", "known"), [(0, (1.2, 1.6), 2), (1, (0, 0), 1)], ids=["moved", "shrunk"])
def test_a_trained_critic_recovers_a_known_wasserstein_distance(radius, shift, known):
    """The ring moved by 2, or with its clusters 1 nearer to the middle, which no linear critic could tell."""

    def fake(count=128):
        points = ring(count)
        return points - radius * points / points.norm(dim=1, keepdim=True) + torch.tensor(shift)

    game = Game("wgan-gp", ring, critic_rate=2e-3)
    game.fake = fake
    for step in range(600):
        game.penalty = 0.1 if step < 50 else 10  # a stiff penalty from the start can trap a slope the wrong way round
        game.train_critic()
    estimate = (game.critic(ring(20_000)).mean() - game.critic(fake(20_000)).mean()).item()
    assert estimate == approx(known * (1 + known / (2 * 10)), rel=0.08)  # the best slope is 1 + W / 2λ, not quite 1


@pytest.mark.slow
def test_a_good_discriminator_starves_only_the_minimax_generator():
    games = {method: with_trained_critic(method) for method in ("minimax", "non-saturating", "wgan-gp")}
    norms = {method: game.descent(game.fake()).norm(dim=1).mean() for method, game in games.items()}
    assert norms["minimax"] < 0.01 and norms["non-saturating"] > 1 and norms["wgan-gp"] > 1


@pytest.mark.slow
def test_clipping_drives_the_weights_to_the_limits_and_the_penalty_does_not():
    clipped, penalized = (with_trained_critic(method).critic[2].weight.abs() for method in ("wgan-clip", "wgan-gp"))
    assert clipped.max() <= 0.1 and (clipped > 0.09).float().mean() > 0.4
    assert (penalized > 0.9 * penalized.max()).float().mean() < 0.1


@pytest.mark.slow
def test_from_afar_the_usual_gan_collapses_and_wgan_gp_does_not():
    usual, penalized = with_trained_critic("non-saturating"), with_trained_critic("wgan-gp")
    for _ in range(400):
        usual.step(), penalized.step()
    few, many = usual.fake(500).detach(), penalized.fake(500).detach()
    assert modes_covered(few) <= 4 < modes_covered(many)
    assert wasserstein_distance(many, ring(500)) < 0.9 < wasserstein_distance(few, ring(500))
