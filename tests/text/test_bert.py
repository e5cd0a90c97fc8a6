import pytest
import torch

from t2s_lab import InputError, LabError
from t2s_lab.text import bert, tokenizer


def test_padding_a_caption_changes_nothing_that_is_read_in_it(model):
    networks, text = model.networks, "a red chair"
    alone = networks.text(networks.bert([text]))
    padded = networks.text(networks.bert([text, "a long table with six thin legs and a shelf under its glass top"]))
    assert torch.allclose(alone.latent[0].vector(), padded.latent[0].vector(), atol=1e-4)
    assert torch.allclose(alone.attributes[0], padded.attributes[0], atol=1e-3)


def test_the_limit_is_256_tokens(model):
    model.networks.bert.check("chair " * 254)
    with pytest.raises(InputError, match="256 tokens"):
        model.networks.bert.check("chair " * 255)


def test_tokens_are_found_within_words_and_beside_punctuation(model):
    text = "Red,  high-backed chair"
    tokens = model.networks.bert.tokenize([text])[0].tokens
    assert [tokens[place] for place in model.networks.bert.tokens_within(text, [(0, 3), (11, 17)])] == ["red", "backed"]


def test_a_failed_download_names_its_cause_in_one_line(monkeypatch):
    def offline(*args, **kwargs):
        raise ConnectionError("no route\nto host")

    monkeypatch.setattr(tokenizer, "snapshot_download", offline)
    with pytest.raises(LabError, match="cannot download the text encoder nobody/nothing") as raised:
        bert.Bert("nobody/nothing", "main")
    assert "\n" not in str(raised.value)
