"""What finishes a model: the connectivity stage, and contradictions for the flow."""

import shutil
from types import SimpleNamespace

import pytest
import torch

import t2s_lab
from t2s_lab.data.dataset import Record
from t2s_lab.inference.networks import Networks
from t2s_lab.training.captions import multi_hot
from t2s_lab.training.run import Run
from t2s_lab.training.stages.connectivity import ConnectivityStage
from t2s_lab.training.stages.contradictions import Contradictions
from t2s_lab.training.start import open_run

ATTRIBUTES = ["kind=table", "legs=4", "legs=6", "outline=square", "color=red", "color=blue"]


def contradicted(*stated):
    """The attributes that were added to a hundred captions which state these."""
    shapes = [["kind=table", "legs=4", "outline=square"], ["kind=table", "legs=6"]]
    dataset = SimpleNamespace(records=[Record("", "train", [], attributes) for attributes in shapes])
    marks = multi_hot([stated] * 100, ATTRIBUTES).float()
    Contradictions(dataset, [0, 1], ATTRIBUTES, torch.device("cpu")).add_to(marks)
    assert (marks.sum(1) <= len(stated) + 1).all()
    return {attribute for attribute, marked in zip(ATTRIBUTES, marks.any(0)) if marked} ^ set(stated)


def test_a_contradiction_is_an_attribute_that_no_shape_has_with_those_stated():
    assert contradicted("kind=table", "legs=4", "color=red") == {"legs=6"}


def test_a_caption_that_excludes_nothing_is_left_alone():
    assert contradicted("kind=table", "color=red") == set()


def test_training_cannot_tell_a_held_out_combination_from_an_impossible_one():
    assert contradicted("outline=square") == {"legs=6"}


@pytest.mark.slow
@pytest.mark.parametrize("precision", ["no", "bf16"])
def test_mending_changes_the_decoders_and_leaves_the_encoder(tmp_path, micro_run, precision):
    folder = shutil.copytree(micro_run, tmp_path / "run")
    t2s_lab.train("connectivity", folder, settings={"connectivity.steps": 3, "run.precision": precision}, cpu=True)
    before, after = (t2s_lab.load(each, "cpu").networks.autoencoder.state_dict() for each in (micro_run, folder))
    changed = [name for name in before if not torch.equal(before[name], after[name])]
    assert {name.partition(".")[0] for name in changed} == {"shape_decoder", "color_decoder"}
    assert all(name.startswith("color_decoder.slots.") for name in changed if name.startswith("color_decoder."))
    assert Run.open(folder).metrics()[-1].keys() >= {"shape", "weakness", "attention"}


@pytest.mark.slow
def test_mending_needs_a_flow(tmp_path, micro_run):
    folder = shutil.copytree(micro_run, tmp_path / "run")
    (folder / "flow.safetensors").unlink()
    with pytest.raises(t2s_lab.InputError, match="needs the flow stage"):
        t2s_lab.train("connectivity", folder, cpu=True)


@pytest.mark.slow
def test_descending_the_weakness_loss_mends_the_shapes(tmp_path):
    run, dataset = open_run(tmp_path / "run", "tiny", None, "default", {"shapes": 24})
    stage = ConnectivityStage(Networks(run.settings.model, run.folder), dataset, run.settings)
    decoder, history = stage.networks.autoencoder.shape_decoder, []
    decoder.output.bias.data -= 0.25  # so that thin parts break
    optimizer = torch.optim.Adam(decoder.parameters(), 1e-4)
    while len(history) < 12 and all(history):
        torch.manual_seed(0)
        history.append(stage.weakness(torch.arange(8), None))
        if history[-1]:
            history[-1].backward()
            optimizer.step()
            optimizer.zero_grad()
    assert history[-1] < history[0] / 2
