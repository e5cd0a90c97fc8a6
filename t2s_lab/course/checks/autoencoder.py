"""Checks for lesson 05, the implicit auto-encoder."""

from collections.abc import Callable
from itertools import combinations, product

import torch

from t2s_lab.course.exercise import exercise, expect, expect_gradients, require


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
        projections = [torch.stack([xy[x, y], xz[x, z], yz[y, z]]) for x, y, z in product(*map(range, sizes))]
        each = torch.stack(projections).unflatten(0, sizes)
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
def best_colors(answer: Callable) -> str:
    red, blue = [0.9, 0.1, 0.0], [0.0, 0.1, 0.9]
    found, mean = answer(torch.tensor([red, blue, red])), [0.6, 0.1, 0.3]
    require(found is not None and len(found) == 2, "Return two colours: the best under L2, and then under L1.")
    given = "For two reds and a blue"
    expect(found[0], mean, f"{given}, under L2", {"That is the best colour under L1. Give L2's first.": red})
    mistakes = {
        "The mean is best under L2 only. Where does the L1 loss stop falling?": mean,
        "You took one median of all nine numbers. Each channel has its own.": 0.1,
        "You took each colour's median over its channels. Take each channel's, over the colours.": [0.1] * 3,
    }
    expect(found[1], red, f"{given}, under L1", mistakes)
    colors = torch.rand(5, 3)
    for kind, color, wanted in zip(["L2", "L1"], answer(colors), [colors.sum(0) / 5, colors.sort(0).values[2]]):
        expect(color, wanted, f"For five random colours, under {kind}")
    return "L2 paints a purple that no chair had. L1 sides with the majority, channel by channel."
