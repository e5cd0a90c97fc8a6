import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

from t2s_lab import InputError
from t2s_lab.data.dataset import Dataset
from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.corpus import design_at, furniture, open_dataset
from t2s_lab.storage.files import new_folder


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(furniture(10).folder, tmp_path / "data")


def test_voxels_come_back_as_they_were_written_even_in_another_process(folder):
    dataset = pickle.loads(pickle.dumps(Dataset(folder)))
    for stored, built in zip(dataset.voxels(3), build(design_at(3))):
        assert np.array_equal(stored, built)


@pytest.mark.parametrize("name", ["dataset.json", "shapes.jsonl", "voxels.bin"])
def test_a_file_that_is_cut_short_is_refused(folder, name):
    content = (folder / name).read_bytes()
    (folder / name).write_bytes(content[: len(content) // 2])
    with pytest.raises(InputError, match="damaged"):
        Dataset(folder)


def test_a_damaged_shape_is_named(folder):
    content = bytearray((folder / "voxels.bin").read_bytes())
    content[100] ^= 0xFF
    (folder / "voxels.bin").write_bytes(content)
    with pytest.raises(InputError, match=r"shape 000000 .* damaged"):
        Dataset(folder).voxels(0)


def test_a_newer_format_is_refused(folder):
    header = json.loads((folder / "dataset.json").read_text(encoding="utf-8"))
    (folder / "dataset.json").write_text(json.dumps(header | {"format": 99}), encoding="utf-8")
    with pytest.raises(InputError, match="upgrade"):
        Dataset(folder)


def test_a_folder_that_fails_halfway_leaves_nothing(tmp_path):
    with pytest.raises(ZeroDivisionError), new_folder(tmp_path / "data") as scratch:
        (scratch / "half").write_text(str(1 / 0), encoding="utf-8")
    assert not list(tmp_path.iterdir())


def test_an_empty_working_directory_can_be_the_new_folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    with new_folder(".") as scratch:
        (scratch / "made").touch()
    assert Path("made").exists()


def test_an_unlabeled_view_has_only_voxels_and_texts_and_leaves_the_original_alone(folder):
    dataset = open_dataset(folder)
    bare = pickle.loads(pickle.dumps(dataset.unlabeled()))
    assert bare.fingerprint == dataset.fingerprint and np.array_equal(bare.grid(3), dataset.grid(3))
    assert not bare.parts and not bare.edit_pairs and not bare.voxels(3).parts.any()
    for record, labeled in zip(bare.records, dataset.records, strict=True):
        captions = [(caption.text, (), ()) for caption in labeled.captions]
        assert record == (labeled.id, labeled.split, captions, (), None)
    assert dataset.voxels(3).parts.all() and dataset.records[3].attributes


def test_a_copy_of_the_corpus_offers_true_edits_even_in_another_process(folder):
    dataset = pickle.loads(pickle.dumps(open_dataset(folder)))
    there, back, repainted, *_ = dataset.edit_pairs.draw(3, recolorings=1)
    assert there.to_variant and back.from_variant and repainted.shape == 3
    assert back.added <= set(dataset.records[3].attributes)
    assert not np.array_equal(dataset.edit_pairs.variant(3).alpha, dataset.voxels(3).alpha)
    voxels, (areas, before, _) = dataset.voxels(3), repainted.repainting
    assert areas.sum() == pytest.approx(1) and np.allclose(255 * before[voxels.parts - 1], voxels.colors)
