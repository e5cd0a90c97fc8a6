"""What release 0.3 stored opens whole, gives what it gave then, and resumes. See tests/stored/make_release_0_3.py."""

import json
import shutil
import tarfile
from pathlib import Path

import numpy as np
import pytest
import torch

import t2s_lab
from t2s_lab.data.dataset import Dataset
from t2s_lab.evaluation.ablations.results import read_results
from t2s_lab.evaluation.ablations.study import ablate
from t2s_lab.evaluation.judges.panel import read_judges
from t2s_lab.evaluation.scoring import opinions
from t2s_lab.inference.networks import Networks
from t2s_lab.storage.migrations import upgrade_weights
from t2s_lab.storage.model_folder import read_config
from t2s_lab.storage.tensors import read_tensors
from t2s_lab.training.overrides import flatten
from t2s_lab.training.run import Run

pytestmark = pytest.mark.filterwarnings("ignore::t2s_lab.UnfamiliarTextWarning")
CAPTION, EDITED = "a red chair with arms", "a blue chair with no arms"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(Path(__file__).parents[1] / "stored" / "release-0.3.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def expected(stored):
    return json.loads((stored / "expected.json").read_bytes())


@pytest.fixture(scope="module")
def old_model(stored):
    return t2s_lab.load(stored / "run", "cpu")


def close_to(values):
    return pytest.approx(np.array(values), rel=1e-3, abs=1e-4)


def described(shape):
    """Its latent, and what the decoders make of that and of some words at five points."""
    points = torch.linspace(-0.4, 0.4, 15).view(1, 5, 3)
    with torch.no_grad():
        words = shape.model.encode_text(CAPTION).words
        fields = shape.model.networks.autoencoder.decode(shape.split_latent[None], words)
        values = shape.latent, fields.occupancy(points), fields.paint(points).colors
    return torch.cat([each.flatten() for each in values]).numpy()


def test_a_data_set(stored, expected):
    data = Dataset(stored / "data")
    assert json.loads(json.dumps([record[:4] for record in data.records])) == expected["records"]
    assert [data.grid(row).sum() for row in range(len(data))] == expected["grids"]


@pytest.mark.parametrize(("name", "count"), [("run", 7), ("gan", 7)])
def test_every_network_and_setting_of_a_run(stored, name, count):
    run, written = Run.open(stored / name), json.loads((stored / name / "config.json").read_bytes())
    networks = Networks(run.settings.model, run.folder)
    assert len([networks.build(path.stem) for path in run.folder.glob("*.safetensors")]) == count
    now = json.loads(json.dumps(flatten(run.settings)))
    for setting, value in written["settings"].items():
        assert now[setting.replace("mend.", "connectivity.").replace("fact_", "attribute_")] == value
    assert (now["model.stochasticity"], now["model.attributes"]) == (0.9, written["model"]["facts"])


def test_the_papers_forms_of_the_networks(stored):
    networks = Networks(read_config(stored / "paper")[0], stored / "paper")
    assert len([networks.build(path.stem) for path in networks.folder.glob("*.safetensors")]) == 6


def test_a_run_s_stages_and_log_take_today_s_names(stored):
    run = Run.open(stored / "run")
    rows = {row["stage"]: row for row in run.metrics()}
    assert rows.keys() == run.stages.keys() and run.stages["connectivity"] == "finished"
    assert "attributes" in rows["text"] and "facts" not in rows["text"]


@pytest.mark.parametrize("prior", ["flow", "imle", "regression", "latent_gan"])
def test_a_run_generates_what_it_did(old_model, expected, prior):
    assert described(old_model.generate(CAPTION, 3, prior=prior, force=True)) == close_to(expected["priors"][prior])


@pytest.mark.parametrize("method", ["paired", "cyclic"])
def test_a_run_edits_as_it_did(old_model, expected, method):
    edited = old_model.edit(old_model.generate(CAPTION, 3, force=True), EDITED, change="both", method=method)
    assert described(edited) == close_to(expected["edits"][method])


@pytest.mark.parametrize("stage", ["stage1", "v0", "v1"])
def test_a_gan_generates_what_it_did(stored, expected, stage):
    shape = t2s_lab.load(stored / "gan", "cpu", stage=stage).generate(CAPTION, 3, force=True)
    assert shape.logits[:, 9, 9, :4].numpy() == close_to(expected["gan"][stage])


@pytest.mark.slow
@pytest.mark.parametrize("then", ["text", "joint", "imle", "manipulation", "mend", "stage1", "v1_warm", "v1"])
def test_a_stopped_run_resumes_from_its_checkpoint(stored, expected, tmp_path, then):
    stage, rows = then.replace("mend", "connectivity"), []
    folder = shutil.copytree(stored / f"stopped-{then}", tmp_path / "run")
    data = stored / "data" if "folder" in Run.open(folder).data else None
    t2s_lab.train(stage, folder, data=data, cpu=True, watcher=lambda row, _: rows.append(row))
    run = Run.open(folder)
    assert run.stages[stage] == "finished" and not list(folder.glob("*.checkpoint"))
    assert [row["step"] for row in rows] == [12]
    assert [row["step"] for row in run.metrics() if row["stage"] == stage] == [10, 12]
    # Two more steps have moved each weight that the stage trains only a little from the checkpoint's.
    (checkpoint,) = (stored / f"stopped-{then}").glob("*.checkpoint")
    networks, compared = Networks(run.settings.model, folder), 0
    for key, weight in upgrade_weights(read_tensors(checkpoint, 1)[0], 1).items():
        if key.startswith("weights/trained.") and "familiarity" not in key:  # which is fitted at the end
            _, network, name = key.split(".", 2)
            torch.testing.assert_close(getattr(networks, network).state_dict()[name], weight, rtol=0, atol=0.02)
            compared += 1
    assert compared
    if then == "text":  # the other stages have since changed what they draw, or how they score it
        losses = {name.replace("facts", "attributes"): value for name, value in expected["resumed"][then].items()}
        assert rows[0] | {"stage": 0} == pytest.approx(losses | {"stage": 0}, rel=0.01, abs=1e-5)


def test_judges(stored, expected):
    judges = read_judges(stored / "judges" / "own.safetensors")
    seen = opinions(judges, [Dataset(stored / "data").grid(0)], 1)
    values = seen.voxel["style"], seen.point["kind"], seen.embeddings[:, :4], judges.read([CAPTION])[:, :4]
    assert np.concatenate(values, 1)[0] == close_to(expected["judges"])


def test_ablation_results(stored, expected):
    results = read_results(stored / "ablations")
    for metric, values in expected["ablations"].items():
        assert results.score("coupled", metric).values == values
    assert results.sheet("coupled").width > 100


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:4 shapes are too few")
def test_a_new_study_scores_the_old_runs_without_training_again(stored, tmp_path, capsys):
    shutil.copytree(stored / "ablations" / "runs", tmp_path / "runs")
    ablate(tmp_path, limit=4, only=["coupled"], cpu=True)
    assert capsys.readouterr().out == "Scoring coupled\n"
