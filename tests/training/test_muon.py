import pytest
import torch

from t2s_lab.training.muon import orthogonalize


@pytest.mark.parametrize("size", [(16, 64), (64, 16)])
def test_singular_values_come_near_one_and_directions_stay(size):
    matrix = torch.randn(size, generator=torch.Generator().manual_seed(0))
    u, _, v = torch.linalg.svd(matrix, full_matrices=False)
    core = u.T @ orthogonalize(matrix) @ v.T
    assert torch.allclose(core, core.diag().diag(), atol=1e-3)
    assert core.diag().min() > 0.6 and core.diag().max() < 1.25


def test_a_zero_gradient_takes_no_step():
    assert not orthogonalize(torch.zeros(16, 16)).any()
