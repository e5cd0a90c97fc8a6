"""The variants that the ablations need are settings of the ordinary stages."""

import shutil

import pytest
import torch

import t2s_lab
from t2s_lab.config import ModelConfig
from t2s_lab.implicit.autoencoders.base import Scan
from t2s_lab.inference.networks import Networks
from t2s_lab.training.overrides import override
from t2s_lab.training.run import Run
from t2s_lab.training.settings import Settings


def test_the_coupled_latent_holds_colour_throughout_and_one_trunk_serves_both_outputs():
    torch.manual_seed(0)
    autoencoder = Networks(ModelConfig(form="coupled", width=16)).autoencoder.requires_grad_(True)
    grids, points = torch.rand(1, 1, 64, 64, 64).round(), torch.rand(1, 8, 3) - 0.5
    dark, light = (
        autoencoder.encode(Scan(grids, points, torch.full((1, 8, 3), grey), torch.ones(1, 8))) for grey in (0.0, 1.0)
    )
    assert (dark.vector() != light.vector()).all()
    torch.nn.init.normal_(autoencoder.rgb.weight)
    fields = autoencoder.decode(dark)
    for output in fields.occupancy(points), fields.paint(points).colors:
        assert torch.autograd.grad(output.sum(), autoencoder.decoder.hidden.weight, retain_graph=True)[0].any()


def test_fc_imle_gives_a_candidate_for_each_noise_vector():
    config = ModelConfig(imle_form="fc", imle_width=16)
    text, noise = torch.randn(2, config.latent_dim), torch.randn(2, 3, config.noise_dim)
    generator = Networks(config).imle
    candidates = generator(text, noise)
    assert candidates.shape == (2, 3, config.latent_dim)
    assert not torch.equal(candidates[:, 0], candidates[:, 1])
    assert sum(isinstance(layer, torch.nn.Linear) for layer in generator.layers) == 6


def test_without_an_encoder_the_text_heads_must_learn():
    with pytest.raises(t2s_lab.InputError, match="train_encoders"):
        override(Settings(), {"joint.encode_shapes": False})


@pytest.mark.slow
def test_without_an_encoder_or_words_neither_plays_a_part(tmp_path, micro):
    settings = micro | {"joint.train_encoders": True, "joint.encode_shapes": False, "joint.read_words": False}
    folder = t2s_lab.train(
        "joint", tmp_path / "run", preset="tiny", settings=settings | {"joint.cyclic_weight": 0}, cpu=True
    )
    assert not Run.open(folder).metrics()[0].keys() & {"regression", "attention"}
    model = t2s_lab.load(folder, "cpu")
    autoencoder, reading, points = (
        model.networks.autoencoder,
        model.encode_text("a red chair"),
        torch.rand(1, 64, 3) - 0.5,
    )
    with torch.inference_mode():
        wordless, worded = (autoencoder.decode(reading.latent, words) for words in (None, reading.words))
        assert torch.equal(wordless.occupancy(points), worded.occupancy(points))
        assert torch.equal(wordless.paint(points).colors, worded.paint(points).colors)
    torch.manual_seed(0)
    assert torch.equal(autoencoder.encoder.first.weight, Networks(model.config).autoencoder.encoder.first.weight)


@pytest.mark.slow
def test_a_latent_gan_is_trained_only_by_name_and_is_then_a_prior(tmp_path, micro_run):
    folder = shutil.copytree(micro_run, tmp_path / "run")
    with pytest.raises(t2s_lab.InputError, match="train its latent_gan stage"):
        t2s_lab.load(folder, "cpu").generate("a chair", prior="latent_gan", force=True)
    t2s_lab.train("latent_gan", folder, settings={"latent_gan.steps": 4}, cpu=True)
    assert Run.open(folder).metrics()[-1].keys() >= {"critic", "penalty", "generator"}
    first, second = t2s_lab.load(folder, "cpu").sample("a wooden chair with arms", 2, prior="latent_gan")
    assert not torch.equal(first.latent, second.latent)
