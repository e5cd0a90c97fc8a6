import numpy as np
import pytest
from scipy import ndimage

from t2s_lab.geometry.weak_spots import MARGIN, weak_spots


def table(joint=4.0):
    """A top on one leg, whose highest two voxels have this logit."""
    logits = np.full((16, 16, 16), -8, np.float32)
    logits[2:14, 12:14, 2:14] = 4
    logits[7:9, :12, 7:9] = 4
    logits[7:9, 10:12, 7:9] = joint
    return logits


def test_a_sound_shape_has_no_weak_spots():
    assert [len(spots) for spots in weak_spots(table())] == [0, 0]


@pytest.mark.parametrize("joint", [0.3, -0.3, -2.0])
def test_a_weak_or_broken_joint_is_bridged_where_it_is_strongest(joint):
    logits = table(joint)
    logits[8, 10:12, 7] += 0.2
    inside, outside = weak_spots(logits)
    assert inside.tolist() == [[8, 10, 7], [8, 11, 7]]
    assert len(outside) == 0


def test_a_faint_ghost_is_rubbed_out_though_it_could_be_reached():
    logits = table()
    logits[3, 6:12, 3] = -3
    logits[3, 4:6, 3] = 0.2
    inside, outside = weak_spots(logits)
    assert len(inside) == 0
    assert outside.tolist() == [[3, 4, 3], [3, 5, 3]]


def test_no_bridge_crosses_a_gap_that_is_meant():
    inside, outside = weak_spots(table(joint=-8))
    assert len(inside) == 0
    assert len(outside) == 2 * 10 * 2


@pytest.mark.parametrize("fill", [-8, 0, 8])
def test_a_field_with_no_surface_has_no_weak_spots(fill):
    assert [len(spots) for spots in weak_spots(np.full((8, 8, 8), fill, np.float32))] == [0, 0]


def test_with_nothing_firm_the_largest_faint_piece_is_kept():
    logits = np.full((8, 8, 8), -2, np.float32)
    logits[:3, :3, :3] = logits[7, 7, 7] = 0
    inside, outside = weak_spots(logits)
    assert len(inside) == 0 and outside.tolist() == [[7, 7, 7]]


@pytest.mark.parametrize("seed", range(20))
def test_mending_any_field_leaves_fewer_pieces(seed):
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).standard_normal((20, 20, 20), np.float32), 1.5)
    logits = 3 * noise / noise.std() - 4
    inside, outside = (tuple(spots.T) for spots in weak_spots(logits))
    assert (logits[inside] < MARGIN).all() and (logits[outside] > -MARGIN).all()
    repaired = logits.copy()
    repaired[inside], repaired[outside] = 1, -1
    assert ndimage.label(repaired > 0)[1] < ndimage.label(logits > 0)[1]
