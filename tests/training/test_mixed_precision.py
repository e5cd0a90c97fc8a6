"""Whole runs on a GPU, real or pretend, in the precisions that Accelerate gives it."""

import math

import pytest
import torch

import t2s_lab
from t2s_lab.training.order import BY_NAME, GAN, IMPLICIT, STAGES
from t2s_lab.training.run import read_metrics
from t2s_lab.training.stages.priors import ImleStage
from t2s_lab.training.train import best_precision

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("gpu")]
# Three steps are a whole round of a GAN's turns.
BRIEF = {"shapes": 24} | {f"{name}.{key}": 3 for name in STAGES for key in ("steps", "batch_size")}


@pytest.fixture(autouse=True)
def one_preview(monkeypatch):
    monkeypatch.setattr("t2s_lab.training.stage.PREVIEWS", 1)


@pytest.mark.parametrize(("precision", "dtype"), [("bf16", torch.bfloat16), ("fp16", torch.float16)])
@pytest.mark.parametrize("stages", [IMPLICIT | BY_NAME, GAN], ids=["implicit", "gan"])
def test_every_stage_trains(tmp_path, stages, precision, dtype):
    products = set()

    def note(module, inputs, output):
        if isinstance(module, torch.nn.Linear) and output.requires_grad:
            products.add((output.device.type, output.dtype))

    with torch.nn.modules.module.register_module_forward_hook(note):
        for name in stages:
            t2s_lab.train(name, tmp_path / "run", preset="tiny", settings=BRIEF | {"run.precision": precision})
    rows = read_metrics(tmp_path / "run")
    assert {row["stage"] for row in rows} == set(stages)
    assert products == {("cuda", dtype)}
    assert all(math.isfinite(value) for row in rows for name, value in row.items() if name != "stage")
    assert t2s_lab.load(tmp_path / "run", "cpu").generate("a red chair", force=True).latent.isfinite().all()


def test_an_overflow_in_one_optimiser_spoils_no_weight_of_another(tmp_path, micro_run, monkeypatch):
    forward = ImleStage.forward

    def overflowing(stage, *inputs):
        bias = next(weight for weight in stage.parameters() if weight.ndim == 1)  # Adam's, while Muon has the matrices
        if stage.step == 1:
            handles.append(bias.register_hook(lambda gradient: gradient * torch.nan))
        elif handles:
            handles.pop().remove()
        return forward(stage, *inputs)

    handles = []
    monkeypatch.setattr(ImleStage, "forward", overflowing)
    settings = BRIEF | {"run.precision": "fp16"}
    run = t2s_lab.train("imle", tmp_path / "run", preset="tiny", fine_tune=micro_run, settings=settings)
    assert all(weight.isfinite().all() for weight in t2s_lab.load(run).networks.imle.parameters())


def test_an_older_gpu_trains_in_float32_unless_asked(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation=True: including_emulation)
    assert best_precision() == "no"
