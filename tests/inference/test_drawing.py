"""The fast path gives what the networks themselves do, up to rounding."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from t2s_lab.geometry.grid import centers
from t2s_lab.implicit.autoencoders.forms import FORMS
from t2s_lab.implicit.autoencoders.planes import sample_triplane
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.drawing import DecodedPalette, DecodedPlanes, decode_batch
from t2s_lab.inference.lattice import features_at, resampled, table_rows
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens
from t2s_lab.training.overrides import preset

LENGTHS = [7, 3]


def untrained(device, **changes):
    """An auto-encoder with no layer left at zero, two latents, and two captions of which one is padded."""
    torch.manual_seed(0)
    config = replace(preset("tiny").model, **{"wlst_heads": 1, "wlst_layers": 1, "word_reach": 0} | changes)
    network = FORMS[config.form](config).eval().requires_grad_(False)
    for parameter in network.parameters():
        if parameter.ndim == 1 or not parameter.any():
            parameter += 0.1 * torch.randn_like(parameter)
    latents = Latent(torch.randn(2, config.shape_dim), torch.randn(2, config.color_dim))
    mask = (torch.arange(7) < torch.tensor(LENGTHS)[:, None]).to(device)
    captions = [Tokens(features.to(device), mask) for features in torch.randn(2, 2, 7, config.text_width)]
    return network.to(device), latents.to(device), captions


@pytest.mark.parametrize("resolution", [16, 37, 512])
def test_three_look_ups_give_a_voxels_features(resolution):
    torch.manual_seed(0)
    planes = torch.randn(1, 3, 32, 32, 4)
    voxels = np.r_[0, resolution**3 - 1, np.random.default_rng(0).integers(resolution**3, size=500)]
    points = centers(np.stack(np.unravel_index(voxels, (resolution,) * 3), 1), resolution)
    found = features_at(resampled(planes[0], resolution), table_rows(voxels, resolution))
    assert torch.allclose(found, sample_triplane(planes, torch.from_numpy(points)[None])[0], atol=1e-4)


@pytest.mark.parametrize("with_words", [True, False])
@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"form": "palette"}, DecodedPalette),
        ({"form": "triplane", "wlst_heads": 2, "wlst_layers": 2}, DecodedPlanes),
        ({"form": "palette", "wlst_heads": 2}, Decoded),
        ({"form": "palette", "wlst_layers": 2}, Decoded),
        ({"form": "coupled"}, Decoded),
    ],
)
def test_each_row_of_a_batch_is_what_the_networks_give_for_it_alone(model, changes, kind, with_words):
    network, latents, captions = untrained(model.device, **changes)
    captions = captions if with_words else []
    points = np.random.default_rng(0).uniform(-0.5, 0.5, (200, 3))
    for row, (fast, length) in enumerate(zip(decode_batch(network, latents, *captions), LENGTHS, strict=True)):
        unpadded = (Tokens(*(part[row, None, :length] for part in words)) for words in captions)
        plain = Decoded(network, latents[row], *unpadded)
        assert type(fast) is kind
        assert np.allclose(fast.values(17), plain.values(17), atol=1e-3)
        assert np.allclose(fast.logits(points), plain.logits(points), atol=1e-3)
        colors = plain.colors(points).astype(int)
        assert colors.std(0).min() > 0 and np.abs(fast.colors(points) - colors).max() <= 1
        assert fast.colors(points[:0]).shape == (0, 3)


def test_the_shipped_models_mesh_is_that_of_its_networks(model):
    shape = model.generate("a dining chair with a slatted back, a red seat and black legs")
    network, words = model.networks.autoencoder, model.encode_text(shape.caption).words
    plain = Decoded(network, shape.split_latent, words)
    fast, wanted = shape.decoded.values(64), plain.values(64)
    assert isinstance(shape.decoded, DecodedPalette) and ((fast > 0) != (wanted > 0)).sum() <= 2
    near = np.abs(wanted) < 1
    assert near.sum() > 1000 and np.percentile(np.abs(fast - wanted)[near], 99.9) < 1e-3
    vertices, _, colors = shape.surface(64)
    assert np.abs(colors.astype(int) - plain.colors(vertices)).max() <= 1
