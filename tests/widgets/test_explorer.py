import base64
import io

import pytest
from matplotlib.figure import Figure
from PIL import Image

from t2s_lab.course.lesson import Curves, source
from t2s_lab.errors import InputError
from t2s_lab.widgets.explorer import Explorer


def test_an_explorer_redraws_in_the_same_views_and_shows_errors_as_text(model):
    def draw(text, resolution):
        return {text: model.generate(text).surface(resolution)}, Figure(), f"<b>{resolution}"

    explorer = Explorer(draw, text="a red chair", resolution=[24, 32])
    ((label, viewer),) = explorer.views
    before = len(viewer.mesh.vertices)
    explorer.controls["resolution"].value = 32
    assert explorer.views == [(label, viewer)] and len(viewer.mesh.vertices) > before
    assert "&lt;b&gt;32" in explorer.note.value and "image/png" in explorer._repr_mimebundle_()
    explorer.controls["text"].value = ""
    assert "t2s-error" in explorer.note.value and label.value == "a red chair"


def test_the_saved_picture_holds_the_text_too():
    def height(text):
        bundle = Explorer(lambda text: (text, Image.new("RGB", (50, 50))), text=text)._repr_mimebundle_()
        return Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).height

    assert 50 == height("") < height("one line") < height("two\nlines")


def test_a_control_that_cannot_be_made_is_named():
    with pytest.raises(InputError, match="control for size"):
        Explorer(lambda size: "", size=None)


def test_curves_count_steps_and_keep_values():
    curves = Curves(3)
    for step in curves:
        curves.add(loss=1 / (step + 1))
    assert curves.values == {"loss": {0: 1, 1: 0.5, 2: 1 / 3}}
    assert "def add(self" in source(Curves.add).data
