from types import SimpleNamespace

import torch

from t2s_lab.attributes import parse_attributes
from t2s_lab.data.dataset import Record
from t2s_lab.training.captions import multi_hot
from t2s_lab.training.stages.contradictions import Contradictions

SHAPES = [
    ["support=pedestal", "legs=1", "outline=oval"],
    ["support=legs", "legs=4", "outline=oval"],
    ["support=legs", "legs=4", "outline=square"],
    ["support=legs", "legs=8", "outline=square"],
    ["support=legs", "legs=8", "outline=round"],
]
ATTRIBUTES = parse_attributes(sorted({"color=red", "color=blue"}.union(*SHAPES)))


def contradicted(*stated):
    """The attributes that were added to three hundred captions which state these."""
    torch.manual_seed(0)
    dataset = SimpleNamespace(records=[Record("", "train", [], attributes) for attributes in SHAPES])
    marks = multi_hot([stated] * 300, ATTRIBUTES).float()
    Contradictions(dataset, range(len(SHAPES)), ATTRIBUTES, torch.device("cpu")).add_to(marks)
    assert (marks.sum(1) <= len(stated) + 1).all()
    return {attribute for attribute, marked in zip(ATTRIBUTES, marks.any(0)) if marked} ^ set(stated)


def test_a_contradiction_is_another_value_for_what_a_stated_attribute_settles():
    assert contradicted("support=legs", "color=red") == {"support=pedestal", "legs=1"}


def test_a_caption_that_excludes_nothing_is_left_alone():
    assert contradicted("color=red") == set()


def test_a_combination_that_no_shape_happens_to_have_is_no_contradiction():
    assert contradicted("outline=oval") == {"outline=square", "outline=round"}
