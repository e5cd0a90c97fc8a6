import sys
from unittest.mock import Mock

import matplotlib
import nbformat
import pytest
import torch

from t2s_lab.course.lesson import begin
from t2s_lab.course.material import HOME


def test_begin_enables_colabs_widget_manager(monkeypatch):
    colab = Mock()
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    monkeypatch.setitem(sys.modules, "google.colab.output", colab.output)
    with matplotlib.rc_context(), torch.random.fork_rng(devices=[]):
        begin()
    colab.output.enable_custom_widget_manager.assert_called_once_with()


@pytest.mark.parametrize("path", sorted(HOME.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_each_lesson_begins_before_it_shows_a_widget(path):
    first = next(cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")
    assert "begin()" in first.source
