"""The voxel GAN trains through the same loop as the implicit model."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch

import t2s_lab
from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.data.prepare import prepare
from t2s_lab.inference.networks import Networks
from t2s_lab.storage.tensors import read_tensors
from t2s_lab.training.order import GAN
from t2s_lab.training.overrides import override
from t2s_lab.training.run import Run

pytestmark = pytest.mark.slow
ADVERSARIAL = "stage1", "v0", "v1"
MICRO = {"shapes": 24, "run.checkpoint_seconds": 0, "model.gan_width": 8}
MICRO |= {f"{name}.{key}": 2 for name in GAN for key in ("steps", "batch_size")}
MICRO |= {f"{name}.critic_steps": 2 for name in ADVERSARIAL}
LONGER = MICRO | {"stage1.steps": 14}


def train(folder, stage="gan", preset="tiny", settings=MICRO, **more):
    return t2s_lab.train(stage, folder, preset=preset, settings=settings, cpu=True, **more)


def checksums(folder):
    return {path.name: read_tensors(path, 2)[1]["checksum"] for path in folder.glob("*.safetensors")}


@pytest.fixture(scope="module")
def gan_run(tmp_path_factory, own_cache):
    return train(tmp_path_factory.mktemp("gan") / "run", settings=LONGER)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_preset_takes_real_steps_with_every_generator_and_critic(tmp_path, preset):
    settings = {name: value for name, value in MICRO.items() if name != "model.gan_width" and "warm" not in name}
    settings |= {"shapes": 6} | {f"{name}_warm.steps": 0 for name in ADVERSARIAL}
    run = Run.open(train(tmp_path / "run", preset=preset, settings=settings))
    assert [row["stage"] for row in run.metrics() if {"critic", "penalty", "generator"} <= row.keys()] == [*ADVERSARIAL]
    assert len(checksums(run.folder)) == 7
    assert t2s_lab.load(run.folder).generate("a chair", force=True).rgba().shape == (64, 64, 64, 4)


@pytest.mark.parametrize("name", ADVERSARIAL)
def test_each_loss_reaches_its_own_player_alone(gan_run, name):
    settings = Run.open(gan_run).settings
    stage = GAN[name][0](Networks(settings.model, gan_run), furniture(24), settings)
    batch = stage.draw(np.random.default_rng(0))
    assert stage(batch, 1).keys() == {"critic", "penalty"}
    stage.step = 1  # the generator's turn
    losses = stage(batch, 1)
    assert ("consistency" in losses) == (name != "stage1")
    for kind, loss in losses.items():
        stage.zero_grad()
        loss.backward(retain_graph=True)
        reached = [
            any(w.grad is not None and w.grad.any() for w in player.parameters()) for player, _ in stage.players()
        ]
        assert reached == ([True, False] if kind in ("critic", "penalty") else [False, True]), kind


@pytest.mark.parametrize("share", [0, 1])
def test_miscoloring_changes_the_colours_that_v1_is_given_and_not_the_geometry(gan_run, share):
    settings = override(Run.open(gan_run).settings, {"v1_warm.miscolored": share})
    networks, seen = Networks(settings.model, gan_run), {}
    stage = GAN["v1_warm"][0](networks, furniture(24), settings)
    networks.stage1.register_forward_hook(lambda _, inputs, logits: seen.update(made=logits.sigmoid()))
    networks.v1.register_forward_pre_hook(lambda _, inputs: seen.update(given=inputs[0]))
    stage(stage.draw(np.random.default_rng(0)), 1)
    assert torch.equal(seen["given"][:, 3], seen["made"][:, 3])
    assert torch.equal(seen["given"], seen["made"]) == (share == 0)


def test_an_interrupted_gan_resumes_to_the_same_weights(tmp_path, gan_run):
    def interrupt(row, picture):
        if (row["stage"], row["step"]) == ("stage1", 14):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "run", settings=LONGER, watcher=interrupt)
    assert t2s_lab.load(tmp_path / "run").stage == "stage1"  # all that there is so far
    with pytest.raises(t2s_lab.InputError, match="needs the stage1 stage"):
        train(tmp_path / "run", "v0", settings=LONGER)
    assert checksums(train(tmp_path / "run", settings=LONGER)) == checksums(gan_run)


def test_two_processes_train_every_stage(tmp_path, gan_run):
    command = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    command += ["--nproc-per-node=2", "-m", "--", "t2s_lab", "train", "gan", "--cpu", "--preset", "tiny"]
    command += ["-o", tmp_path / "run", "--set", *(f"{name}={value}" for name, value in LONGER.items())]
    subprocess.run(command, check=True, timeout=900)
    assert Run.open(tmp_path / "run").stages == dict.fromkeys(GAN, "finished")
    assert checksums(tmp_path / "run")["v1.safetensors"] != checksums(gan_run)["v1.safetensors"]


def test_real_shapes_train_in_mixed_precision(tmp_path, test_data):
    prepare(test_data / "text2shape", tmp_path / "data", progress=False)
    folder = train(tmp_path / "run", data=tmp_path / "data", settings=MICRO | {"run.precision": "bf16"})
    assert t2s_lab.load(folder, stage="v0").generate("a table", force=True).logits.isfinite().all()


def test_fine_tuning_starts_from_the_shipped_gan(tmp_path):
    settings = {name: value for name, value in MICRO.items() if "model" not in name} | {"v0_warm.lr": 1e-4}
    folder = train(tmp_path / "run", "v0_warm", settings=settings, fine_tune="voxel-gan")
    tuned, shipped = (t2s_lab.load(name, "cpu").networks for name in (folder, "voxel-gan"))
    assert 0 < (tuned.v0.look.weight - shipped.v0.look.weight).abs().max() < 0.01
    assert torch.equal(tuned.v1.look.weight, shipped.v1.look.weight)


def test_one_folder_holds_one_model(gan_run, micro_run, micro):
    for stage, folder in ("all", gan_run), ("gan", micro_run):
        before = checksums(folder)
        with pytest.raises(t2s_lab.InputError, match="a run of the other model"):
            t2s_lab.train(stage, folder, cpu=True)
        assert checksums(folder) == before


def test_a_run_that_was_stored_without_the_gans_settings_goes_on(tmp_path, micro_run, micro):
    folder = shutil.copytree(micro_run, tmp_path / "run")
    stored = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    stored["model"] = {name: value for name, value in stored["model"].items() if not name.startswith("gan_")}
    stored["settings"] = {
        name: value
        for name, value in stored["settings"].items()
        if name.split(".")[0] not in GAN and "momentum" not in name
    }
    del stored["stages"]["editor"]
    (folder / "editor.safetensors").unlink()
    (folder / "config.json").write_text(json.dumps(stored), encoding="utf-8")
    assert checksums(train(folder, "all", settings=micro)) == checksums(micro_run)


def test_the_implicit_model_cannot_start_from_a_gan(tmp_path):
    with pytest.raises(t2s_lab.InputError, match="starts from a voxel GAN"):
        t2s_lab.train("all", tmp_path / "run", fine_tune="voxel-gan", settings={"shapes": 24}, cpu=True)
