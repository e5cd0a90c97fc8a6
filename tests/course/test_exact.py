import numpy as np
import pytest

from t2s_lab.course.exact import ExactShape
from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.corpus import design_at
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import iou


@pytest.mark.parametrize("index", [1, 4, 38])
def test_the_formula_gives_the_stored_voxels(index):
    stored, exact = build(design_at(index)).grid(), ExactShape(design_at(index)).grid(64)
    both = filled(stored) & filled(exact)
    assert iou(filled(stored), filled(exact)) > 0.99
    assert np.mean(stored[both, :3] == exact[both, :3]) > 0.99


def test_a_higher_level_fattens_the_shape_and_a_low_one_leaves_nothing():
    shape = ExactShape(design_at(1))
    assert shape.surface(24, 0.02).trimesh().volume > shape.surface(24).trimesh().volume > 0
    assert len(shape.surface(24, -0.2).faces) == 0
