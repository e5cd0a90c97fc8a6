"""The wrong colours that give v1 a reason to read its caption."""

import pytest
import torch

from t2s_lab.training.stages.gan.warm_start import miscolor


@pytest.fixture
def grids():
    """Each has one colour above and another below."""
    torch.manual_seed(0)
    colors = torch.rand(400, 3, 1, 2, 1).repeat_interleave(2, 3).expand(-1, -1, 4, -1, 4)
    return torch.cat([colors, torch.rand(400, 1, 4, 4, 4)], 1)


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_its_share_of_the_grids_changes_colour_and_none_changes_shape(grids, share):
    wrong = miscolor(grids, share)
    assert (wrong != grids).flatten(1).any(1).float().mean() == pytest.approx(share, abs=0.06 if share % 1 else 0)
    assert torch.equal(wrong[:, 3], grids[:, 3])
    assert wrong.min() >= 0 and wrong.max() <= 1


def test_the_borders_between_colours_stay(grids):
    below, above = (half.flatten(2) for half in miscolor(grids, 1)[:, :3].chunk(2, 3))
    assert max(below.std(2).max(), above.std(2).max()) < 1e-6
    assert ((below - above).abs().amax((1, 2)) > 0.02).float().mean() > 0.9


def test_a_wrong_colour_says_nothing_of_the_true_one(grids):
    true, wrong = grids[:, :3, 0, 0, 0], miscolor(grids, 1)[:, :3, 0, 0, 0]
    assert torch.corrcoef(torch.cat([true, wrong], 1).T)[:3, 3:].abs().max() < 0.2
