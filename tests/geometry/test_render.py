import colorsys
import tracemalloc

import numpy as np
import pytest
import trimesh

from t2s_lab.errors import InputError
from t2s_lab.geometry.raster import rasterize
from t2s_lab.geometry.render import BACKGROUND, render
from t2s_lab.geometry.sheet import contact_sheet, label_font, wrap
from t2s_lab.geometry.surface import Surface

SQUARE = np.array([(0, 0, 0), (0, 1, 0), (1, 1, 0), (1, 0, 0)], np.float32)
HALVES = np.array([(0, 1, 2), (0, 2, 3)])


def ball(color):
    mesh = trimesh.creation.icosphere(2, 0.4)
    return Surface(np.float32(mesh.vertices), mesh.faces, np.full((len(mesh.vertices), 3), color, np.uint8))


def test_two_triangles_fill_a_square_and_blend_linearly():
    picture, drawn = rasterize(SQUARE, HALVES, SQUARE[:, :2], 16)
    assert drawn.all()
    assert np.allclose(picture, (np.indices((16, 16)).T + 0.5) / 16)


def test_triangles_that_face_away_or_lie_outside_are_not_drawn():
    assert not rasterize(SQUARE, HALVES[:, ::-1], SQUARE, 16)[1].any()
    assert not rasterize(SQUARE + 2, HALVES, SQUARE, 16)[1].any()


def test_the_nearest_of_many_big_triangles_wins_in_bounded_memory():
    depths = np.random.default_rng(0).permutation(60) + 1
    points = np.concatenate([SQUARE + np.array([0, 0, depth]) for depth in depths])
    faces = np.concatenate([HALVES + 4 * layer for layer in range(60)])
    tracemalloc.start()
    picture, _ = rasterize(points, faces, points[:, 2:], 200)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.allclose(picture, 1)
    assert peak < 100e6


def test_the_front_view_has_x_to_the_right_y_up_and_z_nearest():
    surface = ball(0)
    surface.colors[:] = 255 * (surface.vertices > 0)
    picture = np.asarray(render(surface, 64, azimuth=0, elevation=0)) > 100
    assert picture[22, 40].tolist() == [True, True, True]
    assert picture[22, 24].tolist() == [False, True, True]
    assert picture[38, 40].tolist() == [True, False, True]


@pytest.mark.parametrize("color", [(200, 30, 30), (140, 90, 50), (30, 60, 160), (240, 200, 40)])
def test_lighting_keeps_the_hue(color):
    shown = render(ball(color), 64).getpixel((32, 30))
    assert colorsys.rgb_to_hsv(*shown)[0] == pytest.approx(colorsys.rgb_to_hsv(*color)[0], abs=0.01)


@pytest.mark.parametrize("grey", [0, 255])
def test_black_and_white_show_their_form(grey):
    assert np.ptp(np.asarray(render(ball(grey), 64))[20:40, 22:42]) > 25


def test_an_empty_surface_gives_a_blank_picture():
    assert render(Surface(*(array[:0] for array in ball(0))), 32).getcolors() == [(32 * 32, BACKGROUND)]


def test_a_sheet_lays_its_pictures_out_in_rows():
    sheet = contact_sheet((ball(grey) for grey in (0, 99, 200)), columns=2, size=48)
    assert sheet.size == (96, 96)
    assert sheet.crop((0, 48, 48, 96)).tobytes() == render(ball(200), 48).tobytes()


def test_labels_go_under_the_pictures():
    sheet = np.asarray(contact_sheet([ball(0)], ["a ball"], size=48))
    assert (sheet[48:] != BACKGROUND).any()
    with pytest.raises(InputError, match="2 labels"):
        contact_sheet([ball(0)], ["a", "b"], size=48)


def test_accents_and_signs_are_drawn_and_are_not_boxes():
    letters = "éü³×λж−\uffff"  # the last is in no font, so it is the box
    assert len({contact_sheet([ball(0)], [letter], size=48).tobytes() for letter in letters}) == len(letters)


@pytest.mark.parametrize(("text", "count"), [("a long caption\n" * 20, 3), ("x" * 200, 1)])
def test_long_labels_are_cut_to_fit(text, count):
    font = label_font(12)
    lines = wrap(text, font, 100)
    assert len(lines) == count
    assert lines[-1].endswith("…")
    assert max(map(font.getlength, lines)) <= 100
