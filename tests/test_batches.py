import numpy as np
import pytest
import torch

import t2s_lab
from t2s_lab.errors import InputError, UnfamiliarTextWarning

TEXTS = ["a rectangular coffee table with a glass top and a shelf underneath", "a red stool", "a blue office chair"]


@pytest.mark.parametrize(
    "options", [{}, {"prior": "imle", "diversity": 0.5}, {"prior": "regression"}, {"wlst": False, "seed": 3}]
)
def test_a_batch_gives_what_generate_does(model, options):
    for text, shape in zip(TEXTS, model.generate_batch(TEXTS, **options), strict=True):
        alone = model.generate(text, **options)
        assert (shape.caption, shape.seed, shape.prior, shape.wlst) == (text, alone.seed, alone.prior, alone.wlst)
        assert torch.allclose(shape.latent, alone.latent, atol=1e-3)
        ours, theirs = shape.voxels(32).astype(int), alone.voxels(32)
        assert theirs.any() and (np.abs(ours - theirs).max(-1) > 1).sum() <= 2


def test_many_texts_keep_their_order_and_their_repeats(model):
    texts = [f"a {'very ' * (number % 5)}tall chair, number {number % 18}" for number in range(19)] + TEXTS[1:2] * 2
    shapes = model.generate_batch(iter(texts), force=True)
    assert [shape.caption for shape in shapes] == texts
    assert torch.allclose(shapes[4].latent, model.generate(texts[4], force=True).latent, atol=1e-3)
    assert model.generate_batch([]) == []


def test_a_batchs_shapes_are_meshed_and_can_be_used_as_any_other(model, tmp_path):
    _, stool, _ = model.generate_batch(TEXTS, resolution=32)
    assert list(stool.geometry) == [32] and stool.mesh(32).is_watertight
    wanted = model.generate(TEXTS[1]).decoded.attention(stool.surface(32).vertices, [2])
    assert np.allclose(stool.attention("red", 32), wanted, atol=1e-3)
    assert torch.equal(model.open(stool.save(tmp_path / "stool.t2s")).latent, stool.latent)
    assert model.edit(stool, "a green stool").geometry is stool.geometry


def test_a_batch_encodes_once_and_leaves_the_cache_alone(model):
    calls, before = [], model.recent_texts.cache_info()
    with model.networks.bert.register_forward_hook(lambda *_: calls.append(1)):
        model.generate_batch(TEXTS, resolution=16)
    assert len(calls) == 1 and model.recent_texts.cache_info() == before


def test_a_batch_refuses_and_warns_as_generate_does(model):
    with pytest.raises(InputError, match="'a lamp' asks for none"):
        model.generate_batch([*TEXTS, "a lamp"])
    with pytest.warns(UnfamiliarTextWarning, match="could not use 'wings'") as caught:
        model.generate_batch([*TEXTS, "a chair with wings"])
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"texts": "a chair"}, "list of strings, not str"),
        ({"texts": None}, "list of strings, not NoneType"),
        ({"texts": ["a chair", " "]}, r"texts\[1\]: the text is empty"),
        ({"texts": [["a chair"]]}, r"texts\[0\]: the text must be a string"),
        ({"seed": -1}, "seed must be"),
        ({"diversity": 3}, "diversity must be"),
        ({"resolution": 4}, "resolution must be"),
        ({"prior": "luck"}, "no prior called"),
    ],
)
def test_bad_input(model, arguments, cause):
    with pytest.raises(InputError, match=cause):
        model.generate_batch(**{"texts": ["a chair"]} | arguments)


def test_the_voxel_gan_takes_a_batch(model):
    gan = t2s_lab.load("voxel-gan", str(model.device))
    for text, shape in zip(TEXTS[:2], gan.generate_batch(TEXTS[:2], 2), strict=True):
        assert np.array_equal(shape.rgba(), gan.generate(text, 2).rgba())
