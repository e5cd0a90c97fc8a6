"""Our grader inside Otter's Gradescope bundle. Otter's own runner gives no marks if one cell loops or crashes."""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path

import nbformat

from t2s_lab.course.grading.attempt import in_words
from t2s_lab.course.grading.limits import Limits
from t2s_lab.course.grading.marking import mark
from t2s_lab.course.grading.master import Check, Master, Question
from t2s_lab.course.grading.submissions import find_submissions

CHECKS_FILE, ENTRY_FILE = "checks.json", "run_otter.py"  # the bundle's `run_autograder` runs the second
ENTRY = """import os
import sys
from pathlib import Path

source = Path(__file__).resolve().parent
os.environ["PYTHONPATH"] = sys.path[0] = str(source / "files")

from t2s_lab.course.grading.gradescope import write_results

write_results(source.parent)
"""


def write_bundle(otters: Path, master: Master, path: Path) -> None:
    """Otter's zip, with another entry point and the master's checks. It holds no solution."""
    checks = {"name": master.path.name, "questions": [asdict(question) for question in master.questions]}
    with zipfile.ZipFile(otters) as old, zipfile.ZipFile(path, "w") as new:
        for member in old.infolist():
            new.writestr(member, ENTRY if member.filename == ENTRY_FILE else old.read(member))
        new.writestr(CHECKS_FILE, json.dumps(checks))


def read_checks(path: Path) -> Master:
    stored = json.loads(path.read_bytes())
    questions = [
        Question(**question | {"checks": [Check(**c | {"needs": tuple(c["needs"])}) for c in question["checks"]]})
        for question in stored["questions"]
    ]
    return Master(Path(stored["name"]), nbformat.NotebookNode(), questions)


def write_results(root: Path) -> None:
    """Grade what is in Gradescope's /autograder. A student sees the notes at once, and the marks when published."""
    master = read_checks(root / "source" / CHECKS_FILE)
    attempts = [mark(submission, [master], Limits()) for submission in find_submissions(root / "submission")]
    marks = max(attempts, key=lambda each: each.earned(master.checks) if each.master else -1)
    tests = [
        {
            "name": f"{question.name}: {in_words(check.name)}",
            "score": marks.earned([check]) if marks.master else 0,
            "max_score": check.points,
            "output": marks.faults.get(check) or "",
            "visibility": "after_published",
        }
        for question in master.questions
        for check in question.checks
        if check.points
    ]
    output = "\n".join([f"{marks.name}: {'graded' if marks.master else 'not graded'}", *marks.notes])
    (root / "results" / "results.json").write_text(json.dumps({"output": output, "tests": tests}), encoding="utf-8")
