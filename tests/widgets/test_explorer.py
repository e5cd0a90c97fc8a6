import pytest
from ipywidgets import FloatSlider, IntSlider, Text, ToggleButtons
from matplotlib import pyplot
from PIL import Image

from t2s_lab.course.lesson import Curves
from t2s_lab.errors import InputError
from t2s_lab.widgets.explorer import Explorer


def test_an_explorer_redraws_in_the_same_views_and_shows_errors_and_warnings_as_text(model):
    def draw(text, resolution):
        figure = pyplot.figure()
        return {text: model.generate(text).surface(resolution)}, figure, f"<b>{resolution}"

    explorer = Explorer(draw, text="a red chair", resolution=[24, 32])
    ((label, viewer),) = explorer.views
    before = len(viewer.mesh.vertices)
    explorer.controls["resolution"].value = 32
    assert explorer.views == [(label, viewer)] and len(viewer.mesh.vertices) > before
    assert "&lt;b&gt;32" in explorer.note.value
    explorer.controls["text"].value = ""
    assert "t2s-error" in explorer.note.value and ">a red chair<" in label.value and not pyplot.get_fignums()
    explorer.controls["text"].value = "<i>tax</i> law in Peru"
    assert "none of the kinds" in explorer.note.value and "&lt;i&gt;tax" in explorer.note.value
    explorer.controls["text"].value = "a <i>red chair with wings"
    assert "could not use" in explorer.note.value and "&lt;i&gt;red" in label.value


def test_the_saved_picture_holds_the_text_too():
    def height(text):
        return Explorer(lambda size: (text, Image.new("RGB", (50, 50))), size=[1]).still()[0].height

    assert 50 < height("") < height("one line") < height("two\nlines")


def test_the_saved_picture_follows_the_controls(run_cell):
    explorer = Explorer(lambda color: Image.new("RGB", (9, 9), color), color=["red", "blue"])
    _, first = run_cell("explorer", explorer=explorer)
    (second,) = run_cell("explorer.controls['color'].value = 'blue'")
    assert second.update and second.transient == first.transient
    assert second.data["image/png"] != first.data["image/png"]


def test_a_choice_outlasts_a_change_of_options_and_each_change_is_drawn_once():
    box, words, drawn = Text("a red seat"), ToggleButtons(options=["a", "red", "seat"], value="seat"), []
    box.observe(lambda change: setattr(words, "options", change.new.split()), "value")
    explorer = Explorer(lambda word, caption: drawn.append((word, caption)), word=words, caption=box)
    box.value = "a big blue seat"
    box.value = ""
    assert "There is no word to choose from" in explorer.note.value
    box.value = "the seat"
    box.value = "a table"
    words.value = "table"
    box.value = "one table"
    assert [word for word, _ in drawn] == ["seat", "seat", "seat", "a", "table", "table"]
    assert all(word in caption.split() for word, caption in drawn) and "t2s-error" not in explorer.note.value


@pytest.mark.parametrize(
    ("settings", "typed", "nearest"),
    [((IntSlider, 0, 600, 25), 37, 25), ((IntSlider, 3, 30, 5), 12, 13), ((FloatSlider, -2, 2, 0.1), 0.33, 0.3)],
)
def test_a_number_typed_between_a_sliders_steps_moves_to_the_nearest(settings, typed, nearest):
    kind, least, most, step = settings
    slider, drawn = kind(least, min=least, max=most, step=step), []
    Explorer(lambda number: drawn.append(number), number=slider)
    slider.value = typed
    assert drawn == [least, nearest] and slider.value == nearest


def test_what_cannot_be_shown_is_named():
    with pytest.raises(InputError, match="cannot show a list"):
        Explorer(lambda size: [size], size=[1])


def test_a_control_that_cannot_be_made_is_named():
    with pytest.raises(InputError, match="control for size"):
        Explorer(lambda size: "", size=None)


def test_curves_count_steps_and_keep_values():
    curves = Curves(3)
    for step in curves:
        curves.add(loss=1 / (step + 1))
    assert curves.values == {"loss": {0: 1, 1: 0.5, 2: 1 / 3}}
