import pytest
import torch

from t2s_lab.cli import main
from t2s_lab.commands import doctor_gpu
from t2s_lab.inference.drawing import DecodedPlanes


@pytest.fixture
def report(monkeypatch, capsys):
    """Run the command with just these checks, and give its status and its lines."""

    def run(*names):
        checks = doctor_gpu.checks()
        monkeypatch.setattr(doctor_gpu, "checks", lambda: {name: checks[name] for name in names})
        return main(["doctor", "--gpu"]), capsys.readouterr().out.splitlines()

    return run


@pytest.mark.slow
def test_a_sound_gpu(gpu, report):
    names = [name for name in doctor_gpu.checks() if name not in doctor_gpu.STAGES or name == "latent_gan"]
    status, lines = report(*names)
    assert status == 0 and {"default", "voxel-gan"} < set(names)
    assert [line.split()[:2] for line in lines] == [["ok", name] for name in ("gpu", *names)]


@pytest.mark.slow
def test_a_gpu_that_gives_wrong_answers(gpu, report, monkeypatch):
    values = DecodedPlanes.values
    monkeypatch.setattr(
        DecodedPlanes, "values", lambda self, side: values(self, side) + 2 * (self.device.type == "cuda")
    )
    status, lines = report("default")
    assert status == 1 and lines[1].startswith("FAIL") and "not the CPU's" in lines[1]


def test_no_gpu(report, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    status, (problem, remedy) = report("default")
    assert status == 1 and "no GPU" in problem and "Colab" in remedy
