import html
import re

import numpy as np
import pytest
import trimesh

from t2s_lab.geometry.heat import heat_colors
from t2s_lab.geometry.surface import Surface
from t2s_lab.geometry.viewer import Viewer, html_page


def ball(subdivisions, color=(0x12, 0x34, 0x56)):
    mesh = trimesh.creation.icosphere(subdivisions, 0.4)
    return Surface(np.float32(mesh.vertices), mesh.faces, np.full((len(mesh.vertices), 3), color, np.uint8))


def test_the_camera_starts_in_front_and_above_with_y_up():
    camera = Viewer(ball(0)).plot.camera
    assert min(camera[:3]) > 0
    assert camera[6:] == [0, 1, 0]


def test_show_replaces_the_mesh_and_keeps_the_camera():
    viewer = Viewer(ball(1, 0))
    viewer.plot.camera = turned = [1, 2, 3, 0, 0, 0, 0, 1, 0]
    for surface in ball(2), Surface(*(array[:0] for array in ball(0))), ball(0):
        viewer.show(surface)
        (mesh,) = viewer.plot.objects
        assert np.array_equal(mesh.vertices, surface.vertices)
        assert np.array_equal(mesh.indices, surface.faces)
        assert mesh.colors.tolist() == [0x123456] * len(surface.vertices)
    assert viewer.plot.camera == turned


def test_a_viewer_that_starts_empty_does_not_tint_later_shapes():
    assert Viewer(Surface(*(array[:0] for array in ball(0)))).mesh.color == 0xFFFFFF


@pytest.mark.parametrize("caption", ["</title><script>alert(1)</script>", r"\1 & [DATA] </body>"])
def test_the_page_is_self_contained_and_its_caption_stays_text(caption):
    page = html_page(ball(0), caption)
    assert caption not in page
    assert page.count(html.escape(caption)) == 2  # the title, and under the shape
    assert not re.search(r"<(script|link)[^>]* (src|href)=", page)


def test_heat_brightens_with_weight_and_stops_at_the_ends():
    colors = heat_colors(np.linspace(0, 1, 20))
    assert (colors.shape, colors.dtype) == ((20, 3), np.uint8)
    assert (np.diff(colors @ [0.2126, 0.7152, 0.0722]) > 0).all()
    assert np.array_equal(heat_colors(np.array([-1, 2])), colors[[0, -1]])
