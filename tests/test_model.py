import json
import shutil

import numpy as np
import pytest
import torch

import t2s_lab
from t2s_lab import InputError
from t2s_lab.evaluation.claims.faithfulness import faithfulness
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import surface_f_score
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.drawing import decode_batch
from t2s_lab.inference.networks import Networks
from t2s_lab.storage.model_folder import SHIPPED


def test_shapes_have_what_their_captions_say(model):
    captions = [
        "a red chair with arms",
        "A green armless chair, four legs.",
        "round white table standing on three legs",
        "a square table with a blue top and black legs",
        "low wooden coffee table that has a shelf",
    ]
    scores = faithfulness(lambda caption, seed: model.generate(caption, seed).voxels(), captions * 3)
    assert scores["faithfulness"] > 0.9 and scores["whole"] > 0.9


@pytest.mark.parametrize("prior", ["flow", "imle"])
def test_a_seed_gives_the_same_shape_alone_or_in_a_batch_and_other_seeds_do_not(model, prior):
    first, second, third = model.sample("a wooden chair", count=3, seed=5, prior=prior)
    assert np.array_equal(second.voxels(32), model.generate("a wooden chair", seed=6, prior=prior).voxels(32))
    assert not torch.allclose(first.latent, third.latent, atol=0.05)


def test_without_diversity_every_seed_gives_one_shape(model):
    first, second = model.sample("a table", count=2, diversity=0)
    assert torch.equal(first.latent, second.latent)


def test_loading_and_generating_leave_the_callers_random_numbers_alone():
    before = torch.get_rng_state()
    t2s_lab.load().generate("a chair")
    assert torch.equal(before, torch.get_rng_state())


def test_both_shipped_decoders_depend_on_the_words(model):
    shape = model.generate("a red chair with arms")
    points = shape.surface(32).vertices
    other = Decoded(
        model.networks.autoencoder,
        shape.split_latent,
        model.encode_text("a blue chair with thick legs and no arms").words,
    )
    assert abs(other.logits(points) - shape.decoded.logits(points)).mean() > 1e-3
    assert (other.colors(points) != shape.decoded.colors(points)).any(1).mean() > 0.1  # slightly: the palette leads
    latent, words = shape.split_latent[None].to(model.device), model.encode_text(shape.caption).words
    (same,) = decode_batch(model.networks.autoencoder, latent, words)
    assert np.array_equal(same.colors(points), shape.decoded.colors(points))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": ""}, "empty"),
        ({"text": " \n\u200b"}, "empty"),
        ({"text": None}, "string"),
        ({"text": ["a chair"]}, "string"),
        ({"text": "chair " * 300}, "256 tokens"),
        ({"text": "x" * 10**7}, "256 tokens"),
        ({"text": "a chair \udcff"}, "Unicode"),
        ({"seed": -1}, "seed"),
        ({"seed": 0.5}, "seed"),
        ({"count": 0}, "count"),
        ({"count": 10**9}, "count"),
        ({"prior": "gan"}, "prior"),
        ({"diversity": float("nan")}, "diversity"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(model, arguments, cause):
    with pytest.raises(InputError, match=cause) as raised:
        model.sample(**{"text": "a chair"} | arguments)
    assert "\n" not in str(raised.value)


def test_wrong_models_and_devices_are_named():
    with pytest.raises(InputError, match=r"no model called 'defualt'.*'default'"):
        t2s_lab.load("defualt")
    with pytest.raises(InputError, match="device 'abacus'"):
        t2s_lab.load(device="abacus")


def test_a_model_of_a_newer_format_is_refused(tmp_path):
    config = json.loads((SHIPPED / "default" / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"format": 99}))
    with pytest.raises(InputError, match="upgrade"):
        t2s_lab.load(tmp_path)


def test_a_model_that_lacks_a_stage_says_which(tmp_path):
    folder = shutil.copytree(SHIPPED / "default", tmp_path / "run", ignore=shutil.ignore_patterns("flow.*"))
    with pytest.raises(InputError, match="train its flow stage"):
        t2s_lab.load(folder).generate("a chair")


@pytest.mark.slow
def test_a_real_mesh_is_encoded_and_can_be_edited(model, test_data):
    path = test_data / "meshes" / "kenney" / "chair.glb"
    shape = model.encode(path, "a brown chair")
    truth = t2s_lab.read_voxels(path)
    assert np.array_equal(shape.voxels(), truth)
    assert surface_f_score(filled(shape.predicted.grid(64)), filled(truth)) > 0.8
    red, _, blue = model.edit(shape, "a blue chair").surface(32).colors.mean(0)
    assert blue > red + 40


def test_the_weights_keep_to_their_budget():
    sizes = [path.stat().st_size for path in SHIPPED.rglob("*.safetensors")]
    assert max(sizes) <= 16 * 2**20 and sum(sizes) <= 45e6


@pytest.mark.parametrize("text", ["a chair with a slatted back and thin legs", "a glass table with a shelf"])
def test_skipping_the_words_far_from_the_surface_changes_no_voxel(model, monkeypatch, text):
    assert model.config.word_reach
    skipping = model.generate(text).voxels()
    monkeypatch.setattr(model.networks.autoencoder.shape_decoder, "reach", 0)
    assert (model.generate(text).voxels()[..., 3] == skipping[..., 3]).all()


def test_networks_set_up_for_drawing_give_the_same_latents(model):
    plain = t2s_lab.Model(Networks(model.config, model.networks.folder, model.device))
    assert model.networks.drawing
    assert torch.allclose(model.generate("a red chair").latent, plain.generate("a red chair").latent, atol=1e-3)
