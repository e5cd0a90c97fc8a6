"""The files that lesson 11 makes are read as a user's would be."""

import numpy as np

from t2s_lab.course.mock_text2shape import as_stored, write_mock_download
from t2s_lab.course.picnic import FRAME, PAINTS, write_picnic_tables
from t2s_lab.data.dataset import Dataset
from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.corpus import design_at, record_at
from t2s_lab.data.prepare import prepare
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import agreement


def test_the_mock_download_gives_back_the_furniture_that_it_was_made_from(tmp_path):
    write_mock_download(tmp_path / "download", 4)
    report = prepare(tmp_path / "download", tmp_path / "data", progress=False)
    assert (report.shapes.total(), report.captions, any(report.problems.values())) == (4, 12, False)
    data = Dataset(tmp_path / "data")
    grids = {record.captions[0].text: data.grid(index) for index, record in enumerate(data.records)}
    for index in range(4):
        voxels = build(design_at(index))
        caption = record_at(index, design_at(index), voxels).captions[0].text
        assert agreement(filled(grids[caption]), filled(voxels.grid()), slack=1) > 0.98


def test_a_stored_shape_is_hard_edged_and_starts_in_the_corner():
    stored = as_stored(build(design_at(0)).grid())
    assert stored.shape == (4, 64, 64, 64) and set(np.unique(stored[3])) == {0, 255}
    assert np.argwhere(stored[3]).min(0).tolist() == [0, 0, 0]


def test_picnic_tables_are_whole_and_have_the_paint_that_their_captions_name(tmp_path):
    write_picnic_tables(tmp_path / "meshes", 3)
    prepare(tmp_path / "meshes", tmp_path / "data", progress=False)
    data = Dataset(tmp_path / "data")
    assert len(data) == 3
    for index, record in enumerate(data.records):
        (paint,) = (name for name in PAINTS if all(name in caption.text.split() for caption in record.captions))
        assert {PAINTS[paint], FRAME} <= set(map(tuple, data.voxels(index).colors.tolist()))
        assert Solid(data.grid(index)).whole()
