import base64
import gc
import io
import sys
import threading
from unittest.mock import Mock

import numpy as np
import psutil
import pytest
import torch
from ipywidgets import Widget
from PIL import Image

import t2s_lab
from t2s_lab.widgets.studio.paint import KEPT, MOVED, differences

RED, BLUE, ARMS = "a red chair", "a blue chair", "a blue chair with arms"
RESOLUTION = 32

pytestmark = pytest.mark.filterwarnings("ignore::t2s_lab.UnfamiliarTextWarning")


@pytest.fixture
def studio(model):
    studio = t2s_lab.studio(RED, model, resolution=RESOLUTION, debounce=0)
    yield studio
    studio.close()


def same(shape, other):
    return shape.caption == other.caption and torch.equal(shape.latent, other.latent)


def shows(pane, surface):
    mesh = pane.viewer.mesh
    return np.array_equal(mesh.vertices, surface.vertices) and np.array_equal(mesh.colors >> 16, surface.colors[:, 0])


def count(kind):
    gc.collect()
    return sum(issubclass(type(thing), kind) for thing in gc.get_objects())


def test_typing_and_the_dials_generate(studio, model):
    studio.text = BLUE
    studio.controls.seed.value, studio.controls.diversity.value = 7, 0.5
    assert same(studio.shape, model.generate(BLUE, 7, diversity=0.5))
    assert shows(studio.right, studio.shape.surface(RESOLUTION))


def test_a_refused_sentence_keeps_the_last_shape_and_says_why(studio):
    last = studio.shape
    studio.text = "a dragon"
    assert studio.shape is last and "none of the kinds" in studio.controls.message.value


def test_unused_words_are_marked(studio):
    studio.text = "a red chair with wings"
    studio.wait()
    assert [item["label"] for item in studio.right.words.items if item["unused"]] == ["wings"]
    assert "could not use “wings”" in studio.controls.message.value


def test_typing_edits_the_pinned_shape_and_pins_chain(studio, model):
    original = studio.shape
    studio.pin()
    studio.text = BLUE
    assert same(blue := studio.shape, model.edit(original, BLUE))
    studio.wait()
    assert shows(studio.left, original.surface(RESOLUTION))
    studio.pin()
    studio.text = ARMS
    assert same(studio.shape, model.edit(blue, ARMS))
    studio.unpin()
    assert same(studio.shape, model.generate(ARMS))


def test_undo_and_redo_restore_the_shape_and_the_controls(studio):
    studio.pin()
    studio.text = BLUE
    blue = studio.shape
    studio.undo()
    assert (studio.controls.text.value, studio.shape) == (RED, studio.recipe.before)
    studio.undo()
    assert studio.recipe.before is None
    assert studio.controls.undo.disabled
    studio.redo()
    studio.redo()
    assert same(studio.shape, blue)


def test_the_slider_blends_until_the_next_change(studio, model):
    studio.pin()
    studio.text = ARMS
    edited = studio.shape
    studio.controls.blend.value = 0.25
    assert same(studio.shape, model.interpolate(studio.recipe.before, edited, 0.25))
    studio.text = BLUE
    assert studio.controls.blend.value == 1


@pytest.mark.parametrize("blend", [0, 0.25, 0.75])
def test_a_new_word_is_painted_and_the_sentence_is_pinned_at_any_blend(studio, blend):
    studio.pin()
    studio.text = ARMS
    studio.controls.blend.value = blend
    blended, plain = studio.shape, studio.right.viewer.mesh.colors
    studio.paint_word("arms")
    studio.wait()
    assert np.array_equal(studio.right.viewer.mesh.vertices, blended.surface(RESOLUTION).vertices)
    assert (studio.right.viewer.mesh.colors != plain).all()
    studio.pin()
    assert studio.text == ARMS and torch.equal(studio.recipe.before.latent, blended.latent)
    assert studio.recipe.before.caption == (ARMS if blend else RED)


def test_a_word_is_painted_for_as_long_as_a_sentence_holds_it(studio):
    studio.paint_word("red")
    highlighted = studio.shape.highlight("red", RESOLUTION)
    assert shows(studio.right, highlighted)
    studio.text = BLUE
    plain = studio.shape.surface(RESOLUTION)
    assert shows(studio.right, plain)


def test_only_differences_are_painted(model):
    chair, table = model.generate(RED), model.generate("a round table")
    assert (differences(chair, chair, RESOLUTION).colors == KEPT).all()
    assert (differences(chair, table, RESOLUTION).colors == MOVED).all(1).any()


def test_a_draft_comes_first_and_then_the_fine_mesh_and_the_variations(model, monkeypatch):
    studio = t2s_lab.studio(RED, model, resolution=72)
    studio.wait()
    shown = []
    monkeypatch.setattr(studio.right.viewer, "show", lambda surface: shown.append(len(surface.vertices)))
    images = [item["image"] for item in studio.variations.row.items]
    studio.controls.seed.value = 1
    studio.wait()
    studio.close()
    assert shown == [len(studio.shape.surface(resolution).vertices) for resolution in (64, 72)]
    assert all(images)
    assert [item["image"] for item in studio.variations.row.items] == images


def test_a_shape_starts_pinned(model):
    shape = model.generate(BLUE, 3)
    studio = t2s_lab.studio(shape, resolution=RESOLUTION)
    assert studio.shape is studio.recipe.before is shape
    studio.close()


def test_an_error_shows_and_leaves_the_last_shape(studio):
    shape = studio.shape
    studio.text = "chair " * 30_000
    assert studio.shape is shape and len(studio.right.words.items) == 256
    assert "too long" in studio.controls.message.value
    studio.text = BLUE
    assert studio.shape.caption == BLUE
    assert "t2s-error" not in studio.controls.message.value


def test_a_failed_download_says_why_in_plain_text(studio, monkeypatch):
    def fail(*_):
        raise MemoryError("<script>")

    studio.wait()
    monkeypatch.setattr(studio.shape, "to_bytes", fail)
    studio.downloads.answer(studio.downloads, {"suffix": ".glb"}, [])
    assert "MemoryError: &lt;script&gt;" in studio.controls.message.value


@pytest.mark.parametrize(
    "arguments", [{"text": ""}, {"text": 3}, {"text": [RED]}, {"seed": -1}, {"diversity": 9}, {"resolution": 1}]
)
def test_bad_arguments_are_refused_at_once(model, arguments):
    with pytest.raises(t2s_lab.InputError):
        t2s_lab.studio(model=model, **arguments)


def test_the_still_picture_follows_the_studio(studio, run_cell):
    def width(output):
        return Image.open(io.BytesIO(base64.b64decode(output.data["image/png"]))).width

    _, first = run_cell("studio", studio=studio)
    assert first.data["text/plain"] == "Studio('a red chair', seed=0)"
    *_, last = run_cell(f"studio.pin(); studio.text = {BLUE!r}; studio.wait()")
    assert (last.update, last.transient, width(last)) == (True, first.transient, 2 * width(first))
    assert last.data["text/plain"] == "Studio('a blue chair', seed=0)"


def test_in_colab_no_other_thread_sends_anything(model, monkeypatch):
    colab, threads = Mock(), set()
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    monkeypatch.setitem(sys.modules, "google.colab.output", colab.output)
    monkeypatch.setattr(Widget, "send_state", lambda *_, **__: threads.add(threading.current_thread()))
    studio = t2s_lab.studio(RED, model, resolution=RESOLUTION, debounce=10)
    studio.text = BLUE
    assert shows(studio.right, model.generate(BLUE).surface(RESOLUTION))
    assert all(item["image"] for item in studio.variations.row.items)
    assert threads == {threading.current_thread()} and not studio.controls.text.continuous_update
    studio.close()


def test_closing_frees_every_widget(model, studio):  # the first view of all leaves k3d's script loader
    widgets = count(Widget)
    t2s_lab.studio(RED, model, resolution=RESOLUTION).close()
    assert count(Widget) == widgets


@pytest.mark.slow
def test_memory_is_flat_over_200_edits(studio):
    def edit(numbers):
        for number in numbers:
            studio.text = f"a {['red', 'blue'][number % 2]} chair{' with arms' * (number % 3 == 0)} number {number}"
            assert studio.shape.caption == studio.text
        studio.wait()
        return count(Widget), count(t2s_lab.Shape), psutil.Process().memory_info().rss

    studio.pin()
    widgets, shapes, memory = edit(range(40))  # which fills the caches
    widgets_after, shapes_after, memory_after = edit(range(40, 240))
    assert widgets_after == widgets
    assert shapes_after <= shapes
    assert memory_after - memory < 50e6
