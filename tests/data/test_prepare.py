import shutil
import zipfile
from functools import partial

import nrrd
import numpy as np
import pytest
import trimesh
from PIL import Image

from t2s_lab.data import prepare as module
from t2s_lab.data.dataset import Dataset
from t2s_lab.data.formats.readers import read_voxels
from t2s_lab.data.report import Problem
from t2s_lab.errors import InputError

prepare = partial(module.prepare, progress=False)
CSV = "captions.tablechair.csv"


@pytest.fixture(autouse=True)
def short_preview(monkeypatch):
    monkeypatch.setattr(module, "PREVIEW_SHAPES", 1)


def download(folder, count, side=32):
    """Bars in Text2Shape's layout, with two captions each. Red tells the shape, and green the resolution."""
    rows = ["id,modelId,description"]
    for index in range(count):
        path = folder / f"nrrd_256_filter_div_{side}_solid" / f"m{index}" / f"m{index}.nrrd"
        path.parent.mkdir(parents=True)
        voxels = np.zeros((4, side, side, side), np.uint8)
        voxels[:, :2, :2] = np.reshape([index, side, 0, 255], (4, 1, 1, 1))
        nrrd.write(str(path), voxels, compression_level=1)
        rows += [f"{index},m{index},bar {index}", f"{index},m{index},rod {index}"]
    (folder / CSV).write_text("\n".join(rows) + "\n")
    return folder


def splits_of(folder):
    return {record.id: record.split for record in Dataset(folder).records}


def found(report):
    return {problem: cases for problem, cases in report.problems.items() if cases}


def test_each_shape_keeps_its_own_voxels_and_captions(tmp_path):
    report = prepare(download(tmp_path / "source", 20), tmp_path / "data")
    assert (report.shapes, report.captions, found(report)) == ({"train": 16, "validation": 2, "test": 2}, 40, {})
    data = Dataset(tmp_path / "data")
    for index, record in enumerate(data.records):
        number = data.voxels(index).colors[0, 0]
        assert (record.id, [c.text for c in record.captions]) == (f"m{number}", [f"bar {number}", f"rod {number}"])
    assert Image.open(tmp_path / "data" / "preview.png").width > 100


def test_the_seed_alone_decides_the_split(tmp_path):
    source = download(tmp_path / "source", 10)
    prepare(source, tmp_path / "first")
    header, *rows = (source / CSV).read_text().splitlines()
    (source / CSV).write_text("\n".join([header, *reversed(rows)]))
    prepare(source, tmp_path / "again")
    prepare(source, tmp_path / "other", seed=1)
    assert splits_of(tmp_path / "first") == splits_of(tmp_path / "again") != splits_of(tmp_path / "other")


@pytest.mark.parametrize("layout", ["all in a zip", "a zip in the folder", "a zip beside the CSV"])
def test_zips_read_like_folders(tmp_path, layout):
    source, packed = download(tmp_path / "source", 3), tmp_path / "packed"
    packed.mkdir()
    with zipfile.ZipFile(packed / "voxels.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/m0/._m0.nrrd", "")
        for path in source.rglob("*.*" if layout == "all in a zip" else "*.nrrd"):
            archive.write(path, path.relative_to(source))
    if layout != "all in a zip":
        shutil.copy(source / CSV, packed)
    prepare(source, tmp_path / "plain")
    assert not found(prepare(packed if layout == "a zip in the folder" else packed / "voxels.zip", tmp_path / "data"))
    assert Dataset(tmp_path / "data").fingerprint == Dataset(tmp_path / "plain").fingerprint


def test_of_several_resolutions_64_is_used(tmp_path):
    for side in 32, 64, 128:
        download(tmp_path / "source", 1, side)
    assert prepare(tmp_path / "source", tmp_path / "data").shapes == {"train": 1}
    assert Dataset(tmp_path / "data").voxels(0).colors[0, 1] == 64


def test_everything_left_out_is_counted_and_named(tmp_path):
    source = download(tmp_path / "source", 4)
    (source / CSV).write_text("modelId,description\nm0,a bar\nm0, \nm1,a broken bar\nghost,a lost bar\nm2,a rod\n")
    next(source.rglob("m1.nrrd")).write_bytes(b"NRRD0004\n")
    report = prepare(source, tmp_path / "data")
    assert splits_of(tmp_path / "data") == {"m0": "train", "m2": "train"}
    text = (tmp_path / "data" / "report.txt").read_text()
    for problem, name in [
        (Problem.UNREADABLE, "m1.nrrd"),
        (Problem.NO_SHAPE, "ghost, line 5: a lost bar"),
        (Problem.EMPTY_CAPTION, "m0, line 3"),
        (Problem.NO_CAPTION, "m3"),
    ]:
        (case,) = report.problems[problem]
        assert name in case and case in text
        assert f"{problem.value}: 1" in str(report)


def test_lists_of_ids_decide_the_split(tmp_path):
    source = download(tmp_path / "source", 4)
    (tmp_path / "train.txt").write_bytes("\ufeffm0\r\n\r\nghost\r\n".encode())
    (tmp_path / "val.txt").write_text("m1")
    (tmp_path / "test.txt").write_text("M2.nrrd\n")
    report = prepare(source, tmp_path / "data", splits=tmp_path)
    assert splits_of(tmp_path / "data") == {"m0": "train", "m1": "validation", "m2": "test"}
    assert found(report).keys() == {Problem.UNLISTED, Problem.UNKNOWN_ID}
    (tmp_path / "test.txt").write_text("m0\n")
    with pytest.raises(InputError, match="m0 is listed for both"):
        prepare(source, tmp_path / "leaky", splits=tmp_path)


def test_meshes_are_found_by_the_names_that_people_type(tmp_path):
    source = tmp_path / "meshes"
    for name in "old/chair.stl", "new/chair.stl", "Cafe\u0301 table.ply":
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        trimesh.creation.box((1, 2, 9)).export(source / name)
    (source / "sheet.obj").write_text("mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    rows = [
        "file;caption",
        "OLD\\chair.stl;one",
        "./new/chair;two",
        "chair.stl;which",
        "café table;three",
        "sheet;four",
    ]
    (tmp_path / "mine.csv").write_text("\n".join(rows), encoding="utf-8")
    report = prepare(source, tmp_path / "data", captions=tmp_path / "mine.csv", up="z", front="-y")
    assert found(report).keys() == {Problem.AMBIGUOUS, Problem.COLOR}
    data = Dataset(tmp_path / "data")
    index = [record.id for record in data.records].index("old/chair.stl")
    assert (len(data), data.records[index].captions[0].text) == (4, "one")
    assert np.array_equal(data.grid(index), read_voxels(source / "old/chair.stl", up="z", front="-y"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (shutil.rmtree, "does not exist"),
        (lambda source: (source / CSV).unlink(), "no CSV"),
        (lambda source: (source / "captions2.csv").touch(), "2 CSV files"),
        (lambda source: (source / CSV).write_text("file,caption\nghost,a bar"), "no shape to train on.*ghost"),
        (lambda source: (source / "voxels.zip").write_text("half a download"), "voxels.zip.*damaged"),
        (lambda source: next(source.rglob("*.nrrd")).unlink(), "no .nrrd file"),
        (lambda source: next(source.rglob("*.nrrd")).write_text("?"), "no shape to train on.*m0.nrrd"),
    ],
)
def test_an_unusable_source_is_refused_and_leaves_nothing_behind(tmp_path, spoil, cause):
    spoil(download(tmp_path / "source", 1))
    with pytest.raises(InputError, match=cause):
        prepare(tmp_path / "source", tmp_path / "data")
    assert {path.name for path in tmp_path.iterdir()} <= {"source"}


def test_the_real_download(test_data, tmp_path):
    report = prepare(test_data / "text2shape", tmp_path / "data")
    assert (report.shapes.total(), report.captions, len(report.problems[Problem.NO_SHAPE])) == (11, 13, 5)
