import numpy as np
import pytest
import trimesh
from scipy import ndimage

from t2s_lab.geometry.grid import filled
from t2s_lab.inference.faults import Faults


def thin_chair(width, splay):
    """A thick seat and back rest, held by six rods that are one or two voxels wide."""
    boxes = [[(-width, 0.3, -0.22), (width, 0.4, 0.25)], [(0.03 - width, 0.55, -0.24), (width - 0.03, 0.75, -0.17)]]
    rods = [[(side * (width - 0.1), y, -0.2) for y in (0.35, 0.6)] for side in (-1, 1)]
    for x in 0.08 - width, width - 0.08:
        rods += [[(x, 0.32, z), (x * splay, 0, z * splay)] for z in (-0.16, 0.19)]
    parts = [trimesh.creation.box(bounds=bounds) for bounds in boxes]
    return trimesh.util.concatenate(parts + [trimesh.creation.cylinder(0.009, segment=rod, sections=6) for rod in rods])


@pytest.mark.slow
@pytest.mark.parametrize(("width", "splay"), [(0.4, 1.15), (0.25, 1.0)])
def test_encode_keeps_thin_legs_and_back_posts(model, tmp_path, width, splay):
    thin_chair(width, splay).export(tmp_path / "chair.ply")
    solid = filled(model.encode(tmp_path / "chair.ply", "a chair").voxels())
    levels = np.flatnonzero(solid.any((0, 2)))
    for height, count in (0.1, 4), (0.2, 4), (0.475, 2):
        level = solid[:, levels[round(height / 0.75 * len(levels))]]
        assert ndimage.label(level, np.ones((3, 3)))[1] == count, height
    sizes = np.bincount(ndimage.label(solid, np.ones((3, 3, 3)))[0][solid])
    assert sizes.max() > 0.995 * sizes.sum()


def test_only_lost_thin_parts_and_ghosts_gain_weight():
    solid = np.zeros((64, 64, 64), bool)
    solid[10:30, 30:40, 10:30] = solid[20, :30, 20] = True  # a block on a rod
    faults = Faults(solid)
    faults.review(np.where(solid, 3.0, -3.0))
    assert not faults.weights.any()
    logits = np.full(solid.shape, -3.0)
    logits[21, 10, 20] = logits[50, 10, 50] = 3  # beside the rod, and far from all
    for _ in range(2):
        faults.review(logits)
    places = (20, 10, 20), (50, 10, 50), (21, 10, 20), (20, 35, 20)
    assert [faults.weights[place] for place in places] == pytest.approx([1.9, 0.38, 0, 0])
