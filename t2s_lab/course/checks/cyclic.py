"""Checks for lesson 07, the cyclic loss."""

from collections.abc import Callable

import torch

from t2s_lab.course.exercise import exercise, expect, expect_gradients, require


@exercise
def chance_of_seeing(answer: Callable) -> str:
    one_axis = {"That is the chance along one axis. The leg must be hit in both x and z.": 0.5}
    three_axes = {"A leg is long, so it cannot be missed in y. Only two axes count.": 0.125}
    expect(answer(2, 16), 0.25, "For a leg 2 voxels wide at resolution 16", one_axis | three_axes)
    expect(answer(1.5, 32), 0.5625, "For a leg 1.5 voxels wide at resolution 32")
    expect(answer(3, 32), 1, "For a leg 3 voxels wide at resolution 32", {"A chance cannot be more than 1.": 2.25})
    return "At 16³, three such legs in four fall between the samples."


@exercise
def round_trip_loss(answer: Callable) -> str:
    gain = torch.tensor(1.5, requires_grad=True)
    start, target = torch.tensor([[1.0, 2.0]], requires_grad=True), torch.tensor([[1.0, 1.0]], requires_grad=True)
    loss = answer(lambda shape: 2 * shape.sum(-1), lambda latent: gain * latent[..., None], start, target)
    mistakes = {
        "You compared the result with the start. Compare it with the target.": 10,
        "You decoded the target. Decode the start.": 4,
        "That is the sum of the squares. Take their mean.": 29,
    }
    expect(loss, 14.5, "For a round trip that takes (1, 2) to (3, 6), and the target (1, 1)", mistakes)
    require(getattr(loss, "requires_grad", False), "The value is right, but it has no gradient. Detach less.")
    loss.backward()
    require(gain.grad is not None, "The value is right, but no gradient reaches the decoder. Do not detach the shape.")
    require(start.grad is not None, "No gradient reaches the start, so a text encoder could not learn from this.")
    require(target.grad is None, "The target gets a gradient, so it could move to meet the result. Detach it.")
    start, target = torch.randn(3, 2, requires_grad=True), torch.randn(3, 2)
    found = answer(lambda shape: shape.sum(-1), lambda latent: gain * latent[..., None], start, target)
    wanted = ((gain * start - target) ** 2).sum() / 6
    expect_gradients(found, wanted, "For a batch of three random latents", start=start, decode=gain)
    return "The value alone would not have shown a misplaced detach. Test a loss's gradients too."


@exercise
def hard_occupancy(answer: Callable) -> str:
    logits = torch.tensor([-2.0, -0.2, 0.3, 3.0], requires_grad=True)
    hard, soft = answer(logits), logits.detach().sigmoid()
    expect(hard, [0, 0, 1, 1], "For logits of -2, -0.2, 0.3 and 3", {"That is the soft occupancy. Round it.": soft})
    require(getattr(hard, "requires_grad", False), "The values are right, but a comparison cuts off the gradient.")
    mistakes = {
        "The gradient of rounding is zero everywhere. Let the sigmoid's pass instead.": torch.zeros(4),
        "Your gradient is 1 everywhere. It should be the sigmoid's.": torch.ones(4),
    }
    expect(torch.autograd.grad(hard.sum(), logits)[0], soft * (1 - soft), "For the gradient", mistakes)
    logits = torch.randn(2, 3, 3, requires_grad=True)
    expect(answer(logits), logits > 0, "For a grid of random logits")
    return "The encoder now sees only what a mesh shows, and the decoder still learns. The price is a biased gradient."
