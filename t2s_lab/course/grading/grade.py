"""Grade a folder of submissions, one after another."""

from pathlib import Path

from t2s_lab.course.grading.gradebook import feedback_folder, open_gradebook
from t2s_lab.course.grading.limits import Limits
from t2s_lab.course.grading.marking import mark
from t2s_lab.course.grading.master import Master
from t2s_lab.course.grading.reports import brief_notes, printable, score
from t2s_lab.course.grading.submissions import find_submissions
from t2s_lab.errors import InputError
from t2s_lab.storage.files import PathLike


def check_output(output: Path, source: Path) -> None:
    if output.suffix.lower() != ".csv" or output.is_dir():
        raise InputError(f"the marks go in a .csv file, such as grades.csv, not {output}")
    if output.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{output} would be taken for a submission next time: put it outside {source}")
    if source.resolve().is_relative_to(feedback_folder(output).resolve()):
        raise InputError(f"the feedback for {output} would go where the submissions are: choose another name")


def grade(source: PathLike, output: PathLike, masters: list[Master], limits: Limits, only: str = "") -> None:
    """Write the sheet and, beside it, a folder of feedback. Both grow, and a line is printed, with each submission."""
    source, output = Path(source).expanduser(), Path(output).expanduser()
    check_output(output, source)
    if not any(master.name.startswith(only) for master in masters):
        raise InputError(f"there is no assignment {only!r}: choose from {', '.join(each.name for each in masters)}")
    submissions = find_submissions(source)

    graded = []
    with open_gradebook(output) as book:
        for number, submission in enumerate(submissions, 1):
            marks = mark(submission, masters, limits, only)
            graded.append(marks)
            book.add(marks)
            notes = f" | {brief_notes(marks)}" if marks.notes else ""
            print(f"{number}/{len(submissions)} {printable(marks.name)}: {score(marks)}{notes}", flush=True)

    failed, noted = sum(not marks.master for marks in graded), sum(bool(marks.notes) for marks in graded)
    print(f"Graded: {len(graded) - failed}, of which {noted - failed} have notes. Not graded: {failed}.")
    print(f"The marks are in {book.path}, and the feedback is in {book.folder}")
