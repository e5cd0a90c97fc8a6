"""Marks as a spreadsheet for the instructor, and as feedback for each student."""

import csv
import io
import re

from t2s_lab.course.grading.attempt import in_words
from t2s_lab.course.grading.marking import Marks

NOTES_IN_A_ROW = 4


def printable(text: str) -> str:
    """One line, with nothing that a terminal would obey."""
    return "".join(char if char.isprintable() else " " for char in text)


def as_text(text: str, always: bool = False) -> str:
    """A leading apostrophe stops a spreadsheet from taking a cell for a formula, a number or a date."""
    text = printable(text)
    return f"'{text}" if always or text.lstrip().startswith(("=", "+", "-", "@")) else text


def brief_notes(marks: Marks) -> str:
    shown, more = [note[:160] for note in marks.notes[:NOTES_IN_A_ROW]], len(marks.notes) - NOTES_IN_A_ROW
    return printable("; ".join(shown + [f"{more} more in the feedback"] * (more > 0)))


def score(marks: Marks) -> str:
    if not marks.master:
        return "not graded"
    checks = marks.master.checks
    return f"{marks.earned(checks):g} of {sum(check.points for check in checks):g} in {marks.master.name}"


def row(marks: Marks, feedback_file: str) -> dict[str, str | float]:
    bare = not re.search(r"\.[A-Za-z]+$", marks.name)  # such as 007 or 3-4. No value ends in a file's suffix.
    cells: dict[str, str | float] = {"submission": as_text(marks.name, bare), "total": 0}
    if master := marks.master:
        written = [f"{question.name} ({question.by_hand:g})" for question in master.questions if question.by_hand]
        cells |= {"assignment": as_text(master.name), "to mark by hand": ", ".join(written)}
        cells |= {"total": marks.earned(master.checks), "out of": sum(check.points for check in master.checks)}
        cells |= {question.name: marks.earned(question.checks) for question in master.questions if question.checks}
    return cells | {"notes": as_text(brief_notes(marks)), "feedback": as_text(feedback_file)}


def sheet(rows: list[dict[str, str | float]]) -> bytes:
    """CSV with a byte-order mark, without which Excel garbles accented names."""
    first, last = ["submission", "assignment", "total", "out of"], ["to mark by hand", "notes", "feedback"]
    questions = list(dict.fromkeys(name for cells in rows for name in cells if name not in first + last))
    text = io.StringIO()
    writer = csv.DictWriter(text, first + questions + last, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def feedback(marks: Marks) -> bytes:
    lines = [f"{marks.name}: {score(marks)}", *(f"Note: {note}" for note in marks.notes)]
    for question in marks.master.questions if marks.master else []:
        checks = [check for check in question.checks if check.points]
        if question.by_hand:
            lines += ["", f"{question.name}: {question.by_hand:g} more points, marked by hand"]
        if checks:
            lines += ["", f"{question.name}: {marks.earned(checks):g} of {sum(check.points for check in checks):g}"]
        for check in checks:
            lines.append(f"  {marks.earned([check]):g}/{check.points:g}  {in_words(check.name)}")
            if fault := marks.faults[check]:
                lines.append(f"       {fault}")
    return "".join(f"{printable(line)}\n" for line in lines).encode()
