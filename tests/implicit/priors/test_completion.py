from collections import Counter
from dataclasses import replace

import pytest
import torch

from t2s_lab.attributes import parse_attributes
from t2s_lab.config import ModelConfig
from t2s_lab.implicit.priors.completion import MOST_TOKENS, Completion
from t2s_lab.training.captions import multi_hot

# Whole sets of attributes, and how many of 100 shapes have each
SHAPES = {
    ("arms=no", "back=slatted", "kind=chair"): 45,
    ("arm style=post", "arms=yes", "back=solid", "kind=chair"): 15,
    ("kind=table", "legs=4"): 39,
    ("kind=table", "legs=9"): 1,
}
ATTRIBUTES = tuple(parse_attributes(sorted({"color=red", "legs=not 4"}.union(*SHAPES))))
CONFIG = ModelConfig(shape_dim=2, color_dim=3, attributes=ATTRIBUTES, completion_width=32)


def conditions(captions):
    return torch.nn.functional.pad(multi_hot(captions, ATTRIBUTES).float(), (CONFIG.latent_dim, 0))


@pytest.fixture(scope="module")
def completion():
    torch.manual_seed(0)
    network, shapes = Completion(CONFIG), [*Counter(SHAPES).elements()] * 2
    captions = [[each for each in shape if each.startswith("kind")] for shape in shapes[:100]] + shapes[100:]
    optimizer = torch.optim.Adam(network.parameters(), 1e-2)
    condition, tokens = conditions(captions), network.tokenize(shapes)[:, :5]
    for _ in range(120):
        network.loss(condition, tokens).backward()
        optimizer.step()
        optimizer.zero_grad()
    return network.requires_grad_(False)


def drawn(completion, *stated, diversity=1):
    noise = diversity * torch.randn(400, MOST_TOKENS, generator=torch.Generator().manual_seed(0))
    condition = conditions([stated] * len(noise))
    marks = completion.completed(condition, completion.sample(condition, noise))[:, CONFIG.latent_dim :]
    return Counter(tuple(each for each, mark in zip(ATTRIBUTES, row) if mark) for row in marks.tolist())


def test_open_choices_are_made_together_and_as_often_as_in_the_data(completion):
    (plain, _), (armed, count) = drawn(completion, "kind=chair").most_common()
    assert [plain, armed] == list(SHAPES)[:2]
    assert count / 400 == pytest.approx(0.25, abs=0.07)


def test_without_noise_each_choice_is_the_likeliest(completion):
    assert list(drawn(completion, "kind=chair", diversity=0)) == list(SHAPES)[:1]


def test_an_oddity_is_drawn_only_if_it_is_asked_for(completion, monkeypatch):
    assert list(drawn(completion, "kind=table")) == [("kind=table", "legs=4")]
    assert list(drawn(completion, "kind=table", "legs=9")) == [("kind=table", "legs=9")]
    monkeypatch.setattr(completion, "config", replace(CONFIG, min_p=0))
    assert ("kind=table", "legs=9") in drawn(completion, "kind=table")


def test_finishes_and_denials_are_never_drawn_and_the_kind_comes_first(completion):
    assert completion.vocabulary[:2] == ["kind=chair", "kind=table"]
    assert {*ATTRIBUTES} - {*completion.vocabulary} == {"color=red", "legs=not 4"}
