import base64
import io
import re
import sys
import tomllib
from unittest.mock import Mock

import matplotlib
import nbformat
import pytest
import torch
from packaging.requirements import Requirement
from PIL import Image

from t2s_lab.course.lesson import begin
from t2s_lab.course.material import HOME

each_lesson = pytest.mark.parametrize("path", sorted(HOME.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
REMEDY = "run scripts/stand_alone.py on the lesson"


def test_begin_enables_colabs_widget_manager(monkeypatch):
    colab = Mock()
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    monkeypatch.setitem(sys.modules, "google.colab.output", colab.output)
    with matplotlib.rc_context(), torch.random.fork_rng(devices=[]):
        begin()
    colab.output.enable_custom_widget_manager.assert_called_once_with()


@each_lesson
def test_each_lesson_installs_and_then_begins_before_it_shows_a_widget(path):
    install, first, *_ = (cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")
    assert "%pip install" in install.source and "begin()" in first.source, REMEDY


@each_lesson
def test_each_picture_is_inside_its_lesson_as_pixels(path):
    found = 0
    for cell in (cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"):
        for target in re.findall(r"!\[[^\]]*\]([(\[][^)\]]+.)", cell.source):
            uri = re.search(rf"^{re.escape(target)}: data:image/\w+;base64,(\S+)$", cell.source, re.MULTILINE)
            assert uri, REMEDY
            assert Image.open(io.BytesIO(base64.b64decode(uri[1]))).format in ("PNG", "JPEG")
            assert (path.parent / target[1:-1]).exists()
            found += 1
    assert found or path.stem == "project_starter"


def test_installing_replaces_none_of_colabs_packages(test_data):
    lines = (test_data / "colab-versions.txt").read_text(encoding="utf-8").lower().splitlines()
    colab = dict(line.split("==") for line in lines if "==" in line)
    project = tomllib.loads((HOME / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    shared = [each for each in map(Requirement, project["dependencies"]) if each.name.lower() in colab]
    assert shared and [each for each in shared if colab[each.name.lower()] not in each.specifier] == []
