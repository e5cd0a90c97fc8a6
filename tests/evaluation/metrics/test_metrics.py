import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import sqrtm

from t2s_lab.attributes import parse_attributes
from t2s_lab.evaluation.metrics.attributes import attribute_verdicts, pooled_scores
from t2s_lab.evaluation.metrics.colors import color_emd, palette
from t2s_lab.evaluation.metrics.distributions import Gaussian, accuracy, frechet_distance, inception_score
from t2s_lab.evaluation.metrics.retrieval import embedding_mse, manipulation_r_precisions, r_precision

BLACK, WHITE, RED, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)
seeded = settings(max_examples=15, derandomize=True, deadline=None)
rngs = st.integers(0, 2**32).map(np.random.default_rng)


def paint(*colors):
    return palette(np.array(colors, np.uint8).reshape(-1, 3))


def test_emd_is_the_share_of_paint_moved_times_how_far():
    assert color_emd(paint(BLACK), paint(WHITE)) == pytest.approx(1)
    assert color_emd(paint(BLACK), paint(BLACK, BLACK, BLACK, WHITE)) == pytest.approx(0.25)
    assert color_emd(paint(RED), paint(BLUE)) == pytest.approx((2 / 3) ** 0.5)
    assert color_emd(paint(RED, BLUE), paint(BLUE, RED)) == pytest.approx(0)
    assert color_emd(paint(), paint(RED)) == 1


def test_emd_does_not_jump_at_a_bins_edge():
    for grey in 10, 63:
        assert color_emd(paint([grey] * 3), paint([grey + 1] * 3)) == pytest.approx(1 / 255)


@seeded
@given(rngs)
def test_emd_is_a_distance(rng):
    a, b, c = (palette(rng.integers(256, size=(5, 3), dtype=np.uint8)) for _ in range(3))
    assert color_emd(a, a) == pytest.approx(0, abs=1e-9)
    assert color_emd(a, b) == pytest.approx(color_emd(b, a))
    assert color_emd(a, c) <= color_emd(a, b) + color_emd(b, c) + 1e-9


def test_inception_score_counts_the_classes_that_are_clearly_made():
    assert inception_score(np.eye(5)) == pytest.approx(5)
    assert inception_score(np.eye(5)[[0, 0, 3, 3]]) == pytest.approx(2)
    assert inception_score(np.eye(5)[[2, 2]]) == pytest.approx(1)
    assert inception_score(np.full((4, 5), 0.2)) == pytest.approx(1)
    assert inception_score(np.array([[0.9, 0.1], [0.1, 0.9]])) == pytest.approx(2 * 0.9**0.9 * 0.1**0.1)


def test_accuracy():
    assert accuracy(np.array([[0.9, 0.1], [0.6, 0.4], [0.2, 0.8], [0.3, 0.7]]), np.array([0, 1, 1, 1])) == 0.75


def test_frechet_distance_between_upright_gaussians():
    a, b = Gaussian(np.zeros(2), np.diag([1.0, 4])), Gaussian(np.array([3.0, 4]), np.diag([9.0, 4]))
    assert frechet_distance(a, b) == pytest.approx(5**2 + (3 - 1) ** 2)


@seeded
@given(rngs)
def test_frechet_distance_agrees_with_the_usual_formula(rng):
    x, y = (rng.normal(size=(30, 4)) @ rng.normal(size=(4, 4)) for _ in range(2))
    p, q = np.cov(x.T), np.cov(y.T)
    usual = np.square(x.mean(0) - y.mean(0)).sum() + np.trace(p + q - 2 * sqrtm(p @ q).real)
    assert frechet_distance(Gaussian.fit(x), Gaussian.fit(y)) == pytest.approx(usual, rel=1e-5)


def test_frechet_distance_with_fewer_shapes_than_features():
    x = np.random.default_rng(0).normal(size=(3, 64))
    assert frechet_distance(Gaussian.fit(x), Gaussian.fit(x + 1)) == pytest.approx(64, abs=1e-3)
    assert frechet_distance(Gaussian.fit(x[:1]), Gaussian.fit(x[:1])) == 0


def test_r_precision_is_the_mean_over_every_pool():
    keys = np.eye(5)
    assert r_precision(7 * keys, keys) == 1
    one_rival = keys + 2 * np.roll(keys, 1, axis=1)  # of four others, so a pool draws it with chance (pool − 1) / 4
    assert [r_precision(one_rival, keys, pool) for pool in (2, 3, 5, 32)] == pytest.approx([0.75, 0.5, 0, 0])


def test_r_precision_gives_chance_to_a_constant_and_nothing_for_ties():
    keys = np.random.default_rng(0).normal(size=(64, 8))
    assert r_precision(np.ones((64, 8)), keys) == pytest.approx(1 / 32)
    assert r_precision(keys, np.ones((64, 8))) == 0


def test_manipulation_r_precisions_look_for_the_text_and_then_the_shape():
    edited = np.eye(4)
    assert manipulation_r_precisions(edited, edited[[1, 0, 2, 3]], edited) == pytest.approx((0.5, 1))


def test_embedding_mse():
    assert embedding_mse(np.array([[1.0, 1], [0, 0]]), np.array([[1.0, -1], [0, 0]])) == 1


def test_attribute_scores_weigh_each_value_alike():
    values = {"legs": ["3", "4"], "color": ["blue", "green", "red"]}
    probabilities = {"legs": np.tile([0.1, 0.9], (4, 1)), "color": np.tile([0.3, 0.1, 0.6], (4, 1))}
    stated = [["legs=4", "color=red", "color=blue"], ["legs=4", "wings=2"], ["legs=4", "legs=11"], ["legs=3"]]
    assert pooled_scores(attribute_verdicts(probabilities, values, map(parse_attributes, stated))) == {
        "color": 1,
        "legs": 0.5,
    }
    assert pooled_scores(attribute_verdicts(probabilities, values, [parse_attributes(["color=blue"])])) == {"color": 0}
