import pytest
import torch

from t2s_lab.storage.model_folder import read_weights, write_weights
from t2s_lab.storage.quantize import quantized


@pytest.mark.parametrize("size", [(200, 150), (40, 40, 4, 4)])
def test_a_weight_comes_back_within_half_a_step_of_its_own_row(tmp_path, size):
    torch.manual_seed(0)
    weight = torch.randn(size) * torch.logspace(-3, 1, size[0]).view(-1, *[1] * (len(size) - 1))
    weight[0] = 0
    path = tmp_path / "network.safetensors"
    write_weights(path, quantized({"weight": weight, "bias": torch.tensor([0.5]), "steps": torch.tensor(3)}))
    back, _ = read_weights(path)
    assert path.stat().st_size < 1.1 * weight.numel()
    assert (back["bias"].item(), back["steps"].item()) == (0.5, 3)
    errors, largest = ((each).abs().flatten(1).amax(1) for each in (back["weight"] - weight, weight))
    assert (errors <= largest / 253).all()
