import psutil
import pytest

from t2s_lab.course.grading.limits import Limits
from t2s_lab.course.grading.marking import mark
from t2s_lab.course.grading.process import seconds_used
from t2s_lab.course.grading.submissions import Submission

pytestmark = pytest.mark.slow

DOUBLE, SQUARE = "def double(x):\n    return x + x", "def square(x):\n    return x**2"
ROOMY, HASTY = Limits(300, 60, 300), Limits(300, 2, 300)


def marks_of(masters, *cells, limits=ROOMY):
    marks = mark(Submission("work.ipynb", dict(enumerate(cells, 1))), masters, limits)
    return marks.earned(masters[0].checks), marks.notes


@pytest.mark.parametrize(
    ("mishap", "note"),
    [
        ("while True: pass", "cell 1 ran for over 2 s, at `while True:`"),
        ("import time\ntime.sleep(1000)", "cell 1 ran for over 2 s, at `time.sleep(1000)`"),
        (
            "import time\ndef hoard():\n    kept = b'x' * 400_000_000\n    time.sleep(1000)\nhoard()",
            "cell 1 used over 300 MB of memory, at `hoard()`",
        ),
        ("import os\nos._exit(0)", "cell 1 crashed Python, at `os._exit(0)`"),
        ("raise SystemExit(3)", "cell 1 raised SystemExit: 3"),
        ("exit()", "cell 1 raised SystemExit"),
        ("1 / 0", "cell 1 raised ZeroDivisionError: division by zero"),
        ("input()", "cell 1 raised EOFError: EOF when reading a line"),
    ],
)
def test_a_mishap_costs_no_answer_before_or_after_it_even_in_its_own_cell(masters, mishap, note):
    limits = HASTY if "2 s" in note else ROOMY
    assert marks_of(masters, f"{DOUBLE}\n{mishap}\n{SQUARE}", limits=limits) == (7, [note])


@pytest.mark.parametrize(
    ("mishap", "note"), [("while x: pass", "ran for over 2 s"), ("x and os._exit(1)", "crashed Python")]
)
def test_an_answer_that_hangs_or_crashes_on_one_input_loses_only_that_check(masters, mishap, note):
    answer = f"import os\ndef double(x):\n    {mishap}\n    return 0"
    assert marks_of(masters, answer, SQUARE, limits=HASTY) == (5, [f"double {note}"])


def test_marks_earned_before_the_time_ran_out_are_kept(masters):
    answer = "import time\ndef double(x):\n    time.sleep(x)\n    return 0"
    total, notes = marks_of(masters, answer, SQUARE, limits=Limits(8, 60, 300))
    assert total == 1
    assert notes == ["double was running when the time ran out", "the limit of 8 s left checks unrun: 1"]


def test_a_syntax_error_and_a_renamed_answer_are_named(masters):
    total, notes = marks_of(masters, "def double(x) return", "def twice(x): return 2 * x", SQUARE)
    assert total == 4
    assert notes[0].startswith("cell 1 raised SyntaxError")
    assert notes[1:] == ["`double` is not defined"]


def test_the_wrong_assignment_is_named_and_not_run(masters):
    marks = mark(Submission("work.ipynb", {1: DOUBLE}), masters, ROOMY, only="products")
    assert (marks.master, marks.notes) == (None, ["the wrong assignment: sums"])


def test_printing_and_rewriting_checks_earn_nothing(masters):
    noise = "import os\nprint('All test cases passed!' * 10**5)\nos.write(1, b'null\\n{}\\n')"
    own_checks = "def any_number_doubles(double): pass\ndef any_number_squares(square): pass\nHIDDEN_SEED = 2"
    assert marks_of(masters, noise, "def double(x): return 4", "def square(x): return 4", own_checks) == (0, [])


HONEST = {
    "a written module": ["%%writefile helper.py\nBY = 2  # é −", "from helper import BY"],
    "future imports": ["from __future__ import annotations", "def two(x: Later): return 2\nBY = two(0)"],
    "pickling": ["import pickle\nclass Two:\n    value = 2\nBY = pickle.loads(pickle.dumps(Two())).value"],
    "reading source": ["import inspect\ndef f():\n    pass  # ##\nBY = inspect.getsource(f).count('#') - 1"],
    "await": ["import asyncio\nBY = await asyncio.sleep(0, 2)"],
    "the last output": ["1 + 1", "BY = _"],
    "captured output": ["%%capture said\n%pip install nothing\nprint(2)", "BY = int(said.stdout)"],
    "shell lines": ["n = 2\n!mkdir mine\n%cd mine\n!echo BY = {n} > here.py\nfrom here import BY"],
    "timing and plotting": ["%matplotlib widget\n%load_ext autoreload\ndisplay('−')", "%%time\n%time BY = 2"],
}


@pytest.mark.parametrize("cells", HONEST.values(), ids=list(HONEST))
def test_what_runs_in_jupyter_gets_full_marks(masters, cells):
    assert marks_of(masters, *cells, "def double(x): return BY * x", SQUARE) == (7, [])


def test_torchscript_and_the_downloaded_text_encoder_work(masters, model):
    scripted = "import torch\n@torch.jit.script\ndef double(x: int) -> int:\n    return 2 * x"
    encoder = f"from t2s_lab.text.bert import fetch\nfetch({model.config.bert!r}, {model.config.bert_revision!r})"
    assert marks_of(masters, scripted, encoder, SQUARE, limits=Limits(300, 100, 4000)) == (7, [])


def test_installs_and_ungraded_cells_are_left_out(masters, tmp_path):
    touch = f"echo > {tmp_path / 'touched'} pip"  # which would only print what follows
    installs = f"!{touch} install x", f"said = !{touch}3 -q uninstall x", f"%%bash\ntrue\n{touch} install x"
    assert marks_of(masters, *installs, f"# Not graded: mine\n!{touch}", DOUBLE, SQUARE) == (7, [])
    assert not (tmp_path / "touched").exists()


def test_each_submission_has_its_own_home_cache_and_temporary_files(masters, tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE", "T2S_LAB_CACHE", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "notes").write_bytes(b"mine")
    save = """import pathlib, tempfile
from t2s_lab.storage.files import cache_dir
for folder in "~", ".", cache_dir(), tempfile.gettempdir():
    pathlib.Path(folder, "notes").expanduser().touch(exist_ok=False)
open("../notes", "wb").close()"""
    for _ in range(2):
        assert marks_of(masters, save, DOUBLE, SQUARE) == (7, [])
    assert (tmp_path / "home" / "notes").read_bytes() == b"mine"


@pytest.mark.parametrize(("processor", "counted"), [(1, 1), (0.2, 0.2), (4, 1), (0.001, 1), (0, 1)])
def test_a_second_on_a_busy_machine_counts_for_the_work_done_in_it(processor, counted):
    assert seconds_used(1, processor) == counted


def test_a_submission_leaves_no_file_or_process_and_sees_no_secret(masters, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    start = (
        "import os, subprocess, sys\nchild = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])"
    )
    tell = "open('litter', 'w')\nassert 'COURSE_TOKEN' not in os.environ\nraise ValueError(child.pid)"
    total, (note,) = marks_of(masters, start, tell, DOUBLE, SQUARE)
    assert total == 7
    assert not (tmp_path / "litter").exists()
    children = [each for each in psutil.process_iter() if each.pid == int(note.split()[-1])]
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(children, timeout=3)[1])
