"""Each way to train takes real steps, and on real data learns."""

import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

import t2s_lab
from t2s_lab.data.dataset import Dataset
from t2s_lab.data.prepare import prepare
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import iou
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.encoding import encode_voxels
from t2s_lab.inference.networks import Networks
from t2s_lab.storage.model_folder import read_config, write_config
from t2s_lab.storage.tensors import read_tensors
from t2s_lab.training.run import Run

pytestmark = pytest.mark.slow


def moved(folder, name):
    """Whether training changed a network from where its seed, or its download, had put it."""
    torch.manual_seed(0)
    config, _ = read_config(folder)
    first, last = (Networks(config, place).build(name).state_dict() for place in (None, folder))
    return any(not torch.equal(first[key], last[key]) for key in first)


def test_the_paper_preset_takes_real_steps_in_every_stage(tmp_path):
    stages = ("autoencoder", "text", "joint", "imle", "flow", "manipulation")
    settings = {"shapes": 6, "joint.cyclic_shapes": 1, "manipulation.cyclic_shapes": 1}
    settings |= {f"{name}.{key}": 2 for name in stages for key in ("steps", "batch_size")}
    folder = t2s_lab.train("all", tmp_path / "paper", preset="paper", settings=settings, cpu=True)
    assert Run.open(folder).stages == dict.fromkeys(stages, "finished")
    assert all(moved(folder, name) for name in ("autoencoder", "bert", "text", "imle", "flow", "manipulation"))
    assert t2s_lab.load(folder).generate("a chair", force=True).voxels(16).shape == (16, 16, 16, 4)


def test_the_end_to_end_strategy_needs_no_earlier_stage(tmp_path, micro):
    settings = micro | {
        "autoencoder.steps": 0,
        "text.steps": 0,
        "joint.train_encoders": True,
        "joint.resolutions": "16,32,64",
    }
    folder = t2s_lab.train("all", tmp_path / "run", preset="tiny", settings=settings, cpu=True)
    assert Run.open(folder).metrics()[0].keys() >= {"shape", "color", "regression", "cyclic"}
    assert moved(folder, "autoencoder") and moved(folder, "text")


def test_spawned_loaders_and_no_loaders_give_the_same_weights(tmp_path, micro, micro_run):
    for name in "autoencoder", "text":
        t2s_lab.train(name, tmp_path / "run", preset="tiny", settings=micro | {"run.workers": 1}, cpu=True)
    ours, theirs = (read_tensors(folder / "text.safetensors", 2)[1] for folder in (tmp_path / "run", micro_run))
    assert ours == theirs


def test_two_processes_train_every_stage(tmp_path, micro, micro_run):
    command = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--local-addr=127.0.0.1",
        "--nproc-per-node=2",
    ]
    command += ["-m", "--", "t2s_lab", "train", "all", "--cpu", "--preset", "tiny", "-o", tmp_path / "run"]
    subprocess.run([*command, "--set", *(f"{name}={value}" for name, value in micro.items())], check=True, timeout=900)
    two, one = Run.open(tmp_path / "run"), Run.open(micro_run)
    assert two.stages == one.stages
    assert len(two.metrics()) == len(one.metrics())  # one of them wrote the log
    assert two.metrics()[0]["shape"] != one.metrics()[0]["shape"]  # and the other's batches counted


def test_mixed_precision_trains_every_stage(tmp_path, micro):
    folder = t2s_lab.train("all", tmp_path / "run", preset="tiny", settings=micro | {"run.precision": "bf16"}, cpu=True)
    assert len(Run.open(folder).stages) == 7


@pytest.fixture(scope="module")
def real_shapes(test_data, tmp_path_factory):
    """The 11 Text2Shape shapes, all for training."""
    folder, source = tmp_path_factory.mktemp("real"), test_data / "text2shape"
    (folder / "train.txt").write_text("\n".join(path.stem for path in source.rglob("*.nrrd")), encoding="utf-8")
    prepare(source, folder / "data", splits=folder, progress=False)
    return folder / "data"


def test_real_shapes_go_through_every_stage_and_are_overfitted(real_shapes, tmp_path, micro):
    settings = micro | {"autoencoder.steps": 700, "autoencoder.batch_size": 8, "autoencoder.latent_noise": 0}
    model = t2s_lab.load(
        t2s_lab.train("all", tmp_path / "run", preset="tiny", data=real_shapes, settings=settings, cpu=True)
    )
    shapes, autoencoder = list(map(Dataset(real_shapes).voxels, range(11))), model.networks.autoencoder
    grids = [Decoded(autoencoder, latent).grid(64) for latent in encode_voxels(autoencoder, shapes)]
    score = np.mean([iou(filled(grid), shape.alpha > 127) for grid, shape in zip(grids, shapes)])
    print(f"IoU {score:.3f}")
    assert score >= 0.9
    shape = model.generate("a brown table", force=True)
    recolored = model.edit(shape, "a grey table", change="color")  # with no pairs, by the paper's method
    assert torch.equal(recolored.shape_latent, shape.shape_latent)
    assert not torch.equal(recolored.color_latent, shape.color_latent)


def test_fine_tuning_starts_from_the_shipped_weights(real_shapes, tmp_path, micro, model):
    settings = micro | {"autoencoder.steps": 2, "autoencoder.lr": 1e-4}
    folder = t2s_lab.train(
        "all", tmp_path / "run", preset="tiny", data=real_shapes, fine_tune="default", settings=settings, cpu=True
    )
    tuned, shipped = (each.networks.autoencoder.encoder.first.weight for each in (t2s_lab.load(folder), model))
    assert 0 < (tuned - shipped).abs().max() < 0.01


def test_a_fine_tuned_run_goes_on_after_its_starting_model_has_changed(tmp_path, micro, micro_run):
    start = shutil.copytree(micro_run, tmp_path / "start")
    options = {"preset": "tiny", "fine_tune": start, "cpu": True}
    settings = micro | {"flow.least_named_share": 0.1, "editor.color_only": True, "editor.recolorings": 2}
    t2s_lab.train("flow", tmp_path / "run", settings=settings, **options)
    config, stored = read_config(start)
    write_config(start, replace(config, word_reach=4.0), data=stored["data"])
    folder = t2s_lab.train("editor", tmp_path / "run", settings=settings, **options)
    before, after = (t2s_lab.load(each).networks.editor for each in (micro_run, folder))
    assert torch.equal(before.shape.output.weight, after.shape.output.weight)
    assert not torch.equal(before.color.output.weight, after.color.output.weight)
