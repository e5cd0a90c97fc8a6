from types import SimpleNamespace

import numpy as np
import pytest
import torch

from t2s_lab.course.fields import clay, grid_logits, slice_figure

CENTER, RADIUS = np.float32([0.2, 0, -0.1]), 0.15


def ball(points):
    return 128 * (RADIUS - np.linalg.norm(np.asarray(points) - CENTER, axis=-1))


def test_clay_lies_where_the_field_is_zero():
    surface = clay(grid_logits(lambda points: torch.from_numpy(ball(points)), torch.device("cpu")))
    assert np.linalg.norm(surface.vertices - CENTER, axis=1) == pytest.approx(RADIUS, abs=2e-3)
    assert len(surface.faces) and surface.colors.shape == surface.vertices.shape


def test_an_empty_field_gives_an_empty_surface():
    assert not len(clay(np.full((16, 16, 16), -5, np.float32)).faces)


def test_a_slice_draws_the_outline_where_it_is_and_none_above_the_shape():
    decoded = SimpleNamespace(logits=ball, colors=lambda points: np.zeros(points.shape, np.uint8))
    (outline,) = slice_figure(decoded, 0).axes[0].collections
    assert np.linalg.norm(outline.get_paths()[0].vertices - CENTER[::2], axis=1) == pytest.approx(RADIUS, abs=2e-3)
    assert not slice_figure(decoded, 0.4).axes[0].collections
