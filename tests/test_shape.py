import os
from pathlib import Path

import numpy as np
import pytest
import torch
import trimesh
from PIL import Image

import t2s_lab
from t2s_lab import InputError
from t2s_lab.cli import main
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.geometry.field import sample_field
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import iou
from t2s_lab.inference.drawing import DecodedPlanes
from t2s_lab.storage.destinations import SUFFIXES
from t2s_lab.storage.shape_file import read_shape, shape_bytes
from t2s_lab.storage.tensors import write_tensors

CAPTION = "A chair with a red seat, black legs and arms."


@pytest.fixture(scope="module")
def shape(model):
    return model.generate(CAPTION, seed=1)


@pytest.mark.parametrize("resolution", [16, 47, 64, 128])
def test_meshes_are_watertight_and_wound_outward(shape, resolution):
    mesh = shape.mesh(resolution)
    assert mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0
    assert abs(mesh.vertices).max() < 0.55


def test_voxels_are_the_field_itself_and_hold_what_the_mesh_does(shape):
    grid = shape.voxels(64)
    assert (grid.shape, grid.dtype) == ((64, 64, 64, 4), np.uint8)
    assert np.array_equal(filled(grid), sample_field(shape.decoded.logits, 64, dense=True) > 0)
    assert filled(grid).mean() == pytest.approx(shape.mesh(128).volume, rel=0.15)


def test_changing_a_mesh_leaves_its_shape_alone(shape):
    shape.mesh(32).apply_scale(10)
    assert abs(shape.mesh(32).vertices).max() < 0.55


def test_a_parts_word_lights_up_that_part(shape):
    weights, heights = shape.attention("legs"), shape.mesh().vertices[:, 1]
    assert weights.shape == heights.shape
    assert weights[heights < -0.3].mean() > 10 * weights[heights > 0.2].mean()
    assert np.array_equal(shape.attention("ARMS", 32), shape.attention("arms", 32))
    assert (shape.attention("black legs", 32) >= shape.attention("legs", 32)).all()


@pytest.mark.parametrize("word", ["wheels", "arm", ""])
def test_a_word_that_is_not_in_the_caption_is_refused(shape, word):
    with pytest.raises(InputError, match="not a word of the caption"):
        shape.attention(word)


@pytest.mark.parametrize("resolution", [15, 513, 64.5, "64", None])
def test_a_wrong_resolution_is_refused(shape, resolution):
    for method in shape.mesh, shape.voxels:
        with pytest.raises(InputError, match="16 to 512"):
            method(resolution)


@pytest.mark.parametrize("suffix", [".glb", ".ply", ".obj", ".STL"])
def test_saved_meshes_open_elsewhere(shape, tmp_path, suffix):
    mesh = trimesh.load(shape.save(tmp_path / f"chair{suffix}", 48), force="mesh")
    assert mesh.volume == pytest.approx(shape.mesh(48).volume, rel=1e-4)


def test_pictures_and_pages_are_saved_and_the_caption_stays_text(model, tmp_path):
    shape = model.generate("a red chair <script>alert(1)</script>")
    assert Image.open(shape.save(tmp_path / "chair.png", 32)).size == (768, 768)
    page = shape.save(tmp_path / "chair.html", 32).read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in page and "<script>alert(1)" not in page


def test_a_gallery_has_the_columns_that_were_asked_for(shape):
    assert t2s_lab.gallery([shape] * 3, columns=2, size=64).width == 128


def test_a_wrong_suffix_or_folder_is_refused(shape, tmp_path):
    with pytest.raises(InputError, match=r"suffix '\.fbx'.*\.glb"):
        shape.save(tmp_path / "chair.fbx")
    with pytest.raises(InputError, match="no folder"):
        shape.save(tmp_path / "missing" / "chair.glb")


def test_a_failed_save_leaves_the_old_file(shape, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "chair.glb").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"chair\.glb"):
        shape.save(tmp_path / "chair.glb", 32)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_read_only_file_is_not_replaced(shape, tmp_path, capsys):
    file = tmp_path / "chair.glb"
    file.write_bytes(b"old")
    file.chmod(0o444)
    with pytest.raises(InputError, match=r"chair\.glb is read-only"):
        shape.save(file, 16)
    assert main(["generate", "a chair", "-o", str(file), "--resolution", "16"]) == 1
    assert "is read-only" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_empty_shape_is_not_saved(model, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(DecodedPlanes, "values", lambda _, side: np.full((side,) * 3, -2, np.float32))
    file = tmp_path / f"chair{suffix}"
    file.write_bytes(b"old")
    with pytest.raises(InputError, match=r"nothing to save.*is empty"):
        model.generate("a chair").save(file, 16)
    assert file.read_bytes() == b"old"


def test_a_t2s_file_reopens_exactly_and_stays_editable(model, shape, tmp_path):
    edited = model.edit(shape, CAPTION.replace("red", "green"))
    opened = model.open(edited.save(tmp_path / "chair.t2s"))
    assert (opened.caption, opened.seed) == (edited.caption, 1)
    assert torch.equal(opened.latent, edited.latent)
    assert np.array_equal(opened.voxels(), edited.voxels())
    assert torch.equal(model.edit(opened, CAPTION).latent, model.edit(edited, CAPTION).latent)


@pytest.mark.parametrize("version", [1, 2])
def test_a_t2s_file_from_other_weights_opens_and_saves_unchanged_and_stays_editable(model, version, tmp_path):
    path = Path(__file__).parent / "stored" / "format-1.t2s"
    stored = read_shape(path)
    if version == 2:
        path = tmp_path / "other.t2s"
        path.write_bytes(shape_bytes(stored._replace(latent=torch.zeros(7), prior="theirs")))
    shape, grid = model.open(path), stored.voxels.grid()
    assert shape.caption == "a red round table with three legs"
    assert iou(filled(shape.voxels()), filled(grid)) == 1
    assert np.array_equal(shape.voxels()[filled(grid), :3], grid[filled(grid), :3])
    again = shape.save(tmp_path / "again.t2s")
    assert np.array_equal(read_shape(again).voxels.grid(), grid)
    assert np.array_equal(model.open(again).voxels(), shape.voxels())
    blue = model.edit(model.open(again), shape.caption.replace("red", "blue")).voxels()
    assert iou(filled(blue), filled(grid)) == 1 and Solid(blue).share("blue") > 0.9
    assert Solid(model.edit(shape, shape.caption.replace("three", "four")).voxels()).legs() == 4


def test_files_that_are_no_saved_shape_are_refused(model, shape, tmp_path):
    path, content = tmp_path / "chair.t2s", shape.to_bytes(".t2s")
    for damaged in b"", b"hello", content[:-50], content[:-4] + b"1234":
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="damaged"):
            model.open(path)
    write_tensors(path, {"latent": shape.latent}, 99)
    with pytest.raises(InputError, match="upgrade"):
        model.open(path)
    with pytest.raises(InputError, match=r"model\.encode"):
        model.open(tmp_path / "chair.glb")
