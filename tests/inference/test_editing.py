import numpy as np
import pytest
import torch

import t2s_lab
from t2s_lab import InputError
from t2s_lab.evaluation.claims.edits import verdict
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import agreement
from t2s_lab.inference.editing.methods import METHODS

CAPTION = "a red chair with four legs and no arms"


@pytest.fixture(scope="module")
def chair(model):
    return model.generate(CAPTION)


def test_an_unchanged_sentence_returns_the_same_shape(model, chair):
    assert model.edit(chair, CAPTION) is chair
    assert torch.equal(model.edit(chair, "A red chair, with four legs and no arms.").latent, chair.latent)


def test_a_colour_edit_leaves_the_geometry_identical(model, chair):
    blue = model.edit(chair, CAPTION.replace("red", "blue"))
    assert np.array_equal(blue.voxels()[..., 3], chair.voxels()[..., 3])
    assert blue.surface(48).vertices is chair.surface(48).vertices  # and it is not meshed again
    assert Solid(blue.voxels()).share("blue") > 0.4


@pytest.mark.parametrize(
    ("original", "edited", "keep"),
    [
        ("a white chair with no armrests", "a white chair with armrests", "below"),
        ("a black square table with four legs", "a black square table with six legs", "above"),
        ("a green round table with four legs", "a green square table with four legs", "height"),
        ("a table with a red top and white legs", "a table with a red top and blue legs", "geometry"),
    ],
)
def test_edits_are_made_and_keep_the_rest(model, original, edited, keep):
    row, shapes = {"original": original, "edited": edited, "keep": keep}, model.sample(original, 4)
    assert sum(all(verdict(row, shape.voxels(), model.edit(shape, edited).voxels())) for shape in shapes) >= 3


def test_dark_and_bright_change_the_shade(model):
    shape = model.generate("a blue table")
    dark, bright = (
        model.edit(shape, f"a {shade} blue table").surface(32).colors.mean() for shade in ("dark", "bright")
    )
    assert dark + 40 < bright


def test_a_chain_of_edits_comes_back_to_where_it_began(model, chair):
    shape = chair
    for _ in range(3):
        for caption in "a blue chair with four legs and no arms", "a blue chair with four legs and arms", CAPTION:
            shape = model.edit(shape, caption)
    assert agreement(filled(shape.voxels()), filled(chair.voxels()), slack=1) > 0.95


def test_what_changed_can_be_overruled(model, chair):
    both = "a blue chair with four legs and arms"
    assert torch.equal(model.edit(chair, both, change="color").shape_latent, chair.shape_latent)
    reshaped = Solid(model.edit(chair, both, change="shape").voxels())
    assert reshaped.has_arms() and reshaped.share("blue") < 0.05


def test_a_chair_can_become_a_table(model, chair):
    assert Solid(model.edit(chair, "a red table with four legs").voxels()).kind() == "table"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_recolours(model, method):
    shape = model.generate("a red table", prior="imle")
    red, _, blue = model.edit(shape, "a blue table", method=method).surface(32).colors.mean(0)
    assert blue > red


def test_interpolation_runs_from_one_shape_to_the_other(model):
    low, tall = model.generate("a low square table"), model.generate("a tall square table")
    steps = [model.interpolate(low, tall, amount) for amount in (0, 0.5, 1)]
    assert np.array_equal(steps[0].voxels(32), low.voxels(32)) and np.array_equal(steps[2].voxels(32), tall.voxels(32))
    assert torch.allclose(steps[1].latent, (low.latent + tall.latent) / 2, atol=1e-6)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"change": "legs"}, "change"),
        ({"method": "x"}, "method"),
        ({"text": ""}, "empty"),
        ({"shape": "a chair"}, "expected a shape"),
    ],
)
def test_bad_edits_are_named(model, chair, options, cause):
    with pytest.raises(InputError, match=cause):
        model.edit(**{"shape": chair, "text": "a blue chair"} | options)


@pytest.mark.slow
def test_another_models_shape_is_refused(chair, micro_run):
    with pytest.raises(InputError, match="another model"):
        t2s_lab.load(micro_run).edit(chair, "a blue chair")
