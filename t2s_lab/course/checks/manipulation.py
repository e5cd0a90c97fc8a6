"""Lesson 09: editing a shape by its sentence."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from t2s_lab.course.exercise import exercise, expect, expect_gradients


@exercise
def kept_outside(answer: Callable[[np.ndarray, np.ndarray, np.ndarray], float]) -> str:
    before, after, region = (
        np.array([digit == "1" for digit in row]).reshape(2, 2, 2) for row in ("11110000", "11101110", "00000110")
    )
    mistakes = {
        "That is the IoU of the whole grids. Leave the region out.": 3 / 7,
        "That looks inside the region, where the edit is meant to change things.": 0,
        "That is the share of the old voxels that remain. New voxels outside the region are a fault too.": 3 / 4,
        "That counts empty voxels as agreeing, and nearly all of a real grid is empty.": 4 / 6,
    }
    expect(answer(before, after, region), 3 / 5, "For two grids of eight voxels", mistakes)
    expect(answer(before, before, region), 1, "For an edit that changes nothing")
    return "An edit that does nothing scores 1, so this means little until you also check that the change was made."


@exercise
def color_edit_loss(answer: Callable[[Tensor, Tensor, Tensor, Tensor], Tensor]) -> str:
    recoded = torch.zeros(2, 3)
    original, edited = torch.tensor([[1.0, 2, 3], [1, 1, 5]]), torch.tensor([[4.0, 5, 6], [3, 3, 2]])
    mistakes = {
        "That is Eq. 8. A colour edit keeps the original's shape and takes the edited caption's colour.": 46.5,
        "Both targets come from the original caption, so nothing asks for the edit.": 20.5,
        "Sum over the latent's numbers, as the paper does, and average only over the pairs.": 23.5 / 3,
        "Average over the pairs.": 47,
    }
    expect(answer(recoded, original, edited, torch.tensor([0.5, 0.2])), 23.5, "For two overlapping pairs", mistakes)
    mistakes = {
        "A pair whose IoU is not over 0.01 should add nothing.": 23.5,
        "A pair that is left out still counts in the mean, as a zero.": 41,
    }
    expect(
        answer(recoded, original, edited, torch.tensor([0.5, 0.005])), 20.5, "When one pair hardly overlaps", mistakes
    )
    recoded, original, edited = torch.randn(4, 3, requires_grad=True), torch.randn(4, 3), torch.randn(4, 3)
    wanted = (recoded - torch.cat([original[:, :2], edited[:, 2:]], 1))[1:].square().sum() / 4
    found = answer(recoded, original, edited, torch.tensor([0.0, 0.1, 0.5, 0.9]))
    expect_gradients(found, wanted, "For four random pairs, of which three overlap", recoded=recoded)
    return "Swap the two captions and this is Eq. 8. Pairs are drawn at random, so one generator can learn both."


@exercise
def matched_direction(answer: Callable[[Tensor, Tensor, Tensor], Tensor]) -> str:
    # The first number is width, which only the style decides. The second is what arms add: 1 or 4, by style.
    styles, has_arms = torch.tensor([0, 0, 0, 0, 1, 1, 1, 2]), torch.tensor([0, 0, 0, 1, 0, 1, 1, 1]).bool()
    latents = torch.stack([10.0 * styles, has_arms * (1.0 + 3 * styles)], 1)
    found = answer(latents[:7], has_arms[:7], styles[:7])
    mistakes = {
        "That is the plain difference of means, which also carries the styles' widths.": [20 / 3 - 2.5, 3],
        "Subtract the other way: with arms, minus without.": [0, -2.5],
        "Average the styles' differences, where you sum them.": [0, 5],
    }
    expect(found, [0, 2.5], "For two styles, one wider and more often armed", mistakes)
    mistakes = {"A style whose chairs all have arms offers nothing to compare. Leave it out.": [0, 5 / 3]}
    expect(
        answer(latents, has_arms, styles), [0, 2.5], "With a third style that always has arms, to be left out", mistakes
    )
    latents = torch.randn(6, 3)
    found = answer(latents, torch.arange(6) < 2, torch.full((6,), 4))
    expect(found, latents[:2].mean(0) - latents[2:].mean(0), "For six random chairs of one style, two with arms")
    return "Matching removes the bias of whatever you have labels for. Only true pairs remove the rest."
