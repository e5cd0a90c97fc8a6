"""Checks for lesson 02, from GANs to WGAN-GP."""

from collections.abc import Callable

import numpy as np
import torch

from t2s_lab.course.exercise import exercise, expect, require
from t2s_lab.gan.distances import wasserstein_distance


@exercise
def best_discriminator(answer: Callable) -> str:
    p, q = np.array([0.5, 0.4, 0.1]), np.array([0.1, 0.2, 0.7])
    mistakes = {
        "That is the best D for k = 1. Where does k go when you differentiate?": p / (p + q),
        "You gave the weight k to the real samples. It belongs to the fakes.": 3 * p / (3 * p + q),
        "That is the chance of a fake. D gives the chance that a sample is real.": 3 * q / (p + 3 * q),
    }
    expect(answer(p, q, 3), [0.625, 0.4, 1 / 22], "For p = (0.5, 0.4, 0.1), q = (0.1, 0.2, 0.7) and k = 3", mistakes)
    expect(answer(p, p, 2), [1 / 3] * 3, "For q = p and k = 2")
    return "Against a perfect generator, D now says 1 / (1 + k), not ½. Lesson 3 has two kinds of fake to one real."


@exercise
def line_distance(answer: Callable) -> str:
    x, y = np.array([5.0, 0, 1, 9]), np.array([2.0, 3, 8, 2])
    mistakes = {
        "You paired the points in the order given. There is a cheaper pairing.": 5,
        "You compared the means, but two different clouds can have the same mean.": 0,
        "That is the total travel. Each point carries only 1 / n of the mass.": 6,
        "You squared the distances. This W takes them as they are.": 2.5,
    }
    expect(answer(x, y), 1.5, "For (5, 0, 1, 9) and (2, 3, 8, 2)", mistakes)
    x, y = np.random.default_rng(0).normal([[0], [1]], [[1], [3]], (2, 50))
    mistakes = {"You sent each point to its nearest. Each must get its own partner.": abs(x[:, None] - y).min(1).mean()}
    expect(answer(x.copy(), y.copy()), wasserstein_distance(x[:, None], y[:, None]), "For 50 random points", mistakes)
    return "On a line, W costs one sort. In 32³ × 4 dimensions there is no order to sort by, and so we train a critic."


@exercise
def one_sided_penalty(answer: Callable) -> str:
    scale = torch.tensor(1.0, requires_grad=True)
    points = torch.tensor([[3.0, 4], [0, 0.5], [0, -2]])
    penalty = answer(lambda x: scale * x.square().sum(1) / 2, points)  # this critic's gradient at x is x
    mistakes = {
        "You penalised the slope of 0.5 too. Only slopes over 1 should count.": 17.25 / 3,
        "You summed over the batch. Take the mean.": 17,
        "You took one norm for the whole batch. Each point has its own gradient.": (29.25**0.5 - 1) ** 2,
        "You differentiated the mean score, which divides each gradient by n. Use the sum.": (2 / 3) ** 2 / 3,
        "Square each excess before you take the mean.": 5 / 3,
    }
    expect(penalty, 17 / 3, "For three points where the slopes are 5, 0.5 and 2", mistakes)
    require(
        getattr(penalty, "requires_grad", False),
        "The value is right, but it cannot train the critic. Ask autograd to keep a graph of the gradient.",
    )
    expect(torch.autograd.grad(penalty, scale)[0], 44 / 3, "For the penalty's own gradient")
    slope = torch.tensor([1.0, -2, 2], requires_grad=True)
    expect(answer(lambda x: x @ slope, torch.randn(5, 3)), 4, "For a linear critic whose slope is 3")
    return "This critic may lie flat wherever it has nothing to say, which is all that 1-Lipschitz asks."
