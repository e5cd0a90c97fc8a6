"""Grade a folder of submissions, one after another."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from t2s_lab.course.grading.marking import mark
from t2s_lab.course.grading.master import Master
from t2s_lab.course.grading.process import Limits
from t2s_lab.course.grading.reports import brief_notes, feedback, printable, row, score, sheet
from t2s_lab.course.grading.submissions import find_submissions
from t2s_lab.errors import InputError
from t2s_lab.storage.files import PathLike, write_whole


def numbered(stem: str, suffix: str) -> Iterator[str]:
    return (f"{stem}-{number}{suffix}" if number > 1 else f"{stem}{suffix}" for number in count(1))


def check_output(output: Path, source: Path) -> None:
    if output.suffix.lower() != ".csv" or output.is_dir():
        raise InputError(f"the marks go in a .csv file, such as grades.csv, not {output}")
    if output.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{output} would be taken for a submission next time: put it outside {source}")


def grade(source: PathLike, output: PathLike, masters: list[Master], limits: Limits, only: str = "") -> None:
    """Write the sheet and, beside it, a folder of feedback. Both grow, and a line is printed, with each submission."""
    source, output = Path(source).expanduser(), Path(output).expanduser()
    check_output(output, source)
    if not any(master.name.startswith(only) for master in masters):
        raise InputError(f"there is no assignment {only!r}: choose from {', '.join(each.name for each in masters)}")
    submissions = find_submissions(source)
    folder = output.with_name(f"{output.stem}-feedback")
    folder.mkdir(parents=True, exist_ok=True)
    if output.exists():  # it may hold marks that were given by hand
        old = next(name for name in numbered(f"{output.stem}-old", ".csv") if not output.with_name(name).exists())
        print(f"The earlier {output.name} is now {output.rename(output.with_name(old))}")

    graded, rows, taken = [], [], set()
    for number, submission in enumerate(submissions, 1):
        marks = mark(submission, masters, limits, only)
        stem = re.sub(r"\W+", "_", marks.name.removesuffix(".ipynb"))[:60]
        file = next(name for name in numbered(stem, ".txt") if name.casefold() not in taken)
        taken.add(file.casefold())
        graded.append(marks)
        rows.append(row(marks, file))
        write_whole(folder / file, feedback(marks))
        write_whole(output, sheet(rows))
        notes = f" | {brief_notes(marks)}" if marks.notes else ""
        print(f"{number}/{len(submissions)} {printable(marks.name)}: {score(marks)}{notes}", flush=True)

    failed, noted = sum(not marks.master for marks in graded), sum(bool(marks.notes) for marks in graded)
    print(f"Graded: {len(graded) - failed}, of which {noted - failed} have notes. Not graded: {failed}.")
    print(f"The marks are in {output}, and the feedback is in {folder}")
