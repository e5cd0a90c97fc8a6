import pytest

from t2s_lab import InputError
from t2s_lab.training.overrides import flatten, override, preset
from t2s_lab.training.presets import PRESETS


def test_text_becomes_the_settings_own_type():
    changes = {"flow.lr": "1e-4", "seed": "3", "joint.train_encoders": "True", "joint.resolutions": "16, 32"}
    settings = override(preset("tiny"), changes)
    assert (settings.flow.lr, settings.seed) == (1e-4, 3)
    assert (settings.joint.train_encoders, settings.joint.resolutions) == (True, (16, 32))


@pytest.mark.parametrize("name", PRESETS)
def test_every_setting_can_be_overridden(name):
    assert override(preset("default"), flatten(preset(name))) == preset(name)


def test_steps_take_the_place_of_a_presets_epochs():
    assert override(preset("paper"), {"imle.steps": 5}).imle.epochs == 0


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"flow.step": 1}, "did you mean flow.steps"),
        ({"flow": 1}, "no setting called"),
        ({"flow.steps": "many"}, "whole number"),
        ({"flow.steps": 1.5}, "whole number"),
        ({"flow.steps": -1}, "at least 0"),
        ({"flow.lr": "nan"}, "a number"),
        ({"flow.batch_size": 0}, "at least"),
        ({"model.stochasticity": 1.5}, "at most 1"),
        ({"flow.contradicted": 2}, "at most 1"),
        ({"model.width": 20}, "multiple of 8"),
        ({"model.form": "voxels"}, "palette, triplane, mlp"),
        ({"joint.train_encoders": "maybe"}, "true, false"),
        ({"joint.resolutions": "16,48"}, "16, 32 and 64"),
    ],
)
def test_bad_settings_are_named(changes, cause):
    with pytest.raises(InputError, match=cause):
        override(preset("tiny"), changes)
