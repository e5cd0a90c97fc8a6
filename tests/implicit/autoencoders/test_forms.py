import pytest
import torch
import torch.nn.functional as F

from t2s_lab.data.points import TrueFields
from t2s_lab.implicit.autoencoders.patches import PatchEncoder
from t2s_lab.implicit.autoencoders.planes import COLUMNS, ROWS, sample_triplane
from t2s_lab.implicit.cyclic import cyclic_loss, recode, rescan
from t2s_lab.layers.latent import Latent


def gradient_size(module):
    return sum(weight.grad.abs().sum() for weight in module.parameters() if weight.grad is not None)


def test_the_cyclic_loss_reaches_both_decoders(autoencoder, scan, words):
    autoencoder.encoder.requires_grad_(False)
    latent = autoencoder.encode(scan).detach()
    cyclic_loss(recode(autoencoder, autoencoder.decode(latent, words), 2, 16), latent).backward()
    assert gradient_size(autoencoder.shape_decoder) > 0
    assert gradient_size(autoencoder.color_decoder) > 0


def test_a_real_shape_scanned_at_full_size_is_itself(scan):
    again = rescan(TrueFields(scan), 2, 64, torch.device("cpu"))
    assert torch.allclose(again.grids[:, -1], scan.grids[:, -1], atol=2e-3)
    assert torch.equal(TrueFields(scan).paint(scan.points).colors, scan.colors)


def test_the_colour_latent_cannot_move_the_surface(autoencoder, scan, config):
    latent = autoencoder.encode(scan)
    other = Latent(latent.shape, latent.color + 1)
    first, second = autoencoder.decode(latent), autoencoder.decode(other)
    assert torch.equal(first.occupancy(scan.points), second.occupancy(scan.points))
    assert not torch.equal(first.paint(scan.points).colors, second.paint(scan.points).colors)


def test_untrained_words_leave_a_trained_decoder_as_it_was(autoencoder, scan, words):
    latent = autoencoder.encode(scan)
    wordless, worded = autoencoder.decode(latent), autoencoder.decode(latent, words)
    assert torch.equal(wordless.occupancy(scan.points), worded.occupancy(scan.points))
    assert torch.allclose(worded.paint(scan.points).attention.sum(-1), torch.ones(2, 64))


def test_encoding_and_decoding_at_once_is_the_same_as_in_turn(autoencoder, scan, config):
    latent, fields = autoencoder(scan, torch.zeros(2, config.shape_dim))
    assert torch.allclose(fields.occupancy(scan.points), autoencoder.decode(latent).occupancy(scan.points), atol=1e-3)


def test_planes_are_sampled_as_grid_sample_does_with_the_same_gradient():
    torch.manual_seed(0)
    planes, points = torch.randn(2, 3, 32, 32, 4, requires_grad=True), torch.rand(2, 50, 3) * 0.98 - 0.49
    expected = sum(
        F.grid_sample(planes[:, index].permute(0, 3, 1, 2), 2 * points[:, None, :, [column, row]], align_corners=True)
        for index, (row, column) in enumerate(zip(ROWS, COLUMNS))
    )[:, :, 0].mT
    found = sample_triplane(planes, points)
    assert torch.allclose(found, expected, atol=1e-4)
    gradients = [torch.autograd.grad(values.square().sum(), planes)[0] for values in (found, expected)]
    assert torch.allclose(*gradients, atol=1e-3)


def test_the_patch_encoder_reads_each_shape_apart_from_its_batch(scan):
    encoder, alpha = PatchEncoder(16, 8), scan.grids[:, -1]
    assert encoder(alpha)[1].tolist() == pytest.approx(encoder(alpha[1:])[0].tolist(), abs=1e-4)
