"""Lesson 08: IMLE and flow matching."""

import math
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from t2s_lab.course.exercise import as_array, exercise, expect, expect_gradients, require


@exercise
def soft_imle_loss(answer: Callable[[Tensor, Tensor, float], Tensor]) -> str:
    candidates, target = torch.tensor([[[1.0, 0], [0, 2]], [[3, 3], [2, 3]]]), torch.tensor([[0.0, 0], [3, 3]])
    distances = (1, 4), (0, 1)

    def softened(rows: tuple[tuple[float, ...], ...], width: float) -> list[float]:
        return [-width * math.log(sum(math.exp(-distance / width) for distance in row)) for row in rows]

    each = softened(distances, 2 * 1.5**2)
    mistakes = {
        "That is the hard minimum. Every candidate should count, the nearer ones more.": 0.5,
        "Average over the batch.": each,
        "Average over the batch, where you sum.": sum(each),
        "The sign is wrong: a nearer candidate should lower the loss.": -np.mean(each),
        "The width is 2σ², both inside the exponential and outside the logarithm.": np.mean(softened(distances, 1.5)),
        "Sum the squared differences over d, where you average.": np.mean(softened(((0.5, 2), (0, 0.5)), 4.5)),
    }
    expect(answer(candidates, target, 1.5), np.mean(each), "For two targets with two candidates each", mistakes)
    sharp = answer(candidates, target, 0.01)
    require(np.isfinite(as_array(sharp)), "With σ = 0.01 every exponential rounds to zero. Use torch.logsumexp.")
    expect(sharp, 0.5, "With σ = 0.01")
    candidates, target = torch.randn(3, 5, 4, requires_grad=True), torch.randn(3, 4)
    wanted = -2 * torch.exp(-torch.cdist(candidates, target[:, None]).square() / 2).sum(1).log().mean()
    given = "For 3 targets of 4 numbers, with 5 candidates each"
    expect_gradients(answer(candidates, target, 1.0), wanted, given, candidates=candidates)
    return "As σ shrinks, this becomes Eq. 7. A wide σ pulls every candidate in, and so brings the average back."


@exercise
def best_share(answer: Callable[[float, int], float]) -> str:
    shares = np.linspace(0, 1, 20_001)
    for p, m in (0.1, 10), (0.3, 2), (0.8, 5):
        best = shares[(p * (1 - shares) ** m + (1 - p) * shares**m).argmin()]
        mistakes = {"That is the other mode's share.": 1 - best}
        if m > 2:
            mistakes["That is the true share, but IMLE is not rewarded for matching it."] = p
        mistakes["That is q / (1 − q). Solve it for q."] = best / (1 - best)
        expect(answer(p, m), best, f"For p = {p} and m = {m}", mistakes, tolerance=1e-3)
    return "With m = 10, a mode that has 10% of the data gets 44% of the samples. IMLE covers modes, and evens them."


@exercise
def follow(answer: Callable[..., Tensor]) -> str:
    noise, times = torch.tensor([[1.0, -2], [0.5, 0], [3, 1]]), []

    def predict(state: Tensor, time: float) -> Tensor:
        times.append(round(float(time), 4))
        return state + (1 - time) * (time * state)  # so the velocity is t·x

    start = noise.clone()
    found = answer(predict, start, 4)
    require(times == [0, 0.25, 0.5, 0.75], f"Four steps should ask at t = 0, 0.25, 0.5 and 0.75, not at {times}.")

    def grown(rate: Callable[[float], float]) -> Tensor:
        return noise * math.prod(1 + rate(step / 4) for step in range(4))

    mistakes = {
        "`predict` gives the end of the path, not the velocity.": grown(lambda t: (1 + (1 - t) * t) / 4),
        "Divide by 1 − t: that is the time left to reach the prediction.": grown(lambda t: (1 - t) * t / 4),
        "Multiply the velocity by the length of a step, 1 / steps.": grown(lambda t: t),
    }
    expect(found, grown(lambda t: t / 4), "For four steps with the velocity t·x", mistakes)
    require(torch.equal(start, noise), "The result is right, but `+=` has changed the caller's noise too.")
    expect(answer(predict, noise[:2], 2), 1.25 * noise[:2], "For two steps with the velocity t·x")
    return "The last step lands exactly on the last prediction. With one step, that is the one at t = 0: the average."
