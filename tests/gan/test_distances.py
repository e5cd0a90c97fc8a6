import math
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.spatial.distance import jensenshannon
from scipy.stats import norm

from t2s_lab.errors import InputError
from t2s_lab.gan.distances import (
    cheapest_pairing,
    js_divergence,
    kl_divergence,
    wasserstein_distance,
    wasserstein_on_line,
)

generators = st.integers(0, 9999).map(np.random.default_rng)
quickly = settings(derandomize=True, deadline=None, max_examples=20)


def test_two_normal_distributions_give_the_closed_forms():
    places = np.linspace(-20, 20, 4001)
    p, q = norm.pdf(places), norm.pdf(places, 1, 2)
    assert kl_divergence(p, q) == approx(math.log(2) + (1 + 1) / (2 * 4) - 0.5)
    assert kl_divergence(q, p) == approx(-math.log(2) + (4 + 1) / 2 - 0.5)
    assert wasserstein_on_line(p, norm.pdf(places, 3), places) == approx(3)
    assert wasserstein_on_line(p, norm.pdf(places, 0, 2), places) == approx(math.sqrt(2 / math.pi), rel=1e-4)


@pytest.mark.parametrize("gap", [1, 2, 7])
def test_without_overlap_only_wasserstein_tells_near_from_far(gap):
    p, q = np.eye(8)[[0, gap]]
    assert kl_divergence(p, q) == math.inf
    assert js_divergence(p, q) == approx(math.log(2))
    assert wasserstein_on_line(p, q, np.arange(8)) == approx(gap)


@quickly
@given(generators)
def test_jsd_is_symmetric_bounded_and_blind_to_the_weights_scale(rng):
    p, q = rng.random((2, 6)) * (rng.random((2, 6)) > 0.3) + np.eye(2, 6)
    assert js_divergence(p, q) == approx(js_divergence(7 * q, p)) == approx(jensenshannon(p, q) ** 2)
    assert 0 < js_divergence(p, q) <= math.log(2) + 1e-12
    assert js_divergence(p, p) == approx(0) == kl_divergence(p, p)


@quickly
@given(generators)
def test_no_pairing_is_cheaper(rng):
    x, y = rng.normal(size=(2, 5, 2))
    costs = {order: np.linalg.norm(x - y[list(order)], axis=1).mean() for order in permutations(range(5))}
    assert wasserstein_distance(x, y) == approx(min(costs.values())) == costs[tuple(cheapest_pairing(x, y))]


@quickly
@given(generators)
def test_a_shifted_cloud_is_as_far_as_the_shift_and_clouds_on_a_line_agree_with_histograms(rng):
    x, shift = rng.normal(size=(30, 3)), rng.normal(size=3)
    assert wasserstein_distance(x, rng.permutation(x + shift)) == approx(np.linalg.norm(shift))
    histograms = np.eye(2).repeat(30, axis=1)
    assert wasserstein_distance(x[:, :1], x[:, 1:2]) == approx(wasserstein_on_line(*histograms, x[:, :2].T.ravel()))


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (kl_divergence, ([1, 2], [1, 2, 3]), "same length"),
        (js_divergence, ([1, -1], [1, 2]), "not negative"),
        (js_divergence, ([0, 0], [1, 2]), "not all zero"),
        (kl_divergence, ([1, 1], [1, math.nan]), "finite"),
        (wasserstein_on_line, ([1, 1], [1, 2], [0]), "each of the 2 bins"),
        (wasserstein_distance, (np.ones((2, 2)), np.ones((3, 2))), "same shape"),
        (wasserstein_distance, (np.ones((0, 2)), np.ones((0, 2))), "some points"),
        (wasserstein_distance, ([[0.0]], [[math.inf]]), "not finite"),
    ],
)
def test_bad_input_is_named(function, arguments, cause):
    with pytest.raises(InputError, match=cause):
        function(*arguments)
