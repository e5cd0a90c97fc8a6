"""Refusal and unused words."""

import csv
import shutil
import warnings
from dataclasses import replace

import pytest
import torch

import t2s_lab
from t2s_lab import InputError, UnfamiliarTextWarning
from t2s_lab.attributes import Attribute
from t2s_lab.inference.networks import Networks
from t2s_lab.inference.understanding import by_scope, phrases_at
from t2s_lab.storage.model_folder import SHIPPED, read_config
from t2s_lab.text.familiarity import Familiarity


@pytest.mark.parametrize(
    "text", ["a dragon", "a lamp", "a rug", "chair cushions", "what is the capital of Peru?", "qwrtp zzxv"]
)
def test_other_things_are_refused_with_a_list_of_the_kinds(model, text):
    with pytest.raises(InputError, match=r"this model makes \(seat, table"):
        model.generate(text)
    assert model.sample(text, 1, force=True)[0].caption == text


@pytest.mark.parametrize(
    ("made", "refused"),
    [("coffee table", "table runner"), ("a sofa with pillows", "pillows for a sofa"), ("desk chair", "chair mat")],
)
def test_the_head_of_the_phrase_decides(model, made, refused):
    assert model.understands(made) and not model.understands(refused)


@pytest.mark.parametrize(("text", "kind"), [("a brass floor lamp", "lamp"), ("bunk beds", "bed"), ("planter", "vase")])
def test_a_kind_is_refused_only_by_a_model_that_never_learned_it(text, kind):
    config = read_config(SHIPPED / "default")[0]
    for kinds in ("chair", "table"), ("chair", kind):
        attributes = tuple(Attribute("kind", each) for each in kinds)
        networks = Networks(replace(config, attributes=attributes), SHIPPED / "default")
        assert bool(by_scope(networks, text, networks.bert([text]), 1).objection) == (kind not in kinds)


def test_unused_words_are_named_once(model):
    text = "a green armchair shaped like an avocado"
    with pytest.warns(UnfamiliarTextWarning, match="could not use 'shaped like an avocado'"):
        shape = model.generate(text)
    with warnings.catch_warnings(action="error", category=UnfamiliarTextWarning):
        model.edit(shape, text.replace("green", "red"))


def test_an_edit_is_warned_of_and_not_refused(model):
    with pytest.warns(UnfamiliarTextWarning, match="none of the kinds"):
        assert model.edit(model.generate("a red chair"), "a blue dragon").caption == "a blue dragon"


def test_peoples_captions_are_seldom_refused_or_warned_of(model, test_data):
    with (test_data / "human-captions.csv").open(newline="", encoding="utf-8") as file:
        verdicts = [model.understanding(row["description"]) for row in list(csv.DictReader(file))[::10]]
    assert sum(bool(each.objection) for each in verdicts) <= 0.01 * len(verdicts)
    assert sum(bool(each.unused) for each in verdicts) <= 0.1 * len(verdicts)


def test_a_model_with_no_scope_network_refuses_what_is_far_from_its_captions(tmp_path):
    folder = shutil.copytree(SHIPPED / "default", tmp_path / "run", ignore=shutil.ignore_patterns("scope.*"))
    for model in t2s_lab.load(folder), t2s_lab.load("voxel-gan"):
        with pytest.raises(InputError, match="far from the captions"):
            model.generate("what is the capital of Peru?")
        assert model.understands("a wooden chair") and not model.unused_words("a chair with wings")


def test_familiarity_doubts_nothing_until_it_is_fitted():
    familiarity, texts = Familiarity(2), torch.eye(2)
    assert familiarity(texts).tolist() == [1, 1]
    familiarity.fit(texts[:1])
    assert familiarity(texts).tolist() == [1, 0]


def test_marked_words_are_joined_into_phrases():
    text = "a flying chair shaped like an egg."
    assert phrases_at(text, [1, 3, 4, 6]) == ["flying", "shaped like an egg"]
    assert phrases_at(text, []) == []
