"""The shipped voxel GAN, through the public interface."""

import numpy as np
import pytest

import t2s_lab
from t2s_lab.cli import main
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import agreement, iou
from t2s_lab.storage.destinations import SUFFIXES


@pytest.fixture(scope="module")
def gan():
    return t2s_lab.load("voxel-gan", device="cpu")


@pytest.mark.parametrize(("stage", "side"), [("stage1", 32), ("v0", 64), ("v1", 64)])
def test_every_stage_follows_the_caption_from_one_rough_shape(gan, stage, side):
    model = t2s_lab.load("voxel-gan", device="cpu", stage=stage)
    for kind, color in ("chair", "red"), ("table", "blue"):
        shapes = model.sample(f"a {color} {kind}", 10)
        solids = [Solid(shape.voxels()) for shape in shapes]
        assert sum(solid.kind() == kind for solid in solids) >= 9  # now and then a table loses its top
        assert all(solid.share(color) > 0.4 for solid in solids)
        shape = shapes[0]
        assert isinstance(shape, t2s_lab.Shape) and shape.rgba().shape == (side, side, side, 4)
        assert iou(filled(shape.rgba()), filled(shape.voxels(side))) > 0.999
        assert agreement(filled(shape.voxels()), filled(gan.generate(shape.caption).voxels()), 2) > 0.8


@pytest.fixture(scope="module")
def stage1():
    return t2s_lab.load("voxel-gan", device="cpu", stage="stage1")


def test_refining_under_the_same_caption_is_generating(gan, stage1):
    refined = gan.refine(stage1.generate("a red chair", seed=3), "a red chair")
    assert np.array_equal(refined.rgba(), gan.generate("a red chair", seed=3).rgba())


def test_another_caption_reaches_v1_and_not_v0(gan, stage1):
    rough, v0 = stage1.generate("a red chair"), t2s_lab.load("voxel-gan", device="cpu", stage="v0")
    for model, reads in (v0, False), (gan, True):
        same, other = (model.refine(rough, text).rgba() for text in ("a red chair", "a green chair"))
        assert np.array_equal(same, other) != reads
        assert iou(filled(same), filled(other)) > 0.7


def test_seeds_vary_and_repeat(gan):
    first, second = (shape.voxels() for shape in gan.sample("a wooden table", count=2, seed=5))
    assert np.array_equal(second, gan.generate("a wooden table", seed=6).voxels())
    assert iou(filled(first), filled(second)) < 0.9


def test_a_shape_saves_in_every_format_and_reopens_in_either_model(gan, model, tmp_path):
    shape = gan.generate("a green armchair")
    assert shape.mesh().is_watertight
    assert all(shape.save(tmp_path / f"chair{suffix}", 48).stat().st_size for suffix in SUFFIXES)
    before, again = shape.voxels(), gan.open(tmp_path / "chair.t2s")
    assert again.caption == shape.caption and iou(filled(again.voxels()), filled(before)) > 0.99
    assert abs(again.voxels().astype(int) - before)[filled(before) & filled(again.voxels())].max() <= 1
    editable = model.open(tmp_path / "chair.t2s")
    assert iou(filled(editable.voxels()), filled(before)) > 0.99
    assert Solid(model.edit(editable, "a red armchair").voxels()).share("red") > 0.4


def test_what_it_cannot_do_says_so(gan, stage1, model):
    shape = gan.generate("a chair with arms")
    for attempt, says in (
        (lambda: gan.edit(shape, "a chair"), "cannot edit"),
        (lambda: gan.interpolate(shape, shape, 0.5), "cannot interpolate"),
        (lambda: gan.encode("mine.glb", "a chair"), "cannot encode"),
        (lambda: gan.generate("a chair", prior="imle"), "no priors"),
        (lambda: gan.generate(""), "empty"),
        (lambda: gan.refine(stage1.generate("a chair"), " "), "empty"),
        (lambda: gan.refine(shape, "a chair"), "takes a 32³ shape"),
        (lambda: gan.refine(model.generate("a chair"), "a chair"), "takes a 32³ shape"),
        (lambda: stage1.refine(stage1.generate("a chair"), "a chair"), "cannot refine"),
        (lambda: shape.attention("arms"), "no word attention"),
        (lambda: shape.highlight("arms"), "no word attention"),
        (lambda: model.edit(shape, "a chair"), "another model"),
        (lambda: t2s_lab.load("voxel-gan", stage="v2"), "choose from stage1, v0, v1"),
        (lambda: t2s_lab.load(stage="v0"), "has no stages"),
    ):
        with pytest.raises(t2s_lab.InputError, match=says):
            attempt()


def test_the_command_line_takes_a_stage(tmp_path):
    files = [tmp_path / f"{stage}.ply" for stage in ("stage1", "v0")]
    for file in files:
        assert main(["generate", "a table", "--model", "voxel-gan", "--stage", file.stem, "-o", str(file)]) == 0
    assert files[0].read_bytes() != files[1].read_bytes()
