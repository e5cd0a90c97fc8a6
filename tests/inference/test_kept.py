"""Edits on kept voxels, with grids standing in for a decoder's fields before and after."""

import numpy as np
import trimesh
from scipy import ndimage

from t2s_lab.geometry.antialias import antialiased
from t2s_lab.geometry.grid import filled
from t2s_lab.inference.decoding import DecodedGrid
from t2s_lab.inference.kept import DecodedVoxels, recolor, reshape, stored_logits

TOP, LEFT, RIGHT = np.s_[8:56, 40:44, 20:44], np.s_[10:14, 4:40, 30:34], np.s_[50:54, 4:40, 30:34]
KNOB, SHIFTED_TOP = np.s_[46:50, 10:12, 31:33], np.s_[8:56, 40:45, 20:44]


def solid(*boxes, red=()):
    grid = np.zeros((64, 64, 64, 4), np.uint8)
    for box in boxes:
        grid[box] = (200, 30, 30, 255) if box in red else (120, 120, 120, 255)
    return antialiased(grid)


def decoded(*boxes, red=()):
    return DecodedGrid(stored_logits(solid(*boxes, red=red)))


def test_a_part_goes_with_what_hung_on_it_and_the_decoder_s_jitter_is_ignored():
    edited = reshape(solid(TOP, LEFT, RIGHT, KNOB), decoded(TOP, LEFT, RIGHT), decoded(SHIFTED_TOP, LEFT))
    assert np.array_equal(edited.alpha > 127, solid(TOP, LEFT).alpha > 127)


def test_a_new_part_has_the_decoder_s_colour_and_is_joined_across_a_gap():
    own = solid(np.s_[8:56, 42:46, 20:44], np.s_[10:14, 4:42, 30:34])  # its top is higher than the decoder's
    short = np.s_[50:54, 4:38, 30:34]
    grid = reshape(own, decoded(TOP, LEFT), decoded(TOP, LEFT, short, red=[short])).grid()
    assert ndimage.label(filled(grid))[1] == 1 and grid[52, 20, 32].tolist()[:3] == [200, 30, 30]
    assert np.array_equal(grid[:40], own.grid()[:40])


def test_pieces_that_were_apart_stay_and_a_ghost_is_dropped():
    apart, ghost = np.s_[28:34, 50:56, 28:34], np.s_[28:32, 4:8, 50:54]
    own = solid(TOP, LEFT, apart)
    edited = reshape(own, decoded(TOP, LEFT), decoded(TOP, LEFT, ghost))
    assert np.array_equal(edited.alpha > 127, own.alpha > 127)


def test_a_texture_stays_on_the_parts_that_are_not_recoloured():
    own = solid(TOP, LEFT)
    own = own._replace(colors=np.random.default_rng(0).integers(90, 150, own.colors.shape, np.uint8))
    grid = recolor(own, decoded(TOP, LEFT), decoded(TOP, LEFT, red=[LEFT])).grid()
    assert (grid[10:14, 4:36, 30:34, :3] == (200, 30, 30)).all()
    assert np.array_equal(grid[:, 41:], own.grid()[:, 41:])


def test_a_mesh_s_small_cavity_is_no_part_to_keep():
    grid = solid(np.s_[8:56, 8:56, 8:56]).grid()
    grid[30:33, 30:33, 30:33] = 0
    assert trimesh.Trimesh(*DecodedVoxels(antialiased(grid), None, True).geometry(64)).body_count == 1
