import copy
import json
import pickle

import pytest

from t2s_lab.attributes import Attribute, parse_attribute


@pytest.mark.parametrize(
    ("text", "part", "name", "value", "is_finish"),
    [
        ("legs=4", "", "legs", "4", False),
        ("arm style=tee", "", "arm style", "tee", False),
        ("style=office chair", "", "style", "office chair", False),
        ("shade=dark", "", "shade", "dark", True),
        ("legs color=red", "legs", "color", "red", True),
        ("lamp shade color=red", "lamp shade", "color", "red", True),
        ("watercolor=yes", "", "watercolor", "yes", False),
    ],
)
def test_an_attribute_keeps_its_fields_and_is_stored_as_its_text(text, part, name, value, is_finish):
    made = Attribute(name, value, part)
    assert json.dumps(made) == f'"{text}"'
    for each in made, parse_attribute(text), copy.deepcopy(made), pickle.loads(pickle.dumps(made)):
        assert (each, each.part, each.name, each.value, each.is_finish) == (text, part, name, value, is_finish)


def test_the_shipped_columns_are_typed_and_in_sorted_order(model):
    attributes = model.config.attributes
    assert list(attributes) == sorted(Attribute(each.name, each.value, each.part) for each in attributes)
    assert {each.part for each in attributes} == {
        "",
        "legs",
        "top",
        "seat",
        "back",
        "arms",
        "frame",
        "shelf",
        "drawers",
    }
