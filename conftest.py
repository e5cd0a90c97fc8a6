"""How nbval runs the lessons: in an empty folder, and then with the claims of `tests/lessons/NAME.py`, if there is one.

Those claims hold for the authors' own captions and seeds, so they are kept out of a notebook that a student changes.
"""

import re
import runpy
from collections import defaultdict
from contextlib import ExitStack, nullcontext
from pathlib import Path

import nbformat
import pytest
import torch
from nbval.plugin import IPyNbCell, IPyNbFile

from t2s_lab.widgets.charts import PLOTLY

CLAIMS = Path(__file__).parent / "tests" / "lessons"
# For --other-captions: words are swapped in the quoted sentences that begin with "a" or "an".
CAPTION = re.compile(r'"an? [^"\n]+"')
OTHER_WORDS = {"red": "green", "blue": "yellow", "black": "white", "white": "black", "round": "square"}
PRETEND = str(Path(__file__).parent / "tests" / "pretend_cuda.py")


def pytest_addoption(parser):
    parser.addoption("--pretend-cuda", action="store_true", help="run the tests or lessons on a pretend GPU")
    group = parser.getgroup("lessons", "the lessons, with --nbval-lax")
    group.addoption("--twice", action="store_true", help="run each cell twice in a row")
    group.addoption("--scale", type=int, default=1, help="each lesson's SCALE")
    group.addoption("--lesson-seed", type=int, default=0, help="the seed for `begin` and for each `manual_seed(0)`")
    group.addoption("--sweep", action="store_true", help="then work each explorer's controls through their ranges")
    group.addoption("--other-captions", action="store_true", help="change the captions, and leave out the claims")


def other_caption(caption):
    return re.sub(r"\w+", lambda word: OTHER_WORDS.get(word[0], word[0]), caption[0])


def pytest_configure(config):
    if config.option.pretend_cuda:
        pretending = ExitStack()
        pretending.enter_context(runpy.run_path(PRETEND)["pretend_cuda"]())
        config.add_cleanup(pretending.close)


@pytest.fixture
def gpu():
    """The real one if there is one, or else a pretend one."""
    with nullcontext() if torch.cuda.is_available() else runpy.run_path(PRETEND)["pretend_cuda"]():
        yield


class Lesson(IPyNbFile):
    def setup(self):
        super().setup()
        self.skip_compare += ("text/html", PLOTLY)  # second forms of a picture or a listing
        folder = self.config._tmp_path_factory.mktemp(self.path.stem)
        self.kernel.await_reply(self.kernel.execute_cell_input(f"__import__('os').chdir({str(folder)!r})"))
        if self.config.option.pretend_cuda:
            code = f"_gpu = __import__('runpy').run_path({PRETEND!r})['pretend_cuda'](); _gpu.__enter__()"
            self.kernel.await_reply(self.kernel.execute_cell_input(code))

    def collect(self):
        option = self.config.option
        for item in super().collect():
            source = re.sub(r"(?m)^SCALE = 1\b", f"SCALE = {option.scale}", item.cell.source)
            if option.other_captions:
                source = CAPTION.sub(other_caption, source)
            item.cell.source = re.sub(r"\b(begin|manual_seed)\(0?\)", rf"\1({option.lesson_seed})", source)
            yield item
            if option.twice:
                yield self.unchecked(f"{item.name} again", item.cell_num, item.cell.source)
        if (claims := CLAIMS / f"{self.path.stem}.py").exists() and not option.other_captions:
            yield self.unchecked("Claims", item.cell_num + 1, claims.read_text(encoding="utf-8"))
        if option.sweep:
            yield self.unchecked("Sweep", item.cell_num + 2, (CLAIMS / "every_control.py").read_text(encoding="utf-8"))

    def unchecked(self, name, number, source):
        """A cell that must not raise, and whose outputs are compared with nothing."""
        cell = nbformat.v4.new_code_cell(source)
        return IPyNbCell.from_parent(self, name=name, cell_num=number, cell=cell, options=defaultdict(bool))


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(parent):
    collectors = yield
    return [Lesson.from_parent(parent, path=each.path) if type(each) is IPyNbFile else each for each in collectors]
