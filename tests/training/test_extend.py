"""A prior, a loss, a stage and plain tensors, by the public calls alone."""

import json
import re
from pathlib import Path

import pytest
import torch
from torch import nn
from torch.utils.data import DataLoader

import t2s_lab
from t2s_lab import InputError
from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.implicit.priors.table import PRIORS
from t2s_lab.inference.encoding import encode_voxels
from t2s_lab.inference.networks import BUILDERS
from t2s_lab.training.added import DEFAULTS, LOSSES, ORIGINS
from t2s_lab.training.order import STAGES
from t2s_lab.training.run import Run, read_metrics


@pytest.fixture(autouse=True)
def restart():
    """Forgets all that was added, as a new kernel would."""
    tables = [(table, dict(table)) for table in (PRIORS, BUILDERS, STAGES, DEFAULTS, LOSSES, ORIGINS)]

    def restart():
        for table, before in tables:
            table.clear()
            table.update(before)

    yield restart
    restart()


@pytest.fixture
def train(micro_run, tmp_path):
    def train(stage, settings=(), folder="run", **options):
        settings = {"shapes": 24, **dict(settings)}
        return t2s_lab.train(stage, tmp_path / folder, fine_tune=micro_run, settings=settings, cpu=True, **options)

    return train


class Shift(t2s_lab.Prior):
    """Learns to give 3 everywhere."""

    def __init__(self, config):
        super().__init__(config)
        self.noise_dim, self.mean = config.latent_dim, nn.Parameter(torch.zeros(config.latent_dim))

    def losses(self, condition, target):
        assert condition.shape == (len(target), self.config.latent_dim + len(self.config.attributes))
        return {"mse": (self.mean - 3).square().mean()}

    def sample(self, text, noise):
        return t2s_lab.Latent.from_vector(self.mean + noise, self.config.shape_dim)


class Line(t2s_lab.Stage):
    """Learns y = slope · x."""

    def __init__(self, networks, dataset, settings):
        super().__init__(networks, dataset, settings)
        self.settings = settings.of("line")
        self.will_train("line")
        self.draw = lambda rng: rng.normal(size=(self.settings.batch_size, 1)).astype("float32")

    def forward(self, x, progress):
        return {"mse": (self.networks.line(x) - self.settings.slope * x).square().mean()}


def add_line(**settings):
    t2s_lab.add_stage("line", Line, network=lambda _: nn.Linear(1, 1, bias=False), weight_decay=0, **settings)


def slope(folder):
    return t2s_lab.load(folder).networks.line.weight.item()


def stop(row, picture):
    raise KeyboardInterrupt


@pytest.mark.slow
def test_a_prior_is_trained_saved_and_sampled_and_names_its_class_when_that_is_missing(train, restart):
    for steps in 1, 150:  # its cell is run twice
        t2s_lab.add_prior("shift", Shift, steps=steps, lr=0.2, weight_decay=0)
    folder = train("shift", {"model.prior": "shift"})
    assert t2s_lab.load(folder).generate("a chair", diversity=0).latent.numpy() == pytest.approx(3, abs=0.05)
    assert read_metrics(folder)[-1]["step"] == 150
    restart()
    for call in lambda: t2s_lab.load(folder), lambda: t2s_lab.train("shift", folder):
        with pytest.raises(InputError, match=f"needs Shift for 'shift': import {__name__}"):
            call()


@pytest.mark.slow
def test_a_stage_has_settings_and_resumes_with_those_that_it_began_with(train, restart):
    add_line(steps=100, lr=0.2, slope=1.0)
    whole = train("line", {"line.slope": "2"}, "whole")
    assert slope(whole) == pytest.approx(2, abs=0.02)
    with pytest.raises(KeyboardInterrupt):
        train("line", {"line.slope": 2}, watcher=stop)
    add_line(steps=5, lr=0.001, slope=7.0)
    with pytest.raises(InputError, match=r"line.slope=2.0, not 3.0"):
        train("line", {"line.slope": 3})
    resumed = train("line")
    assert slope(resumed) == slope(whole) and read_metrics(resumed) == read_metrics(whole)
    restart()
    assert Run.open(resumed).settings.of("line").steps == 100
    with pytest.raises(InputError, match="needs Line"):
        slope(resumed)


@pytest.mark.slow
def test_a_loss_counts_only_where_it_has_a_weight_and_cannot_be_dropped_on_resuming(train, restart):
    def decay(stage, x):
        return stage.networks.line(x).square().mean()

    add_line(steps=100, lr=0.2, slope=2.0)
    t2s_lab.add_loss("line", "decay", decay)
    assert "decay" not in read_metrics(train("line", folder="baseline"))[0]
    with pytest.raises(KeyboardInterrupt):
        train("line", {"line.decay_weight": 3}, watcher=stop)
    restart()
    add_line()
    with pytest.raises(InputError, match="needs decay"):
        train("line")
    t2s_lab.add_loss("line", "decay", decay)
    folder = train("line")
    assert slope(folder) == pytest.approx(2 / (1 + 3), abs=0.02)  # the least of (w − 2)² + 3w²
    assert "decay" in read_metrics(folder)[-1]


@pytest.mark.slow
def test_a_loss_joins_one_of_the_library_s_stages(train):
    t2s_lab.add_loss("imle", "rows", lambda stage, rows: torch.tensor(float(len(rows))))
    folder = train("imle", {"imle.steps": 1, "imle.batch_size": 6, "imle.rows_weight": 0.5})
    assert read_metrics(folder)[0]["rows"] == 3
    t2s_lab.add_loss("flow", "unreduced", lambda stage, rows: rows.float())
    with pytest.raises(InputError, match="one number each"):
        train("flow", {"flow.unreduced_weight": 1})


@pytest.mark.slow
def test_the_guide_s_examples_run(tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", guide, re.DOTALL)), {"__name__": "__main__"})
    assert "stay_near" in read_metrics("runs/held")[-1]


def test_loading_a_run_imports_nothing_that_its_folder_names(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("raise SystemExit", encoding="utf-8")
    model = {"prior": "mine", "attributes": []}
    config = {"format": 2, "model": model, "origins": {"mine": "mine:Mine"}}
    (tmp_path / "config.json").write_text(json.dumps(config), encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="import mine"):
        t2s_lab.load(tmp_path)


@pytest.mark.parametrize("name", ["flow", "bert", "all", "model", "path", "keys", "mend", "My prior", "../x", "", 3])
def test_a_name_that_is_taken_or_unfit_is_refused(name):
    with pytest.raises(InputError, match="name"):
        t2s_lab.add_prior(name, Shift)
    assert not ORIGINS


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: t2s_lab.add_prior("mine", nn.Linear), "subclass of t2s_lab.Prior"),
        (lambda: t2s_lab.add_prior("mine", t2s_lab.Prior), "needs the methods"),
        (lambda: t2s_lab.add_prior("mine", Shift, steps=-1), "mine.steps must be"),
        (lambda: t2s_lab.add_stage("mine", Line, needs="text"), "list of networks"),
        (lambda: t2s_lab.add_stage("mine", Line, sizes=[1]), "must be a number"),
        (lambda: t2s_lab.add_loss("flwo", "mine", print), "no stage called"),
        (lambda: t2s_lab.add_loss("joint", "cyclic", print), "already uses"),
    ],
)
def test_a_bad_definition_is_refused_and_adds_nothing(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
    assert not ORIGINS and not DEFAULTS


def test_latents_and_text_features_are_plain_tensors_in_the_captions_order(model):
    data = furniture(24)
    encoded = t2s_lab.LatentDataset(model, data.folder, "test")
    last = data.split("test")[-1]
    assert encoded.texts[-3:] == [caption.text for caption in data.records[last].captions]
    shape = encode_voxels(model.networks.autoencoder, [data.voxels(last)]).shape[0]
    torch.testing.assert_close(encoded[-1]["latent"][: len(shape)], shape, rtol=0, atol=1e-4)
    torch.testing.assert_close(
        encoded[-1]["condition"], model.encode_text(encoded.texts[-1]).condition()[0], rtol=0, atol=1e-3
    )
    batch = next(iter(DataLoader(encoded, 4)))
    nn.Linear(model.config.bert_width, 1)(batch["bert"]).sum().backward()  # which an inference tensor would refuse


def test_a_shape_s_points_agree_with_its_grid():
    torch.manual_seed(0)
    data = furniture(24)
    batch = next(iter(DataLoader(t2s_lab.ShapeDataset(data, points=256), 2)))
    assert torch.equal((batch["grid"][0].movedim(0, -1) * 255).round().byte(), torch.from_numpy(data.grid(0)))
    x, y, z = ((batch["points"][0] + 0.5) * 64).long().clamp(0, 63).T
    assert ((batch["grid"][0, 3, x, y, z] > 0.5) == (batch["occupancy"][0] > 0.5)).float().mean() > 0.8
    assert batch["colors"].shape == batch["color_points"].shape == (2, 256, 3)
