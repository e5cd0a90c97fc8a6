from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import draw_design
from t2s_lab.data.furniture.edits.reshape import reshaped
from t2s_lab.data.furniture.families import Lamp, Vase
from t2s_lab.data.furniture.lathe import Lathe, filled, hollowed

quick = settings(derandomize=True, deadline=None, max_examples=60)
designs = st.builds(
    lambda seed, family: draw_design(Chance(seed), [family]), st.integers(0, 10**6), st.sampled_from([Lamp, Vase])
)
SIDE = np.array([(10.0, 0), (10, 20)])


def solid(design):
    return build(design).alpha > 127


@pytest.mark.parametrize(
    ("lathe", "point", "distance"),
    [
        (Lathe("body", filled(SIDE)), (9, 10, 12), 5),
        (Lathe("body", filled(SIDE)), (0, 4, 0), -4),
        (Lathe("body", filled(SIDE), outline="square"), (9, 10, 9), -1),
        (Lathe("body", filled(SIDE), tilt=np.pi / 2), (-23, 0, 0), 3),
        (Lathe("body", hollowed(SIDE, 2, 4)), (0, 7, 0), 3),
        (Lathe("body", hollowed(SIDE, 2, 4)), (9, 10, 0), -1),
    ],
)
def test_a_lathe_gives_true_distances(lathe, point, distance):
    assert lathe.distance(*(np.array([float(value)]) for value in point)) == pytest.approx(distance, abs=0.1)


@quick
@given(designs)
def test_each_piece_and_its_edit_is_whole_and_fills_the_frame(design):
    for piece in design, reshaped(Chance(0), design)[0]:
        voxels = solid(piece)
        assert ndimage.label(voxels)[1] == 1
        assert ndimage.label(~voxels)[1] == 1  # no sealed cavity
        assert 57 <= np.ptp(np.argwhere(voxels), axis=0).max() + 1 <= 60


@quick
@given(designs)
def test_sizes_are_plausible_and_follow_the_words(design):
    small, medium, large = (replace(design, size=size).metres() for size in ("small", "medium", "large"))
    low, high = (0.08, 1.4) if design.kind == "vase" else (1.2, 2.35) if design.on_floor else (0.2, 0.8)
    assert low < small < medium < large < high


@pytest.mark.parametrize("style", Vase.styles)
def test_a_vase_is_open_at_the_top(style):
    for seed in range(4):
        voxels = solid(draw_design(Chance(seed), [Vase], style))
        heights, axis = np.flatnonzero(voxels.any((0, 2))), np.argwhere(voxels).mean(0).round().astype(int)
        mouth = np.argwhere(voxels[:, heights[-2]])
        x, z = np.median(mouth, axis=0).round().astype(int) if style == "jug" else axis[::2]
        assert not voxels[x, heights[-8] :, z].any()


def test_attributes_can_be_measured_on_the_voxels():
    lamp, vase = (
        draw_design(Chance(0), [family], style) for family, style in ((Lamp, "floor lamp"), (Vase, "amphora"))
    )

    def pieces_at(design, height):
        return ndimage.label(solid(design)[:, height])[1]

    def width(design):
        return np.ptp(np.argwhere(solid(design))[:, 2])

    assert [pieces_at(replace(lamp, stem=stem, tray=False), 12) for stem in ("pole", "tripod", "tower")] == [1, 3, 4]
    assert [pieces_at(replace(vase, handles=count), 52) for count in (0, 2)] == [1, 3]
    plain = replace(lamp, stem="pole", shade="drum", tray=False)
    assert width(replace(plain, shade_size="small")) < width(replace(plain, shade_size="large"))
    assert (
        width(replace(vase, girth="slim")) < width(replace(vase, girth="medium")) < width(replace(vase, girth="wide"))
    )
