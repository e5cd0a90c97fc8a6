"""The captions of the corpus of all kinds."""

import re

import pytest

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.captions.requests import draw_request
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.corpus import design_at
from t2s_lab.data.furniture.design import labels_of
from t2s_lab.data.furniture.families import KINDS


@pytest.fixture(scope="module")
def captioned():
    """Each design with a caption and the parts that it has. Equal areas spare building its voxels."""
    rows = []
    for index in range(600):
        design = design_at(index, KINDS)
        parts = {solid.part for solid in design.solids()}
        areas = {part: (part in parts) / len(parts) for part in labels_of(KINDS)}
        rows += [(design, draw_request(Chance(f"{index} {turn}"), design, areas), parts) for turn in range(5)]
    return rows


def test_what_is_stated_is_true_and_what_is_denied_is_not(captioned):
    for design, caption, parts in captioned:
        true = set(design.attributes())
        for part in parts & set(design.parts):
            finish = design.finishes[part]._asdict()
            true |= {Attribute(name, value, owner) for name, value in finish.items() for owner in ("", part)}
        for each in caption.attributes:
            plain = Attribute(each.name, each.value.removeprefix("not "), each.part)
            assert (plain in true) == (plain == each), (each, caption.text)


def test_a_denied_color_is_in_the_text(captioned):
    denying = [caption for _, caption, _ in captioned if "color=not red" in caption.attributes]
    assert denying and all(re.search(r"\bred\b", caption.text) for caption in denying)


def test_a_whole_pieces_color_is_that_of_its_main_part(captioned):
    for design, caption, _ in captioned:
        colors = {each.value for each in caption.attributes if each.key == "color" and " " not in each.value}
        assert not (design.main_part and colors) or design.finishes[design.main_part].color in colors, caption.text


def test_every_kind_is_asked_for_by_name_alone_and_at_length(captioned):
    for family in KINDS:
        own = [caption for design, caption, _ in captioned if type(design) is family]
        assert any(len(caption.text.split()) <= 2 for caption in own)
        assert any(len(caption.text.split()) >= 20 for caption in own)
        assert all(len(caption.text.split()) == len(caption.word_parts) and "§" not in caption.text for caption in own)
        assert all(f"kind={family.kind}" in caption.attributes for caption in own)
