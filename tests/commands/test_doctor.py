"""Each test breaks one thing in a copy, and reads what `t2s-lab doctor` says about it."""

import json
import shutil
import subprocess
import sys

import jupyter_core.paths
import pytest
import torch

from t2s_lab.cli import main
from t2s_lab.commands import doctor
from t2s_lab.storage import model_folder


@pytest.fixture
def complaint(monkeypatch, capsys):
    """Run the command with one check, which must fail, and give what it printed."""

    def run(check):
        monkeypatch.setattr(doctor, "CHECKS", {check: doctor.CHECKS[check]})
        assert main(["doctor"]) == 1
        problem, remedy = capsys.readouterr().out.splitlines()
        assert problem.split()[:2] == ["FAIL", check.__name__]
        return problem, remedy

    return run


def test_this_installation_is_sound(capsys):
    assert main(["doctor"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["ok"] * len(doctor.CHECKS)


def test_old_and_missing_packages_are_named_but_not_optional_ones(complaint, monkeypatch):
    wanted = ["numpy>=999", "not-installed", "scipy>=1", "optional; extra == 'dev'", "old; python_version < '3'"]
    monkeypatch.setattr(doctor.metadata, "requires", lambda name: wanted)
    problem, remedy = complaint(doctor.versions)
    assert "not-installed is missing" in problem
    assert remedy.endswith('-m pip install "numpy>=999" "not-installed"')


def test_a_gpu_that_cannot_compute(complaint, monkeypatch):
    def fail(*args, **kwargs):
        raise RuntimeError("no kernel image\nis available")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", fail)
    problem, remedy = complaint(doctor.device)
    assert "no kernel image is available" in problem and "T2S_LAB_DEVICE=cpu" in remedy


@pytest.fixture
def unused_card(monkeypatch):
    """NVIDIA's driver lists a card, and torch sees none."""
    listed = subprocess.CompletedProcess([], 0, "GeForce RTX 3060\n")
    monkeypatch.setattr(doctor.shutil, "which", lambda name: name)
    monkeypatch.setattr(doctor.subprocess, "run", lambda *_, **__: listed)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    return listed


@pytest.mark.parametrize(("cuda", "cause"), [(None, "has no CUDA"), ("13.0", "too old for CUDA 13.0")])
def test_a_card_that_torch_cannot_use(complaint, unused_card, monkeypatch, cuda, cause):
    monkeypatch.setattr(torch.version, "cuda", cuda)
    problem, remedy = complaint(doctor.device)
    assert "RTX 3060" in problem and cause in problem and "pytorch.org" in remedy


@pytest.mark.parametrize(("name", "value"), [("T2S_LAB_DEVICE", "cpu"), ("CUDA_VISIBLE_DEVICES", "-1")])
def test_a_card_that_is_left_alone_on_purpose(unused_card, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert doctor.device().startswith("the CPU")


def test_a_driver_with_no_card(unused_card):
    unused_card.returncode = 6
    assert doctor.device().startswith("the CPU")


def test_one_changed_bit_in_the_weights(complaint, monkeypatch, tmp_path):
    file = shutil.copytree(model_folder.SHIPPED / "default", tmp_path / "default") / "imle.safetensors"
    content = bytearray(file.read_bytes())
    content[-1] ^= 1
    file.write_bytes(content)
    monkeypatch.setattr(model_folder, "SHIPPED", tmp_path)
    problem, remedy = complaint(doctor.weights)
    assert "imle.safetensors is damaged" in problem and "--force-reinstall" in remedy


def test_a_damaged_encoder(complaint, monkeypatch, tmp_path):
    snapshot = tmp_path / "models--encoder" / "snapshots" / "commit"
    snapshot.mkdir(parents=True)
    (snapshot / "tokenizer.json").write_text("{", encoding="utf-8")
    monkeypatch.setattr("t2s_lab.text.tokenizer.fetch", lambda name, revision: snapshot)
    assert f"delete {tmp_path / 'models--encoder'}," in complaint(doctor.encoder)[1]


def test_a_kernel_from_another_python(complaint, monkeypatch, tmp_path):
    folder = tmp_path / "kernels" / "python3"
    folder.mkdir(parents=True)
    (folder / "kernel.json").write_text(
        json.dumps({"argv": [str(tmp_path / "python")], "display_name": "Python"}), encoding="utf-8"
    )
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    assert complaint(doctor.kernel)[1].endswith(f"delete {folder}")


def test_a_missing_extension(complaint, monkeypatch, tmp_path):
    monkeypatch.setattr(jupyter_core.paths, "jupyter_path", lambda name: [str(tmp_path)])
    assert complaint(doctor.widgets)[1].endswith("--no-deps jupyterlab_widgets")


def test_a_disabled_extension(complaint, monkeypatch, tmp_path):
    (tmp_path / "labconfig").mkdir()
    (tmp_path / "labconfig/page_config.json").write_text(
        json.dumps({"disabledExtensions": {"anywidget": True}}), encoding="utf-8"
    )
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    assert complaint(doctor.widgets)[1].endswith("jupyter labextension enable anywidget")


def test_a_package_that_does_not_import_stops_only_the_checks_that_need_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setattr(doctor, "CHECKS", {check: doctor.CHECKS[check] for check in (doctor.device, doctor.widgets)})
    device, widgets = doctor.examine()
    assert "ModuleNotFoundError" in device.text and device.remedy.endswith("torch")
    assert widgets.remedy is None
