"""`t2s-lab assignments` and `t2s-lab grade`."""

import argparse
import sys
from functools import partial
from pathlib import Path

from t2s_lab.course.grading.limits import Limits


def assignments(args: argparse.Namespace) -> None:
    from t2s_lab.course.grading.handouts import make_handouts

    print("Built", ", ".join(make_handouts(args.masters, args.output, args.seed)))
    print(f"Hand out {Path(args.output, 'student')}. Keep solutions and gradescope, which are beside it, to yourself.")


def grade(args: argparse.Namespace) -> None:
    from t2s_lab.course.grading.grade import grade
    from t2s_lab.course.grading.master import read_masters

    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # no student's name may stop the run
    limits, masters = Limits(args.time_limit, args.step_limit, args.memory_limit), read_masters(args.masters, args.seed)
    grade(args.submissions, args.output, masters, limits, args.assignment)


def add_commands(commands: argparse._SubParsersAction) -> None:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--masters", metavar="DIR", default="instructor", help="the masters (default: ./instructor)")
    shared.add_argument("--seed", metavar="N", type=int, help="for hidden inputs (default: seed.txt in the masters)")

    command = commands.add_parser("assignments", parents=[shared], help="build the assignments for a class")
    command.set_defaults(run=assignments)
    command.add_argument("-o", "--output", metavar="DIR", required=True, help="a new folder")

    warning = "Grading runs students' code with your permissions. The instructor's guide says how to isolate it."
    command = commands.add_parser("grade", parents=[shared], help="grade a class's notebooks", description=warning)
    command.set_defaults(run=grade)
    command.add_argument("submissions", metavar="SUBMISSIONS", help="a class's folder or zip, or one notebook")
    command.add_argument("-o", "--output", metavar="CSV", required=True, help="feedback goes in a folder beside it")
    command.add_argument("--assignment", metavar="NAME", default="", help="accept only this one, such as a2")
    limit = partial(command.add_argument, type=float)
    limit("--time-limit", metavar="S", default=Limits.total, help="for a submission (default: %(default)s)")
    limit("--step-limit", metavar="S", default=Limits.step, help="for one statement or check (default: %(default)s)")
    limit("--memory-limit", metavar="MB", default=Limits.memory, help="for all its processes (default: %(default)s)")
