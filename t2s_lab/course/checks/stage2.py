"""Checks for lesson 04, the voxel GAN's second stage."""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.course.exercise import exercise, expect, expect_gradients, require
from t2s_lab.gan.losses import color_consistency_loss


@exercise
def v0_loss(answer: Callable) -> str:
    gain, weight = torch.tensor(2.0, requires_grad=True), torch.tensor(16.0, requires_grad=True)
    rough, real = torch.full((2, 4, 2, 2, 2), 0.25), torch.full((2, 4, 4, 4, 4), 0.75)

    def refiner(low: Tensor) -> Tensor:
        return gain * low.mean() * torch.ones_like(real)

    def critic(high: Tensor, low: Tensor) -> Tensor:
        require(high.shape[-1] == 2 * low.shape[-1], "The critic takes a fine grid first, and then a rough one.")
        return weight * high.flatten(1).mean(1) * low.flatten(1).mean(1)

    loss = answer(critic, refiner, rough, real)
    mistakes = {
        "You paired the real shape with its own small copy. The paper pairs it with Stage I's grid.": -7,
        "The sign is reversed. The critic minimises this, and wants real scores high.": 1,
        "You summed over the batch. Take the mean.": -2,
    }
    expect(loss, -1, "For fakes that score 2 and real shapes that score 3", mistakes)
    real = real * torch.tensor([0.0, 1]).view(2, 1, 1, 1, 1)
    loss = answer(critic, refiner, rough, real)
    expect_gradients(loss, weight / 32, "For fakes that score 2, and real shapes that score 0 and 3", critic=weight)
    loss.backward()
    require(gain.grad is None, "This loss would train the refiner to lose. Detach its fakes.")
    return "The same rough grid stands in both terms, so the critic can gain nothing by judging it alone."


@exercise
def repaint(answer: Callable) -> str:
    for _ in range(3):
        grids = torch.zeros(1, 4, 8, 8, 8)
        grids[:, :, :4, :3, 1:6] = 1  # in a corner, with a light top on a dark base
        grids[:, :3, :4, :3, 1:6] = torch.tensor([0.25, 0.5, 0.75])[:, None] + 0.2 * torch.rand(3, 1, 1, 1) - 0.1
        found = answer(grids.clone())
        require(isinstance(found, Tensor) and found.shape == grids.shape, "Return a tensor of the same shape.")
        require(torch.equal(found[:, 3], grids[:, 3]), "Leave alpha as it is: only the paint may change.")
        change = ((found - grids)[:, :3] * grids[:, 3:]).abs().max()
        require(change > 0.2, "The filled voxels have hardly changed colour.")
        require(
            color_consistency_loss(found, grids) < 1e-6,
            "The loss noticed. Keep the mean and the variance, and remember that only filled voxels count in them.",
        )
    return "Six numbers say which paints were used, and nothing about where they went."


@exercise
def local_color_loss(answer: Callable) -> str:
    low, high = torch.zeros(1, 4, 2, 2, 2), torch.zeros(1, 4, 4, 4, 4)
    low[0, :, 0, 0, 0], high[0, :, 0, 0, 0] = torch.tensor([1.0, 0, 0, 1]), torch.tensor([1.0, 0, 0, 1])
    mistakes = {"Empty fine voxels have diluted the colour. Divide by the block's alpha.": (7 / 8) ** 2}
    expect(answer(high, low), 0, "For a red voxel that became a smaller red voxel", mistakes, 1e-3)
    high[0, 1, 1, 1, 1] = 1
    expect(answer(high, low), 0, "With green in an empty fine voxel, where nobody can see it", tolerance=1e-3)
    low[0, :, 1, 1, 1], high[0, :, 2:, 2:, 2:] = 0.5, 1
    mistakes = {
        "You averaged over all the blocks. Weigh each by the rough grid's alpha, and divide by their sum.": 0.375 / 8,
        "Sum the three channels' squared errors; do not average them.": 0.25 / 3,
    }
    expect(answer(high, low), 0.25, "With a half-full grey voxel that turned white as well", mistakes, 1e-3)
    colors, low = torch.rand(2, 3, 2, 2, 2, requires_grad=True), torch.rand(2, 4, 2, 2, 2)
    high = F.interpolate(torch.cat([colors, torch.ones(2, 1, 2, 2, 2)], 1), scale_factor=2)  # solid, plain blocks
    wanted = (low[:, 3:] * (colors - low[:, :3]) ** 2).sum() / low[:, 3:].sum()
    expect_gradients(answer(high, low), wanted, "For a batch of two random grids", high=colors)
    return "This catches exercise 2's trick. The price: Stage II can no longer move a colour that Stage I misplaced."
