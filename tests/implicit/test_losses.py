import math

import pytest
import torch

from t2s_lab.implicit.losses import (
    attention_loss,
    color_loss,
    flatness_loss,
    margin_loss,
    occupancy_loss,
    regression_loss,
    ripple_loss,
    thin_part_loss,
)
from t2s_lab.implicit.manipulation import mix, two_way_cyclic_loss
from t2s_lab.layers.latent import Latent


def test_losses_match_their_formulas():
    zeros, ones = torch.zeros(1, 4), torch.ones(1, 4)
    assert occupancy_loss(zeros, ones) == 0.25
    assert occupancy_loss(zeros, ones, "cross-entropy").item() == pytest.approx(math.log(2))
    assert color_loss(torch.zeros(1, 4, 3), torch.ones(1, 4, 3)) == 3
    assert regression_loss(Latent(zeros, zeros), Latent(2 * ones, 2 * ones)) == 4
    assert color_loss(torch.zeros(1, 4, 3), torch.full((1, 4, 3), 0.5), "l1") == 0.5


def test_only_cross_entropy_corrects_a_confident_mistake():
    logit = torch.tensor([[-12.0]], requires_grad=True)
    l2, entropy = (
        torch.autograd.grad(occupancy_loss(logit, torch.ones(1, 1), kind), logit)[0] for kind in ("l2", "cross-entropy")
    )
    assert abs(l2) < 1e-4 and abs(entropy) > 0.99


def test_attention_is_right_when_spread_over_a_parts_own_words():
    token_parts, parts = torch.tensor([[0, 0b01, 0b01]]), torch.tensor([[0, 1]])  # no word speaks of part 1
    right = torch.tensor([[[0, 0.5, 0.5], [1, 0, 0]]])
    assert attention_loss(right, parts, token_parts).item() == pytest.approx(0, abs=1e-5)
    assert attention_loss(right.flip(1), parts, token_parts) > 5


def test_the_two_way_cyclic_loss_takes_shape_and_colour_from_different_captions():
    first, second = (Latent.from_vector(torch.full((1, 4), value), 3) for value in (0.0, 1.0))
    assert mix(first, second).vector().tolist() == [[0, 0, 0, 1]]
    assert two_way_cyclic_loss(mix(first, second), first, second) == 0
    assert two_way_cyclic_loss(first, first, second, torch.tensor([True])) == 0.25
    assert two_way_cyclic_loss(first, first, second, torch.tensor([False])) == 0  # the IoU gate


def test_only_a_missed_thin_part_is_penalised():
    truth = torch.ones(1, 1)
    assert thin_part_loss(-truth, truth, surroundings=0.1 * truth) > 1
    assert thin_part_loss(-truth, truth, surroundings=0.5 * truth) == 0  # the side of something bulky
    assert thin_part_loss(truth, truth, surroundings=0.1 * truth) == 0


def test_a_surface_that_is_evenly_wrong_has_no_ripple():
    truth = torch.tensor([[[0.3]], [[0.6]]])
    assert ripple_loss(truth.logit() + 1, truth).item() == pytest.approx(0, abs=1e-6)
    assert ripple_loss(truth.logit() + torch.tensor([[[0.5]], [[-0.5]]]), truth) > 0.9


def test_flatness_counts_only_where_the_true_surface_is_level():
    wavy, level = torch.tensor([[[0.3]], [[-0.3]]]), torch.full((2, 1, 1), 0.5)
    assert flatness_loss(wavy, level) > 0.5
    assert flatness_loss(torch.ones(2, 1, 1), level) == 0  # too high, but flat
    assert flatness_loss(wavy, torch.tensor([[[0.3]], [[0.6]]])) == 0  # a slope
    assert flatness_loss(wavy, torch.zeros(2, 1, 1)) == 0  # empty space


def test_a_margin_is_asked_for_on_the_side_that_the_sign_gives():
    signs = torch.tensor([1.0, -1.0])
    assert margin_loss(2 * signs, signs, margin=1) == 0
    assert margin_loss(0.25 * signs, signs, margin=1) == 0.75
    assert margin_loss(-signs, signs, margin=1) == 2
