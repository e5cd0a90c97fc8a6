import shutil
import zipfile
from collections import Counter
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
from t2s_lab.data.splits import split_of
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
    (folder / CSV).write_text("\n".join(rows) + "\n", encoding="utf-8")
    return folder


def splits_of(folder):
    return {record.id: record.split for record in Dataset(folder).records}


def found(report):
    return {problem: cases for problem, cases in report.problems.items() if cases}


def test_each_shape_keeps_its_own_voxels_and_captions(tmp_path):
    report = prepare(download(tmp_path / "source", 20), tmp_path / "data")
    assert (report.shapes.total(), report.captions, found(report)) == (20, 40, {})
    assert report.shapes == Counter(splits_of(tmp_path / "data").values())
    data = Dataset(tmp_path / "data")
    for index, record in enumerate(data.records):
        number = data.voxels(index).colors[0, 0]
        assert (record.id, [c.text for c in record.captions]) == (f"m{number}", [f"bar {number}", f"rod {number}"])
    assert Image.open(tmp_path / "data" / "preview.png").width > 100


def test_the_seed_alone_decides_the_split(tmp_path):
    source = download(tmp_path / "source", 10)
    prepare(source, tmp_path / "first")
    header, *rows = (source / CSV).read_text(encoding="utf-8").splitlines()
    (source / CSV).write_text("\n".join([header, *reversed(rows)]), encoding="utf-8")
    prepare(source, tmp_path / "again")
    prepare(source, tmp_path / "other", seed=1)
    assert splits_of(tmp_path / "first") == splits_of(tmp_path / "again") != splits_of(tmp_path / "other")


def test_hashes_split_80_10_10_and_never_change():
    shares = Counter(split_of(f"chair {number}", 0) for number in range(10_000))
    assert shares == pytest.approx({"train": 8000, "validation": 1000, "test": 1000}, abs=100)
    assert [split_of(f"table-0{number}.ply", 0) for number in (4, 5, 6)] == ["test", "train", "validation"]


def test_adding_shapes_moves_none_of_the_others(tmp_path):
    for count in 12, 15:
        prepare(download(tmp_path / f"source{count}", count, 8), tmp_path / f"data{count}")
    before, after = splits_of(tmp_path / "data12"), splits_of(tmp_path / "data15")
    assert len(set(before.values())) > 1 and before.items() < after.items()


def test_a_set_that_would_be_all_held_out_still_trains(tmp_path):
    seed = next(seed for seed in range(1000) if split_of("m0", seed) == split_of("m1", seed) == "test")
    assert prepare(download(tmp_path / "source", 2, 8), tmp_path / "data", seed=seed).shapes == {"train": 1, "test": 1}


def test_an_earlier_data_set_hands_on_its_splits(tmp_path):
    (tmp_path / "train.txt").write_text("m0", encoding="utf-8")
    (tmp_path / "test.txt").write_text("m1\nm2", encoding="utf-8")
    prepare(download(tmp_path / "few", 3, 8), tmp_path / "old", splits=tmp_path)
    prepare(download(tmp_path / "more", 4, 8), tmp_path / "new", splits=tmp_path / "old")
    assert splits_of(tmp_path / "new") == splits_of(tmp_path / "old") | {"m3": split_of("m3", 0)}


@pytest.mark.parametrize("packed", ["unpacked", "zipped", "both"])
@pytest.mark.parametrize(
    ("mesh", "texture"), [("model.obj", "./images/t.png"), ("models/model_normalized.obj", "../images/t.png")]
)
def test_shapenet_s_models_are_found_by_id_with_their_textures(tmp_path, mesh, texture, packed):
    source = tmp_path / "source"
    for model, red in ("1a2b", 100), ("3c4d", 200):
        path = source / "03001627" / model / mesh
        (source / "03001627" / model / "images").mkdir(parents=True)
        path.parent.mkdir(exist_ok=True)
        path.write_text("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n", encoding="utf-8")
        path.with_name("m.mtl").write_text(f"newmtl m\nmap_Kd {texture}\n", encoding="utf-8")
        Image.new("RGB", (1, 1), (red, 0, 0)).save(path.parent / texture)
    if packed != "unpacked":
        shutil.make_archive(source / "03001627", "zip", source, "03001627")
    if packed == "zipped":
        shutil.rmtree(source / "03001627")
    (source / CSV).write_text("modelId,description\n1a2b,dark\n3C4D,bright\n", encoding="utf-8")
    assert not found(prepare(source, tmp_path / "data"))
    data = Dataset(tmp_path / "data")
    reds = {record.id: data.voxels(index).colors[0, 0] for index, record in enumerate(data.records)}
    assert reds == {"1a2b": 100, "3c4d": 200}


@pytest.mark.parametrize(
    ("mesh", "given", "front"),
    [("model.obj", None, "x"), ("models/model_normalized.obj", None, "-z"), ("models/model_normalized.obj", "z", "z")],
)
def test_shapenet_s_models_are_turned_to_the_front_unless_an_axis_is_given(tmp_path, mesh, given, front):
    path = tmp_path / "03001627/1a2b" / mesh
    path.parent.mkdir(parents=True)
    path.write_text("v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n", encoding="utf-8")
    (tmp_path / CSV).write_text("modelId,description\n1a2b,a sail\n", encoding="utf-8")
    prepare(tmp_path / "03001627", tmp_path / "data", front=given)
    assert np.array_equal(Dataset(tmp_path / "data").grid(0), read_voxels(path, front=front))


def test_long_captions_and_unused_columns_are_reported(tmp_path):
    source = download(tmp_path / "source", 1, 8)
    captions = ["bar " * 254, "bar " * 255, "xqzjv " * 100, "bar " * 50_000, "a bar, with ends"]
    (source / CSV).write_text(
        "\n".join(["modelId,text,notes", *(f"m0,{caption}" for caption in captions)]), encoding="utf-8"
    )
    report = prepare(source, tmp_path / "data")
    assert [case[:10] for case in report.problems[Problem.LONG_CAPTION]] == ["m0, line 3", "m0, line 4", "m0, line 5"]
    assert report.captions == 2
    assert all("notes (line 6: 'with ends')" in text for text in (str(report), report.text()))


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
    (source / CSV).write_text(
        "modelId,description\nm0,a bar\nm0, \nm1,a broken bar\nghost,a lost bar\nm2,a rod\n", encoding="utf-8"
    )
    next(source.rglob("m1.nrrd")).write_bytes(b"NRRD0004\n")
    report = prepare(source, tmp_path / "data")
    assert splits_of(tmp_path / "data").keys() == {"m0", "m2"}
    text = (tmp_path / "data" / "report.txt").read_text(encoding="utf-8")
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
    (tmp_path / "val.txt").write_text("m1", encoding="utf-8")
    (tmp_path / "test.txt").write_text("M2.nrrd\n", encoding="utf-8")
    report = prepare(source, tmp_path / "data", splits=tmp_path)
    assert splits_of(tmp_path / "data") == {"m0": "train", "m1": "validation", "m2": "test"}
    assert found(report).keys() == {Problem.UNLISTED, Problem.UNKNOWN_ID}
    (tmp_path / "test.txt").write_text("m0\n", encoding="utf-8")
    with pytest.raises(InputError, match="m0 is listed for both"):
        prepare(source, tmp_path / "leaky", splits=tmp_path)


def test_meshes_are_found_by_the_names_that_people_type(tmp_path):
    source = tmp_path / "meshes"
    for name in "old/chair.stl", "new/chair.stl", "Cafe\u0301 table.ply":
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        trimesh.creation.box((1, 2, 9)).export(source / name)
    (source / "sheet.obj").write_text("mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", encoding="utf-8")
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
        (
            lambda source: (source / CSV).write_text("file,caption\nghost,a bar", encoding="utf-8"),
            "no shape to train on.*ghost",
        ),
        (lambda source: (source / "voxels.zip").write_text("half a download", encoding="utf-8"), "voxels.zip.*damaged"),
        (lambda source: next(source.rglob("*.nrrd")).unlink(), "no .nrrd file"),
        (
            lambda source: next(source.rglob("*.nrrd")).write_text("?", encoding="utf-8"),
            "no shape to train on.*m0.nrrd",
        ),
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
