"""The studio as a student meets it. The tests share one page, and each starts from the same unpinned chair."""

import base64
import io
import time

import numpy as np
import pytest
import trimesh
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

RED, BLUE = "a red chair", "a blue chair"
HOSTILE = "a red chair <script>window.attacked=1</script> <img/src/onerror=window.attacked=1>"
CELLS = [
    f"import t2s_lab\nstudio = t2s_lab.studio({RED!r}, resolution=48)\nstudio",
    "print(studio.shape.caption)",
    """for number in range(200):
    studio.text = f"a {['blue', 'green', 'yellow'][number % 3]} chair{' with arms' * (number % 20 == 0)}"
    studio.shape
print(studio.shape.caption)""",
]


class StudioPage:
    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page
        self.root = self.page.locator(".t2s-studio")
        self.box, self.message = self.root.locator(".t2s-text input"), self.root.locator(".t2s-message")

    def button(self, name):
        return self.root.get_by_role("button", name=name).or_(self.root.get_by_title(name, exact=True))

    def words(self, side="after"):
        return self.root.locator(f".t2s-{side} .t2s-words button")

    def settle(self, text):
        expect(self.words()).to_have_text(text.split())
        expect(self.root.locator(".t2s-idle")).to_be_attached()

    def write(self, text):
        self.box.fill(text)
        self.settle(text)

    def pin(self):
        self.button("Pin and edit").click()
        expect(self.message).to_contain_text("Now change a word")

    def pixels(self, side):
        """(height, width, 4): the canvas, which is transparent but for the shape."""
        url = self.root.locator(f".t2s-{side} canvas").first.evaluate("(canvas) => canvas.toDataURL()")
        data = base64.b64decode(url.partition(",")[2])
        return np.array(Image.open(io.BytesIO(data)).convert("RGBA"), int) if data else np.zeros((1, 1, 4), int)

    def until(self, side, condition):
        """Wait for a canvas to show a shape that meets the condition, and return its pixels."""
        deadline = time.monotonic() + 120
        while not (covered(pixels := self.pixels(side)).mean() > 0.01 and condition(pixels)):
            assert time.monotonic() < deadline, f"the {side} view never showed what was expected"
            self.page.wait_for_timeout(250)
        return pixels

    def download(self, suffix, folder):
        with self.page.expect_download() as download:
            self.button(suffix).click()
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file


def covered(pixels):
    return pixels[..., 3] > 127


def mostly(color):
    return lambda pixels: pixels[covered(pixels)][:, :3].mean(0).argmax() == ["red", "green", "blue"].index(color)


def like(other):
    return lambda pixels: pixels.shape == other.shape and (np.abs(pixels - other).max(-1) > 24).mean() < 0.002


def unlike(other):
    return lambda pixels: pixels.shape == other.shape and not like(other)(pixels)


@pytest.fixture(scope="module")
def opened(open_notebook):
    notebook = open_notebook(CELLS)
    notebook.run(0)
    return StudioPage(notebook)


@pytest.fixture
def studio(opened):
    if opened.button("Unpin").first.is_visible():
        opened.button("Unpin").click()
        expect(opened.button("Pin and edit")).to_be_visible()
    opened.write(RED)
    opened.until("after", mostly("red"))
    yield opened
    assert opened.notebook.script_errors == []


def test_a_burst_of_keys_ends_on_the_last_text(studio):
    studio.box.clear()
    studio.box.press_sequentially(BLUE, delay=20)
    studio.settle(BLUE)
    studio.until("after", mostly("blue"))
    expect(studio.box).to_have_value(BLUE)
    assert studio.notebook.run(1) == BLUE


def test_an_edit_shows_beside_the_original_and_can_be_undone(studio):
    studio.pin()
    studio.write(BLUE)
    expect(studio.root.locator(".t2s-marked")).to_have_text(["red", "blue"])
    studio.until("before", mostly("red"))
    edited = studio.until("after", mostly("blue"))

    studio.button("Undo").click()
    expect(studio.box).to_have_value(RED)
    studio.until("after", mostly("red"))
    studio.button("Redo").click()
    studio.until("after", like(edited))

    studio.root.get_by_text("Show what moved").click()
    studio.until("before", mostly("blue"))  # the paint for "recoloured"
    studio.root.get_by_text("Show what moved").click()
    studio.until("before", mostly("red"))


def test_the_cameras_turn_together_and_stay_through_an_edit(studio):
    studio.pin()
    start = studio.until("before", lambda pixels: like(studio.pixels("after"))(pixels))
    canvas = studio.root.locator(".t2s-after canvas").first
    canvas.drag_to(canvas, source_position={"x": 100, "y": 150}, target_position={"x": 170, "y": 150})
    turned = studio.until("after", unlike(start))
    studio.until("before", like(turned))
    studio.write(BLUE)
    assert (covered(studio.until("after", mostly("blue"))) != covered(turned)).mean() < 0.002


def test_a_word_paints_its_attention_until_it_is_clicked_again(studio):
    plain, word = studio.pixels("after"), studio.words().nth(1)
    word.click()
    expect(word).to_have_attribute("aria-pressed", "true")
    studio.until("after", unlike(plain))
    word.click()
    expect(word).to_have_attribute("aria-pressed", "false")
    studio.until("after", mostly("red"))


def test_picking_a_variation_sets_the_seed(studio):
    first = studio.pixels("after")
    studio.button("Seed 3").click()
    expect(studio.root.locator("input[type=number]")).to_have_value("3")
    studio.until("after", unlike(first))


def test_downloads_arrive_as_files(studio, model, tmp_path):
    assert model.open(studio.download(".t2s", tmp_path)).caption == RED
    for suffix in ".glb", ".ply":
        file = studio.download(suffix, tmp_path)
        assert file.name == f"a-red-chair{suffix}"
        assert len(trimesh.load_mesh(file).faces) > 100


def test_markup_stays_text_here_and_in_the_downloaded_page(studio, chromium, tmp_path):
    studio.write(HOSTILE)
    assert studio.page.evaluate("window.attacked") is None
    with chromium.new_page(offline=True, viewport={"width": 400, "height": 300}) as page:
        page.goto(studio.download(".html", tmp_path).as_uri(), timeout=0)
        expect(page.locator("#caption")).to_have_text(HOSTILE)
        expect(page.locator("canvas").first).to_be_visible()
        assert page.evaluate("window.attacked") is None


def test_errors_and_warnings_show_in_the_widget(studio):
    studio.box.clear()
    expect(studio.root.locator(".t2s-error")).to_contain_text("The text is empty")
    studio.write("quarterly tax law in Peru")
    expect(studio.root.locator(".t2s-warning")).to_contain_text("none of the kinds")
    expect(studio.notebook.cells.first.locator(".jp-OutputArea-output:visible")).to_have_count(1)


def test_the_error_for_a_very_long_text_is_in_sight(studio):
    studio.box.fill("a very red chair " * 500)
    expect(studio.root.locator(".t2s-error")).to_contain_text("too long")
    expect(studio.message).to_be_in_viewport(ratio=1)
    assert studio.root.bounding_box()["height"] <= 750


def test_keys_do_not_reach_jupyterlab_until_escape(studio):
    cells = studio.page.locator(".jp-Notebook .jp-Cell")
    for target in studio.root.locator(".t2s-after canvas").first, studio.words().first, studio.words().first:
        target.click()
        studio.page.keyboard.type("abdddm", delay=50)
        assert cells.count() == studio.notebook.cells.count() == len(CELLS)
    studio.page.keyboard.press("Escape")
    studio.page.keyboard.type("b")
    expect(cells).to_have_count(len(CELLS) + 1)
    studio.notebook.execute("notebook:delete-cell")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_it_fits_the_window_in_each_theme(studio, theme):
    studio.pin()
    studio.notebook.theme(theme)
    assert studio.root.evaluate("(root) => root.scrollWidth <= root.clientWidth")
    box = studio.root.bounding_box()
    assert box["x"] + box["width"] <= 1280
    assert box["height"] <= 700
    background = studio.root.evaluate("(root) => getComputedStyle(root).backgroundColor")
    assert (background == "rgb(255, 255, 255)") == (theme == "light")


def test_no_view_is_blank_after_200_edits(studio):
    studio.pin()
    assert studio.notebook.run(2) == "a green chair"
    studio.write(f"{BLUE} with arms")
    studio.until("after", mostly("blue"))
    studio.until("before", mostly("red"))
    assert studio.root.locator(".t2s-pane canvas").evaluate_all(
        "(canvases) => canvases.every((canvas) => !canvas.getContext('webgl2')?.isContextLost())"
    )
