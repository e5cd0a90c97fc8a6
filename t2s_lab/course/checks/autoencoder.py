"""Checks for lesson 05, the implicit auto-encoder."""

from collections.abc import Callable
from itertools import combinations, product

import torch

from t2s_lab.course.exercise import exercise, expect, expect_gradients


@exercise
def inside_color_loss(answer: Callable) -> str:
    colors = torch.tensor([[1.0, 0.0, 0.5], [0.2, 0.2, 0.2], [0.0, 1.0, 0.0], [0.9, 0.9, 0.9]])
    truth = torch.tensor([[0.0, 0.0, 0.0], [0.2, 0.2, 0.7], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]])
    mistakes = {
        "Points outside the shape count in your loss. They have no true colour.": 4.93 / 4,
        "You divided by all the points. Divide by the number that are inside.": 1.5 / 4,
        "You averaged over red, green and blue. Eq. 1 adds them.": 1.5 / 6,
        "That is the sum over the inside points. Take their mean.": 1.5,
    }
    inside = torch.tensor([True, True, False, False])
    expect(answer(colors, truth, inside), 0.75, "For two points inside, with errors of 1.25 and 0.25", mistakes)
    expect(answer(colors, truth, torch.zeros_like(inside)), 0, "When no point is inside")
    colors, truth, inside = torch.rand(7, 3, requires_grad=True), torch.rand(7, 3), torch.arange(7) % 2 == 0
    wanted = (colors - truth)[inside].square().sum() / 4
    expect_gradients(answer(colors, truth, inside), wanted, "For seven random points, four inside", colors=colors)
    return "Empty space may take any colour, so the decoder need not draw the outline a second time."


@exercise
def volume_from_planes(answer: Callable) -> str:
    for sizes in (3, 3, 3), (2, 3, 4):
        xy, xz, yz = (torch.randn(*sides, 2, requires_grad=True) for sides in combinations(sizes, 2))
        shadows = [torch.stack([xy[x, y], xz[x, z], yz[y, z]]) for x, y, z in product(*map(range, sizes))]
        each = torch.stack(shadows).unflatten(0, sizes)
        mistakes = {
            "You multiplied the three planes. Add them.": each.prod(3),
            "You took the mean of the three planes. Add them.": each.mean(3),
            "Your axes run z, y, x. They should run x, y, z.": each.sum(3).transpose(0, 2),
        }
        found, given = answer(xy, xz, yz), f"For random planes of a {sizes} grid with 2 features"
        expect(found, each.sum(3), given, mistakes)
        expect_gradients(found, each.sum(3), given, xy=xy, xz=xz, yz=yz)
    return "Three planes of 32² cells stand for 32³ cells with under a tenth of the numbers."


@exercise
def best_palette(answer: Callable) -> str:
    slots = torch.tensor([0, 2, 0, 0])
    colors = torch.tensor([[0.9, 0.0, 0.0], [0.1, 0.2, 0.8], [0.6, 0.3, 0.0], [0.0, 0.0, 0.0]])
    used = torch.tensor([[0.5, 0.1, 0.0], [0.0, 0.0, 0.0], [0.1, 0.2, 0.8]])
    unused = torch.tensor([[0.0], [1.0], [0.0]])
    mistakes = {
        "Slot 1 has no points, and yours is black. Give it the mean colour of all the points.": used,
        "That is the sum of each slot's colours. Divide by the slot's own count.": used * torch.tensor([[3], [0], [1]]),
    }
    expect(answer(slots, colors, 3), used + unused * colors.mean(0), "For slots 0, 2, 0, 0 out of three", mistakes)
    wanted = torch.stack([colors[1:3].mean(0), colors[::3].mean(0)])
    expect(answer(torch.tensor([1, 0, 0, 1]), colors, 2), wanted, "For slots 1, 0, 0, 1 out of two")
    return "The colour encoder needs no weights of its own: given the slots, the best palette is a set of means."
