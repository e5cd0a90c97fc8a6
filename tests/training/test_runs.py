"""A run is never lost, overwritten or silently changed."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from accelerate import PartialState
from accelerate.state import AcceleratorState

import t2s_lab
from t2s_lab import InputError, TrainingError
from t2s_lab.storage.files import cache_dir
from t2s_lab.storage.tensors import read_tensors, write_tensors
from t2s_lab.training.run import Run, read_metrics
from t2s_lab.training.stages.autoencoder import AutoEncoderStage

pytestmark = pytest.mark.slow
OFTEN = {"run.checkpoint_seconds": 0}


def checksums(folder):
    return {path.name: read_tensors(path, 2)[1]["checksum"] for path in folder.glob("*.safetensors")}


def interrupt_at(stage, step):
    def watcher(row, picture):
        if (row["stage"], row["step"]) == (stage, step):
            raise KeyboardInterrupt

    return watcher


@pytest.fixture
def train(micro, tmp_path):
    def train(stage="autoencoder", changes=OFTEN, **options):
        return t2s_lab.train(stage, tmp_path / "run", preset="tiny", settings=micro | changes, cpu=True, **options)

    return train


@pytest.fixture
def halfway(train, tmp_path):
    """The checkpoint of a run that was interrupted after step 10."""
    with pytest.raises(KeyboardInterrupt):
        train(watcher=interrupt_at("autoencoder", 10))
    return tmp_path / "run" / "autoencoder.checkpoint"


def test_a_run_holds_its_config_metrics_and_pictures_and_can_be_used(micro_run):
    run = Run.open(micro_run)
    assert set(run.stages.values()) == {"finished"} and len(run.stages) == 7
    assert {row["stage"] for row in run.metrics()} == set(run.stages)
    assert {path.name.split("-")[0] for path in (micro_run / "samples").glob("*.png")} == set(run.stages)
    model = t2s_lab.load(micro_run)
    assert model.edit(model.generate("a red chair"), "a blue chair").voxels(16).shape == (16, 16, 16, 4)


def test_an_interrupted_run_resumes_to_the_same_weights_and_log(halfway, train, micro_run):
    assert read_tensors(halfway, 2)[1]["step"] == 10
    with pytest.raises(KeyboardInterrupt):
        train("all", watcher=interrupt_at("flow", 10))
    folder = t2s_lab.train("all", halfway.parent, cpu=True)  # it remembers its settings
    assert checksums(folder) == checksums(micro_run)
    assert Run.open(folder).metrics() == Run.open(micro_run).metrics()


def signal_during(step, number, monkeypatch):
    forward = AutoEncoderStage.forward

    def signalled(stage, *args):
        if stage.step == step - 1:
            signal.raise_signal(number)
            signal.raise_signal(number)  # as a launcher and its process group both send it
        return forward(stage, *args)

    monkeypatch.setattr(AutoEncoderStage, "forward", signalled)


def test_an_interrupt_within_a_step_loses_no_step_and_no_row_of_the_log(train, tmp_path, micro_run, monkeypatch):
    before = signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        signal_during(13, signal.SIGINT, patch)
        train(changes={})
    assert read_tensors(tmp_path / "run" / "autoencoder.checkpoint", 2)[1]["step"] == 13
    assert (signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)) == before
    folder = train(changes={})
    assert checksums(folder).items() <= checksums(micro_run / "before-joint").items()
    assert Run.open(folder).metrics() == Run.open(micro_run).metrics()[:2]


def test_a_program_s_own_handler_is_called_after_the_save_and_may_let_the_run_go_on(train, tmp_path, monkeypatch):
    steps, checkpoint = [], tmp_path / "run" / "autoencoder.checkpoint"
    signal_during(3, signal.SIGTERM, monkeypatch)
    before = signal.signal(signal.SIGTERM, lambda *_: steps.append(read_tensors(checkpoint, 2)[1]["step"]))
    try:
        assert Run.open(train(changes={})).stages == {"autoencoder": "finished"}
    finally:
        signal.signal(signal.SIGTERM, before)
    assert steps == [3]


def test_another_thread_can_train(train):
    with ThreadPoolExecutor() as pool:
        folder = pool.submit(train, changes={"autoencoder.steps": 1}).result()
    assert Run.open(folder).stages == {"autoencoder": "finished"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
def test_sigterm_to_a_process_and_its_loader_saves_first(micro, tmp_path):
    settings = micro | {"autoencoder.steps": 100_000, "run.workers": 1}
    command = [sys.executable, "-m", "t2s_lab", "train", "autoencoder", "--cpu", "--preset", "tiny", "-o", tmp_path]
    command += ["--set", *(f"{name}={value}" for name, value in settings.items())]
    with subprocess.Popen(command, start_new_session=True) as process:
        while not read_metrics(tmp_path) and process.poll() is None:
            time.sleep(0.1)
        os.killpg(process.pid, signal.SIGTERM)
    assert process.returncode == -signal.SIGTERM
    assert read_tensors(tmp_path / "autoencoder.checkpoint", 2)[1]["step"] >= read_metrics(tmp_path)[-1]["step"]


def test_a_stage_keeps_the_model_that_it_started_from(micro_run, tmp_path):
    folder = shutil.copytree(micro_run, tmp_path / "run")
    t2s_lab.train("connectivity", folder, settings={"connectivity.steps": 1}, cpu=True)
    assert checksums(folder / "before-connectivity") == checksums(micro_run) != checksums(folder)
    assert sorted(path.name for path in folder.glob("before-*")) == ["before-connectivity", "before-joint"]
    kept, original = (
        t2s_lab.load(each).generate("a chair", force=True) for each in (folder / "before-connectivity", micro_run)
    )
    assert (kept.voxels(16) == original.voxels(16)).all()


@pytest.mark.parametrize("damage", [lambda content: content[:-99], lambda content: content[:-9] + b"123456789"])
def test_damaged_caches_are_made_again(train, micro_run, damage):
    train()
    folder = train("text")
    damaged = [*folder.glob("cache/*.safetensors"), *cache_dir().glob("captions-*/features.bin")]
    assert {path.suffix for path in damaged} == {".safetensors", ".bin"}
    for path in damaged:
        path.write_bytes(damage(path.read_bytes()))
    Run(folder, Run.open(folder).settings, Run.open(folder).data, {"autoencoder": "finished"}).save()
    (folder / "text.safetensors").unlink()
    assert checksums(train("text")) == checksums(micro_run / "before-joint")


def test_accelerate_keeps_nothing_from_one_call_to_the_next(train, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("ACCELERATE_TORCH_DEVICE", "meta")
        assert PartialState().device.type == "meta"  # as if an earlier cell had trained on a GPU
    devices = []
    train(changes={"autoencoder.steps": 1}, watcher=lambda *_: devices.append(PartialState().device.type))
    assert devices == ["cpu"]
    assert not PartialState._shared_state and not AcceleratorState._shared_state  # which notebook_launcher demands
    assert os.environ["PYTORCH_NVML_BASED_CUDA_CHECK"] == "1"


def test_a_killed_process_resumes_to_the_same_weights(micro, tmp_path):
    settings = micro | OFTEN | {"autoencoder.steps": 120}
    command = [
        sys.executable,
        "-m",
        "t2s_lab",
        "train",
        "autoencoder",
        "--cpu",
        "--preset",
        "tiny",
        "-o",
        tmp_path / "a",
    ]
    command += ["--set", *(f"{name}={value}" for name, value in settings.items())]
    with subprocess.Popen(command) as process:
        while not (tmp_path / "a" / "autoencoder.checkpoint").exists() and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    assert process.returncode == (1 if os.name == "nt" else -signal.SIGKILL)
    for name in "ab":
        t2s_lab.train("autoencoder", tmp_path / name, preset="tiny", settings=settings, cpu=True)
    assert checksums(tmp_path / "a") == checksums(tmp_path / "b")


def test_a_full_disk_leaves_the_last_checkpoint_whole(halfway, train, monkeypatch):
    def full_for_checkpoints(descriptor):
        if os.fstat(descriptor).st_size > 500_000:
            raise OSError(errno.ENOSPC, "No space left on device")

    before = halfway.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(OSError, match=r"No space left.*autoencoder.checkpoint"):
        patch.setattr(os, "fsync", full_for_checkpoints)
        train()
    assert halfway.read_bytes() == before
    assert not list(halfway.parent.glob("*.partial"))
    assert Run.open(train()).stages == {"autoencoder": "finished"}


@pytest.mark.parametrize(
    "damage", [lambda content: content[:-99], lambda content: content[:-9] + b"123456789", lambda _: b""]
)
def test_a_damaged_checkpoint_is_refused(halfway, train, damage):
    halfway.write_bytes(damage(halfway.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        train()


def test_a_checkpoint_of_a_newer_format_is_refused(halfway, train):
    write_tensors(halfway, {"x": torch.ones(1)}, 99)
    with pytest.raises(InputError, match="upgrade"):
        train()


def test_a_new_run_never_overwrites_an_old_one(micro_run, micro, tmp_path):
    folder = shutil.copytree(micro_run, tmp_path / "run")
    for options in (
        {"preset": "default"},
        {"settings": {"seed": 1}},
        {"settings": {"flow.lr": 1}},
        {"fine_tune": "default"},
    ):
        with pytest.raises(InputError, match="another folder"):
            t2s_lab.train("all", folder, cpu=True, **options)
    t2s_lab.train("all", folder, preset="tiny", settings=micro, cpu=True)
    assert checksums(folder) == checksums(micro_run)


def test_a_folder_with_other_files_is_left_alone(train, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "essay.txt").write_text("mine", encoding="utf-8")
    with pytest.raises(InputError, match="not an empty folder"):
        train()
    assert [path.name for path in (tmp_path / "run").iterdir()] == ["essay.txt"]


def test_two_runs_cannot_share_a_folder(train):
    def second_run(row, picture):
        train()

    with pytest.raises(InputError, match="another process"):
        train(watcher=second_run)


def test_a_stage_needs_those_before_it(train):
    with pytest.raises(InputError, match="needs the autoencoder stage"):
        train("flow")


def test_a_loss_that_turns_nan_stops_the_run_and_spares_the_checkpoint(halfway, train, monkeypatch):
    forward, before = AutoEncoderStage.forward, halfway.read_bytes()
    monkeypatch.setattr(AutoEncoderStage, "forward", lambda *args: {"shape": forward(*args)["shape"] * torch.nan})
    with pytest.raises(TrainingError, match=r"NaN.*autoencoder.lr"):
        train()
    assert halfway.read_bytes() == before


def test_running_out_of_memory_names_the_setting_and_lowering_it_works(train, monkeypatch):
    def too_large(*args):
        raise torch.OutOfMemoryError

    with monkeypatch.context() as patch, pytest.raises(TrainingError, match=r"lower autoencoder.batch_size \(now 4\)"):
        patch.setattr(AutoEncoderStage, "forward", too_large)
        train()
    folder = train(changes={"autoencoder.batch_size": 2})
    assert json.loads((folder / "config.json").read_text(encoding="utf-8"))["settings"]["autoencoder.batch_size"] == 2
