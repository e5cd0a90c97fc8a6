"""Checks for lesson 06, the word-level spatial transformer."""

from collections.abc import Callable

import torch

from t2s_lab.course.exercise import exercise, expect, expect_gradients
from t2s_lab.implicit.wlst import attend


@exercise
def local_features(answer: Callable) -> str:
    queries, keys, values = torch.randn(5, 4), torch.randn(3, 4), torch.randn(3, 2)
    real = torch.tensor([True, True, False])
    padding, scores = real[None].float().log(), queries @ keys.T / 2
    unmasked = attend(queries, keys, values, torch.zeros(1, 3))
    mistakes = {
        "The padding token is getting weight. Set its score to minus infinity.": unmasked[0],
        "You did not divide the scores by √d.": attend(2 * queries, keys, values, padding)[0],
        "You divided the scores by d. Divide by √d.": attend(queries / 2, keys, values, padding)[0],
        "You masked after the softmax, so the weights no longer add up to 1.": (unmasked[1] * real) @ values,
        "A score of 0 still gets weight, as exp(0) = 1. Use minus infinity.": (scores * real).softmax(1) @ values,
    }
    wanted = attend(queries, keys, values, padding)[0]
    expect(answer(queries, keys, values, real), wanted, "For 5 points, 2 words and 1 padding token", mistakes)
    queries, keys, values = (torch.randn(size, requires_grad=True) for size in [(4, 9), (4, 9), (4, 3)])
    real = torch.tensor([True, False, True, True])
    found, wanted = answer(queries, keys, values, real), attend(queries, keys[real], values[real], torch.zeros(1, 3))[0]
    expect_gradients(found, wanted, "For 4 points, 4 tokens and d = 9", queries=queries, keys=keys, values=values)
    return "Padding has no say, so a caption gives the same shape whatever else is in its batch."


@exercise
def by_word(answer: Callable) -> str:
    attention = torch.tensor([[0.1, 0.2, 0.3, 0.1, 0.2, 0.1], [0.5, 0.0, 0.1, 0.3, 0.1, 0.0]])
    wanted = torch.tensor([[0.2, 0.4, 0.2], [0.0, 0.4, 0.1]])
    mistakes = {
        "You averaged a word's tokens. They are shares of one whole, so add them.": wanted / torch.tensor([1, 2, 1]),
        "You kept only a word's first token. Add all of them.": attention[:, [1, 2, 4]],
        "You kept only a word's last token. Add all of them.": attention[:, [1, 3, 4]],
        "Do not rescale: what went to [CLS] and [SEP] went to no word.": wanted / wanted.sum(1, keepdim=True),
    }
    expect(answer(attention, [None, 0, 1, 1, 2, None]), wanted, "For three words, the second in two tokens", mistakes)
    expect(answer(attention, [None, 0, 0, 0, 1, None]), [[0.6, 0.2], [0.4, 0.1]], "For two words, the first in three")
    return "That is how `shape.attention` treats a word that BERT has cut into pieces."


@exercise
def attention_auc(answer: Callable) -> str:
    on_part = torch.tensor([True, True, False, False, False])
    weights = torch.tensor([0.9, 0.3, 0.4, 0.1, 0.2])
    backwards = {"You counted the pairs in which the point off the part wins.": 1 / 6}
    expect(answer(weights, on_part), 5 / 6, "For 0.9 and 0.3 on the part, and 0.4, 0.1 and 0.2 off it", backwards)
    ties = {"A tie counts as half a win, but yours is a loss.": 0, "A tie counts as half a win, not a whole one.": 1}
    expect(answer(torch.full((5,), 0.2), on_part), 0.5, "When all the weights are equal", ties)
    return "AUC sees only the order of the weights. It says where a word is read, and not whether it changes anything."
