"""The sheet of marks and the folder of feedback. A marker may write in either at any time, so nothing is replaced."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from t2s_lab.course.grading.marking import Marks
from t2s_lab.course.grading.reports import feedback, row, sheet
from t2s_lab.errors import InputError
from t2s_lab.storage.files import write_whole


def numbered(stem: str, suffix: str) -> Iterator[str]:
    return (f"{stem}-{number}{suffix}" if number > 1 else f"{stem}{suffix}" for number in count(1))


def feedback_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-feedback")


def unused_sheet(path: Path, ending: str) -> Path:
    """A name beside `path` that neither a sheet nor its feedback has."""
    paths = map(path.with_name, numbered(path.stem + ending, ".csv"))
    return next(each for each in paths if not each.exists() and not feedback_folder(each).exists())


def set_aside(path: Path) -> None:
    """Rename an earlier run's sheet and feedback, to names that still go together."""
    old = unused_sheet(path, "-old")
    for earlier, kept in (path, old), (feedback_folder(path), feedback_folder(old)):
        if earlier.exists():
            print(f"The earlier {earlier.name} is now {earlier.rename(kept)}")


class Gradebook:
    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, feedback_folder(path)
        self.folder.mkdir()
        self.rows: list[dict[str, str | float]] = []

    def add(self, marks: Marks) -> None:
        stem = re.sub(r"\W+", "_", marks.name.removesuffix(".ipynb"))[:60]
        taken = {file.name.casefold() for file in self.folder.iterdir()}
        file = next(name for name in numbered(stem, ".txt") if name.casefold() not in taken)
        write_whole(self.folder / file, feedback(marks))

        edited = self.path.exists() and self.path.read_bytes() != sheet(self.rows)
        self.rows.append(row(marks, file))
        try:
            if edited:
                kept = self.path.rename(unused_sheet(self.path, "-edited"))
                print(f"{self.path.name} was changed meanwhile, and that version is now {kept}")
            write_whole(self.path, sheet(self.rows))
        except (PermissionError, InputError):  # it is open in a spreadsheet on Windows, or was made read-only
            self.path = unused_sheet(self.path, "")
            write_whole(self.path, sheet(self.rows))


@contextmanager
def open_gradebook(path: Path) -> Iterator[Gradebook]:
    """An empty gradebook, which no other run can use until the block ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path.with_name(f".{path.stem}.lock")).acquire(timeout=0)
    except Timeout:
        raise InputError(f"another run is writing {path}: wait for it, or choose another name") from None
    with lock:
        set_aside(path)
        yield Gradebook(path)
