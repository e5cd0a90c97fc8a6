import pytest
import torch

from t2s_lab.course.miniature import DESIGNS, PAINTS, halved, painted, toy_error, toy_furniture
from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.gan.losses import color_moments


def test_halving_keeps_the_volume_and_the_mean_color():
    grids = torch.rand(3, 4, 8, 8, 8, generator=torch.Generator().manual_seed(0))
    grids[:, 3, :4] = 0
    half, mean = halved(grids), color_moments(grids)[0]
    assert torch.allclose(8 * half[:, 3].sum((1, 2, 3)), grids[:, 3].sum((1, 2, 3)))
    assert torch.allclose(color_moments(half)[0], mean, atol=1e-3)
    assert torch.allclose(half[:, :3, 0, 0, 0], mean)  # which is empty


def test_painting_gives_each_grid_its_own_color_and_keeps_its_alpha():
    grids = torch.rand(2, 4, 4, 4, 4, generator=torch.Generator().manual_seed(0))
    result = painted(grids, [2, 0])
    mean, variance = color_moments(result)
    assert torch.allclose(mean, torch.tensor([PAINTS["blue"], PAINTS["red"]]), atol=1e-4) and variance.max() < 1e-6
    assert torch.equal(result[:, 3], grids[:, 3])


def test_a_fakes_error_is_its_distance_to_the_nearest_design_of_its_own_caption():
    toys = torch.zeros(2, 2, 4, 2, 2, 2)
    toys[0, 1], toys[1, :, 3] = 1, 1  # nothing or a white cube; and two black cubes
    assert toy_error(toys[:, 0], toys) == toy_error(toys[:, 1], toys) == 0
    assert toy_error(torch.ones(2, 4, 2, 2, 2), toys) == pytest.approx((0 + 24**0.5) / 2)


def test_each_toy_has_its_captions_color_and_designs_differ():
    captions, grids = toy_furniture(furniture(200))
    assert grids.shape == (6, DESIGNS, 4, 16, 16, 16)
    for caption, designs in zip(captions, grids):
        assert torch.allclose(color_moments(designs)[0], torch.tensor(PAINTS[caption.split()[1]]), atol=1e-4)
    assert len(grids[:, :, 3].flatten(0, 1).unique(dim=0)) == 2 * DESIGNS
