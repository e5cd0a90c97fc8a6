import numpy as np
import pytest
import torch
import trimesh
from scipy import ndimage

import t2s_lab
from t2s_lab.config import ModelConfig
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.geometry.grid import filled
from t2s_lab.implicit.autoencoders.forms import FORMS
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.encoding import encode_shape
from t2s_lab.inference.kept import recolor, reshape
from t2s_lab.storage.shape_file import read_shape, shape_bytes


def thin_chair(width, splay):
    """A thick seat and back rest, held by six rods that are one or two voxels wide."""
    boxes = [[(-width, 0.3, -0.22), (width, 0.4, 0.25)], [(0.03 - width, 0.55, -0.24), (width - 0.03, 0.75, -0.17)]]
    rods = [[(side * (width - 0.1), y, -0.2) for y in (0.35, 0.6)] for side in (-1, 1)]
    for x in 0.08 - width, width - 0.08:
        rods += [[(x, 0.32, z), (x * splay, 0, z * splay)] for z in (-0.16, 0.19)]
    parts = [trimesh.creation.box(bounds=bounds) for bounds in boxes]
    return trimesh.util.concatenate(parts + [trimesh.creation.cylinder(0.009, segment=rod, sections=6) for rod in rods])


@pytest.mark.parametrize(("width", "splay"), [(0.4, 1.15), (0.25, 1.0)])
def test_thin_legs_and_back_posts_survive_encode_and_a_colour_edit(model, tmp_path, width, splay):
    thin_chair(width, splay).export(tmp_path / "chair.ply")
    blue = model.edit(model.encode(tmp_path / "chair.ply", "a chair"), "a blue chair")
    solid = filled(blue.voxels())
    assert np.array_equal(solid, filled(t2s_lab.read_voxels(tmp_path / "chair.ply")))
    assert Solid(blue.voxels()).share("blue") > 0.5
    assert (
        blue.mesh().body_count == 1
        and np.ptp(blue.mesh().vertices[:, 1]) > 0.85 * np.ptp(np.argwhere(solid)[:, 1]) / 64
    )
    levels = np.flatnonzero(solid.any((0, 2)))
    for height, count in (0.1, 4), (0.2, 4), (0.475, 2):
        level = solid[:, levels[round(height / 0.75 * len(levels))]]
        assert ndimage.label(level, np.ones((3, 3)))[1] == count, height
    sizes = np.bincount(ndimage.label(solid, np.ones((3, 3, 3)))[0][solid])
    assert sizes.max() > 0.995 * sizes.sum()


@pytest.fixture(scope="module")
def chair(model, tmp_path_factory):
    """A mesh with a knob on each front leg, which no latent holds."""
    parts = [((-20, 24, -20), (20, 28, 20)), ((-20, 28, -20), (20, 60, -16)), ((20, 6, 16), (25, 9, 19))]
    parts += [((x, 0, z), (x + 4, 24, z + 4)) for x in (-20, 16) for z in (-20, 16)]
    parts += [((-25, 6, 16), (-20, 9, 19))]
    path = tmp_path_factory.mktemp("meshes") / "chair.ply"
    boxes = (trimesh.creation.box(bounds=bounds, vertex_colors=(130, 85, 50)) for bounds in parts)
    trimesh.util.concatenate(boxes).export(path)
    return path


def test_a_shape_edit_adds_its_part_and_leaves_the_rest_even_once_saved(model, chair, tmp_path):
    shape = model.encode(chair, "a chair with no arms")
    edited = model.edit(shape, "a chair with arms")
    before, after = shape.voxels(), edited.voxels()
    assert Solid(after).has_arms() and not Solid(before).has_arms() and Solid(after).whole()
    assert np.array_equal(before[:, :18], after[:, :18])
    assert np.array_equal(model.open(edited.save(tmp_path / "chair.t2s")).voxels(), after)
    for amount, end in (0, before), (1, after):
        assert np.array_equal(model.interpolate(shape, edited, amount).voxels(), end)
    assert not Solid(model.edit(edited, "a chair with no arms").voxels()).has_arms()
    assert len(edited.attention("arms", 32)) == len(edited.mesh(32).vertices)


def test_a_mesh_with_no_caption_is_not_drawn_afresh_for_being_named(model, chair):
    shape = model.encode(chair)
    edited = model.edit(shape, "a green office chair").voxels()
    assert np.array_equal(filled(edited), filled(shape.voxels())) and Solid(edited).share("green") > 0.5
    with pytest.raises(t2s_lab.InputError, match="no caption"):
        model.edit(shape, "a green chair", method="cyclic")


@pytest.mark.parametrize("form", FORMS)
def test_any_form_s_weights_leave_the_voxels_alone_where_its_latent_is_unchanged(model, chair, form):
    torch.manual_seed(0)
    kept, autoencoder = model.encode(chair).kept, FORMS[form](ModelConfig(form=form, width=8)).eval()
    decoded = Decoded(autoencoder, encode_shape(autoencoder, kept))
    assert np.array_equal(reshape(recolor(kept, decoded, decoded), decoded, decoded).grid(), kept.grid())


def test_a_mesh_s_small_loose_part_is_exported_but_a_generated_shape_s_speck_is_not(model, tmp_path):
    boxes = [(0, 0, 0), (60, 40, 30)], [(28, 20, 33), (31, 23, 36)]  # a chest, and a knob that does not touch it
    trimesh.util.concatenate(trimesh.creation.box(bounds=box) for box in boxes).export(tmp_path / "chest.ply")
    saved = model.edit(model.encode(tmp_path / "chest.ply"), "a blue table").save(tmp_path / "chest.t2s")
    mesh = model.open(saved).mesh(64)
    assert mesh.body_count == 2 and mesh.is_watertight
    saved.write_bytes(shape_bytes(read_shape(saved)._replace(latent_space="other", kept=False, from_mesh=False)))
    assert model.open(saved).mesh(64).body_count == 1
