import shutil

import pytest
import torch

import t2s_lab
from t2s_lab.inference.networks import Networks
from t2s_lab.training.run import Run
from t2s_lab.training.stages.connectivity import ConnectivityStage
from t2s_lab.training.start import open_run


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
