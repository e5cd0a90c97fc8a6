import numpy as np
import pytest
import torch
import torch.nn.functional as F

from t2s_lab.config import ModelConfig
from t2s_lab.gan.grids import Patches, as_rgba, doubled, high_grid, low_grid, spread
from t2s_lab.gan.stage2 import RefinerV1
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.contrastive import contrastive_loss

TEXT = torch.randn(2, 128, generator=torch.Generator().manual_seed(0))


def test_doubling_is_trilinear_interpolation():
    grids = torch.rand(2, 3, 4, 4, 4)
    assert torch.allclose(doubled(grids), F.interpolate(grids, scale_factor=2, mode="trilinear"), atol=1e-6)


@pytest.mark.parametrize("size", [1, 2, 4])
def test_patches_are_a_strided_convolution_which_spread_undoes(size):
    grids, layer = torch.rand(2, 3, 8, 8, 8), Patches(3, 3 * size**3, size)
    kernel = layer.weight.view(-1, 3, size, size, size)
    assert torch.allclose(layer(grids), F.conv3d(grids, kernel, layer.bias, stride=size), atol=1e-5)
    layer.load_state_dict({"weight": torch.eye(3 * size**3), "bias": torch.zeros(3 * size**3)})
    assert torch.equal(spread(layer(grids), size), grids)


@pytest.mark.parametrize("start", [10, 11])
def test_a_thin_leg_keeps_its_place_and_colour_at_both_resolutions(start):
    grid = np.zeros((64, 64, 64, 4), np.uint8)
    grid[start : start + 2, :40, start + 20 : start + 22] = 200, 100, 0, 255
    voxels = Voxels.from_grid(grid)
    assert np.array_equal(as_rgba(high_grid(voxels)), grid)
    low = as_rgba(low_grid(voxels))
    assert (low[5, :20, 15, 3] > 127).all() and not low[:, 20:].any()
    assert (low[low[..., 3] > 0, :3] == (200, 100, 0)).all()


def test_matching_is_chance_for_equal_embeddings_and_nothing_for_right_ones():
    assert contrastive_loss(torch.ones(8, 4), torch.ones(8, 4)) == pytest.approx(np.log(8))
    assert (
        contrastive_loss(torch.eye(8), torch.eye(8))
        < 1e-3
        < 9
        < contrastive_loss(torch.eye(8), torch.eye(8).roll(1, 0))
    )


@pytest.mark.parametrize(("form", "critic"), [("factored", "tiled"), ("deconv", "flat")])
def test_each_network_reads_what_the_paper_says_it_reads(form, critic):
    networks = Networks(ModelConfig(gan_form=form, gan_critic=critic, gan_width=8))
    torch.manual_seed(0)
    for weight in networks.v1.parameters():  # the residual starts at zero
        weight += 0.05 * torch.randn_like(weight)
    noise, other = torch.randn(2, networks.config.gan_noise_dim), TEXT.flip(0)
    logits = networks.stage1(TEXT, noise)
    assert logits.shape == (2, 4, 32, 32, 32)
    assert not torch.equal(logits, networks.stage1(other, noise))
    assert not torch.equal(logits, networks.stage1(TEXT, -noise))
    low = logits.sigmoid()
    high = networks.v1(low, TEXT).sigmoid()
    assert high.shape == networks.v0(low, TEXT).shape == (2, 4, 64, 64, 64)
    assert torch.equal(networks.v0(low, TEXT), networks.v0(low, other))
    assert not torch.equal(high, networks.v1(low, other).sigmoid())
    for judge, grids, condition in (
        (networks.stage1_critic, low, TEXT),
        (networks.v0_critic, high, low),
        (networks.v1_critic, high, TEXT),
    ):
        scores = judge(grids, condition)
        assert scores.shape == (2,) and not torch.equal(scores, judge(grids, condition / 2))
        assert torch.allclose(scores[:1], judge(grids[:1], condition[:1]), atol=1e-5)  # or the penalty would be wrong


@pytest.mark.parametrize("resolution", [16, 32])
@pytest.mark.parametrize("forgotten", [0, 0.25, 1])
def test_the_gate_takes_its_share_of_stage_ones_colours_and_leaves_the_geometry(resolution, forgotten):
    torch.manual_seed(0)
    refiner, low = RefinerV1(ModelConfig(gan_width=8), resolution), torch.rand(2, 4, *[resolution] * 3)
    refiner.requires_grad_(False).forget.bias += forgotten  # it starts at 0, as does the whole residual
    logits, enlarged = refiner(low, TEXT), doubled(low.logit(2e-3))
    assert torch.allclose(logits[:, :3], (1 - forgotten) * enlarged[:, :3], atol=1e-5)
    assert torch.equal(logits[:, 3], enlarged[:, 3])


def test_the_gate_reads_the_text_and_can_be_left_out():
    torch.manual_seed(0)
    refiner, low = RefinerV1(ModelConfig(gan_width=8)), torch.rand(2, 4, 32, 32, 32)
    torch.nn.init.normal_(refiner.forget.weight)
    assert (refiner(low, TEXT) - refiner(low, TEXT.flip(0)))[:, :3].abs().mean() > 0.01
    assert RefinerV1(ModelConfig(gan_width=8, gan_repaints=False)).forget is None


def test_a_critic_is_blind_to_the_colours_of_empty_space():
    critic, grids = Networks(ModelConfig(gan_width=8)).stage1_critic, torch.rand(2, 4, 32, 32, 32)
    grids[:, 3, :16] = 0
    repainted = grids.clone()
    repainted[:, :3, :16] = 1
    assert torch.equal(critic(grids, TEXT), critic(repainted, TEXT))
