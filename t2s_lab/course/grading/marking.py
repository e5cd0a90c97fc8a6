"""One submission's marks. The checks and their points come from the master alone, never from the submission."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from t2s_lab.course.grading.attempt import UNANSWERED, UNDEFINED
from t2s_lab.course.grading.limits import Limits
from t2s_lab.course.grading.master import NOT_GRADED, Check, Master
from t2s_lab.course.grading.process import Stopped, Worker, start_worker
from t2s_lab.course.grading.submissions import Submission


@dataclass
class Marks:
    name: str
    master: Master | None = None
    faults: dict[Check, str | None] = field(default_factory=dict)  # None for a check that passed
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def earned(self, checks: list[Check]) -> float:
        return sum(check.points for check in checks if check.points and self.faults[check] is None)


def recognize(submission: Submission, masters: list[Master]) -> Master | None:
    """The master that asks for the most of the names that the submission defines."""
    matches = re.findall(r"^(?:def|class) +(\w+)|^(\w+) *=", "\n".join(submission.cells.values()), re.MULTILINE)
    defined = {function or variable for function, variable in matches}

    def likeness(master: Master) -> int:
        return len(defined & {name for check in master.checks for name in check.needs})

    best = max(masters, key=likeness)
    return best if likeness(best) else None


def run_notebook(worker: Worker, cells: dict[int, str], skipped: dict[int, list[str]], marks: Marks) -> None:
    """A statement that stops the worker joins its cell's `skipped`. A cell that does so before any leaves `cells`."""
    for number, cell in cells.items():
        statement = ""  # its place in the cell, a space, and how it begins
        try:
            for event, text in worker.perform(cell=cell, skipped=skipped.setdefault(number, [])):
                if event == "began":
                    statement = text
                elif event == "raised" and text != UNANSWERED:
                    marks.note(f"cell {number} raised {text}")
        except Stopped as reason:
            if statement:
                marks.note(f"cell {number} {reason}, at `{statement.partition(' ')[2]}`")
                skipped[number].append(statement)
            else:
                marks.note(f"cell {number} {reason}")
                del cells[number]
            raise


def run_checks(worker: Worker, waiting: list[Check], marks: Marks) -> None:
    """After a check that stops the worker, others of the same answer wait until last: they may well do so too."""
    while waiting:
        check = waiting.pop(0)
        try:
            *_, (_, fault) = worker.perform(check=check.source, name=check.name)
        except Stopped as reason:
            marks.faults[check] = f"Your answer {reason}."
            marks.note(f"{', '.join(check.needs)} {reason}")
            waiting.sort(key=lambda other: other.needs == check.needs)
            raise
        marks.faults[check] = fault or None
        if fault.endswith(UNDEFINED):
            marks.note(fault.removesuffix(UNDEFINED))


def mark(submission: Submission, masters: list[Master], limits: Limits, only: str = "") -> Marks:
    """Run the notebook and then the checks. Whenever the worker is lost, start again without what stopped it.

    Args:
        only: how the name of an acceptable assignment begins.
    """
    master = recognize(submission, masters)
    if master is None:
        return Marks(submission.name, notes=[submission.fault or "a notebook, but none of the assignments"])
    if not master.name.startswith(only):
        return Marks(submission.name, notes=[f"the wrong assignment: {master.name}"])
    marks = Marks(submission.name, master)
    if not submission.name.lower().endswith(".ipynb"):
        marks.note("renamed, and graded by its contents")
    if any("# BEGIN SOLUTION" in cell for cell in submission.cells.values()):
        marks.note("holds the solution's markers")

    cells = {number: cell for number, cell in submission.cells.items() if not cell.startswith(NOT_GRADED)}
    skipped: dict[int, list[str]] = {}
    waiting, spent = master.checks, 0.0
    while waiting and spent < limits.total:
        with start_worker(limits, spent) as worker, suppress(Stopped):
            run_notebook(worker, cells, skipped, marks)
            run_checks(worker, waiting, marks)
        spent = worker.spent
    if waiting:
        marks.faults |= dict.fromkeys(waiting, "The time ran out before this check.")
        marks.note(f"the limit of {limits.total:g} s left checks unrun: {len(waiting)}")
    if not marks.earned(master.checks) and UNANSWERED in marks.faults.values():
        marks.note("may be the blank copy")
    return marks
