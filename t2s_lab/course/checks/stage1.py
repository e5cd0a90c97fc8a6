"""Checks for lesson 03, the voxel GAN's first stage."""

from collections.abc import Callable, Sequence

import torch
import torch.nn.functional as F

from t2s_lab.course.exercise import as_array, exercise, expect, expect_gradients, require


@exercise
def table_loss(answer: Callable) -> str:
    scores, fake = torch.tensor([[6.0, 1, 0], [4, 9, 2], [5, 0, 3]]), torch.tensor([-1.0, 0, 4])
    mistakes = {
        "Your mismatched mean includes the diagonal, where the pairs match.": 1 + 30 / 9 - 12,
        "You divided the mismatched sum by n². There are only n · (n − 1) such pairs.": 1 + 12 / 9 - 12,
        "The matched score counts twice: once against the fakes, and once against the mismatches.": -3,
        "The sign is reversed. The critic minimises this, and wants matched scores high.": 9,
    }
    expect(answer(scores, fake), -9, "For means of 6 (matched), 2 (mismatched) and 1 (fake)", mistakes)
    expect(answer(torch.eye(5) + 100, torch.full((5,), 100.0)), -2, "For five pairs that score 1 above all the rest")
    scores, fake = torch.randn(4, 4, requires_grad=True), torch.randn(4, requires_grad=True)
    wanted = fake.mean() + (scores.sum() - scores.trace()) / 12 - scores.trace() / 2
    expect_gradients(answer(scores, fake), wanted, "For random scores", scores=scores, fake=fake)
    return "The weights sum to zero, so adding 100 to every score changes nothing. Only differences have meaning."


@exercise
def matching_units(answer: Sequence) -> str:
    units = as_array(answer)
    require(units.shape == (2, 3), "Give two units, each as three numbers: [(a, b, c), (a, b, c)].")

    def score(shape: int, text: int) -> float:
        return float((units @ [shape, text, 1]).clip(min=0).sum())

    matched, mismatched = (score(1, 1), score(-1, -1)), (score(1, -1), score(-1, 1))
    require(max(matched) > max(mismatched), "A mismatched pair scores as high as any. Can one unit fire for red alone?")
    require(min(matched) > max(mismatched), "One colour works. Give the other unit to the other colour.")
    return "Each unit is an AND of something seen and something read. A tiled critic has such units in every cell."


@exercise
def untiled(answer: Callable) -> str:
    features, text, weight = torch.randn(2, 64, 5), torch.randn(2, 5), torch.randn(3, 10)
    seen, read = weight.split(5, 1)
    mistakes = {
        "The text has no effect on your result.": features @ seen.T,
        "The first columns of the weight belong to the features, and the last to the text.": (
            features @ read.T + (text @ seen.T)[:, None]
        ),
    }
    for sizes in (features, text, weight), (torch.randn(4, 4, 6), torch.randn(4, 2), torch.randn(4, 8)):
        cells, words, matrix = (each.clone().requires_grad_() for each in sizes)
        tiled = F.linear(torch.cat([cells, words[:, None].expand(-1, cells.shape[1], -1)], -1), matrix)
        found, given = answer(cells, words, matrix), f"For features of shape {tuple(cells.shape)}"
        expect(found, tiled, given, mistakes)
        expect_gradients(found, tiled, given, features=cells, text=words, weight=matrix)
    return "So tiling lets the caption set each unit's bias, the same in every cell: it chooses what to look for."
