"""The defaults for fine-tuning on a small data set."""

import pytest
import torch

import t2s_lab
from t2s_lab.data.dataset import Caption, Dataset, Record, write_dataset
from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.inference.networks import Networks
from t2s_lab.training.fine_tuning import WithReplay
from t2s_lab.training.run import Run
from t2s_lab.training.stages.text import TextStage
from t2s_lab.training.start import open_run

pytestmark = pytest.mark.filterwarnings("ignore::t2s_lab.UnfamiliarTextWarning")


@pytest.fixture
def own(tmp_path):
    """Three shapes with no labels, of which one is for testing."""
    splits, source = ("train", "test", "train"), furniture(24)
    shapes = [(Record(f"own{row}", splits[row], [Caption(f"my piece {row}")]), source.voxels(row)) for row in range(3)]
    (tmp_path / "own").mkdir()
    write_dataset(tmp_path / "own", "mine", shapes)
    return Dataset(tmp_path / "own")


def test_a_quarter_of_the_captions_are_one_s_own_and_no_split_leaks(own):
    mixed = WithReplay(own, furniture(24))
    rows = mixed.split("train")
    texts = [caption.text for row in rows for caption in mixed.records[row].captions]
    assert (len(texts), texts.count("my piece 0"), texts.count("my piece 2")) == (80, 10, 10)
    assert [mixed.records[row].id for row in mixed.split("test") + mixed.split("validation")] == ["own1"]
    assert (mixed.grid(rows[-1]) == own.grid(2)).all() and not mixed.voxels(rows[-1]).parts.any()
    assert mixed.voxels(3).parts.any()


@pytest.mark.parametrize(
    ("stage", "changes", "trained", "keeps_editor"),
    [
        ("all", {}, {"text", "joint", "flow"}, True),
        ("all", {"autoencoder.steps": 5}, {"autoencoder", "text", "joint", "imle", "flow", "manipulation"}, False),
        ("imle", {}, {"autoencoder", "text", "joint", "imle", "flow", "manipulation"}, True),
    ],
)
def test_the_encoder_is_left_alone_unless_it_is_asked_for(own, tmp_path, stage, changes, trained, keeps_editor):
    run, _ = open_run(tmp_path / "run", None, own.folder, "default", changes | {"replay": 24}, stage)
    steps = {
        name: run.settings.of(name).steps for name in ("autoencoder", "text", "joint", "imle", "flow", "manipulation")
    }
    assert {name for name in steps if steps[name]} == trained and max(steps.values()) < 500
    assert (run.folder / "editor.safetensors").exists() == keeps_editor
    assert open_run(run.folder, "default", None, None, {})[0].settings == run.settings


def test_a_caption_without_labels_teaches_nothing_of_attributes(own, tmp_path):
    run, data = open_run(tmp_path / "run", None, own.folder, "default", {"replay": 24})
    stage = TextStage(Networks(run.settings.model, run.folder), data, run.settings)
    batch = stage.captions.batch(torch.where(~stage.labeled)[0][:4].numpy())
    assert all(text.startswith("my piece") for text in stage.captions.texts(batch.rows))
    stage(batch, 0)["attributes"].backward()
    assert not stage.networks.text.attribute_biases.grad.any()


@pytest.mark.slow
def test_a_fine_tuned_model_keeps_its_encoder_its_editor_and_a_copy_of_its_start(own, tmp_path, model):
    settings = {"replay": 24, "text.steps": 2, "joint.steps": 2, "joint.batch_size": 4, "flow.steps": 2}
    folder = t2s_lab.train("all", tmp_path / "run", data=own.folder, fine_tune="default", settings=settings, cpu=True)
    assert list(Run.open(folder).stages) == ["text", "joint", "flow"]
    tuned = t2s_lab.load(folder)
    assert torch.equal(*(each.networks.autoencoder.encoder.first.weight for each in (tuned, model)))
    assert tuned.latent_space != model.latent_space
    assert tuned.edit(tuned.generate("a red chair"), "a blue chair", method="paired").caption == "a blue chair"
    assert [t2s_lab.load(path).latent_space for path in folder.glob("before-*")] == [model.latent_space]
