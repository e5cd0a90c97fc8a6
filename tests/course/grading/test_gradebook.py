from pathlib import Path

import pytest

from t2s_lab.course.grading.gradebook import open_gradebook
from t2s_lab.course.grading.marking import Marks
from t2s_lab.errors import InputError


def write_run(path, *names):
    with open_gradebook(path) as book:
        for name in names:
            book.add(Marks(name))


def test_each_earlier_sheet_is_kept_with_its_feedback(tmp_path):
    for remark in b"first", b"second":
        write_run(tmp_path / "g.csv", "ann.ipynb")
        for file in "g.csv", "g-feedback/ann.txt", "g-feedback/mine.md":
            (tmp_path / file).write_bytes(remark)
    write_run(tmp_path / "g.csv", "ann.ipynb")
    for stem, remark in ("g-old", b"first"), ("g-old-2", b"second"):
        files = tmp_path / f"{stem}.csv", *(tmp_path / f"{stem}-feedback").iterdir()
        assert [file.read_bytes() for file in files] == [remark] * 3
    assert (tmp_path / "g-feedback/ann.txt").read_bytes() == b"ann.ipynb: not graded\n"


def test_feedback_is_kept_when_its_sheet_has_been_moved_away(tmp_path):
    write_run(tmp_path / "g.csv", "ann.ipynb")
    (tmp_path / "g.csv").unlink()
    (tmp_path / "g-feedback/ann.txt").write_bytes(b"good")
    write_run(tmp_path / "g.csv", "ann.ipynb")
    assert (tmp_path / "g-old-feedback/ann.txt").read_bytes() == b"good"


def test_what_a_marker_writes_during_a_run_is_kept(tmp_path):
    with open_gradebook(tmp_path / "g.csv") as book:
        book.add(Marks("ann.ipynb"))
        for file in "g.csv", "g-feedback/Bob.txt":
            (tmp_path / file).write_bytes(b"by hand")
        book.add(Marks("bob.ipynb"))
    assert (tmp_path / "g-edited.csv").read_bytes() == (tmp_path / "g-feedback/Bob.txt").read_bytes() == b"by hand"
    assert b"ann.txt" in (sheet := (tmp_path / "g.csv").read_bytes()) and b"bob-2.txt" in sheet


def test_a_sheet_that_windows_holds_open_stops_nothing(tmp_path, monkeypatch):
    def replace(self, target):
        if target.name == "g.csv" and target.exists():
            raise PermissionError(13, "Access is denied")
        return self.rename(target)

    monkeypatch.setattr(Path, "replace", replace)
    write_run(tmp_path / "g.csv", "ann.ipynb", "bob.ipynb", "cy.ipynb")
    assert [len((tmp_path / name).read_bytes().splitlines()) for name in ("g.csv", "g-2.csv")] == [2, 4]


def test_a_second_run_with_the_same_output_is_refused_and_touches_nothing(tmp_path):
    with open_gradebook(tmp_path / "g.csv") as book:
        book.add(Marks("ann.ipynb"))
        with pytest.raises(InputError, match="another run is writing"):
            write_run(tmp_path / "g.csv", "bob.ipynb")
    assert sorted(path.name for path in tmp_path.rglob("[!.]*")) == ["ann.txt", "g-feedback", "g.csv"]
