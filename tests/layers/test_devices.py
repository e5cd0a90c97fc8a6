import pytest
import torch

from t2s_lab.errors import InputError
from t2s_lab.layers.devices import CHOICE, default_device, preferred_device


def test_a_gpu_is_used_unless_the_cpu_is_asked_for(gpu, monkeypatch):
    assert default_device().type == "cuda"
    monkeypatch.setenv(CHOICE, "cpu")
    assert default_device().type == "cpu"


def test_mps_is_used_only_if_it_is_asked_for(monkeypatch):
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    assert preferred_device().type != "mps"
    monkeypatch.setenv(CHOICE, "mps")
    assert preferred_device().type == "mps"


@pytest.mark.parametrize("name", ["mps", "gpu"])
def test_a_device_that_is_not_there_is_refused(monkeypatch, name):
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setenv(CHOICE, name)
    with pytest.raises(InputError, match=f"{CHOICE} is '{name}'"):
        default_device()
