"""The process that runs one submission. Each cell or check comes as a line of JSON, and so do its replies."""

import json
import os
import sys
import threading
from functools import partial
from typing import Any, BinaryIO

import psutil

from t2s_lab.course.grading.attempt import attempt, explain
from t2s_lab.course.grading.shell import GradingShell


def run_check(source: str, name: str, answers: dict[str, Any]) -> str | None:
    """The check is defined apart from the student's names, which could otherwise replace what it calls."""
    scope: dict[str, Any] = {}
    try:
        exec(compile(source, "<check>", "exec", optimize=0), scope)
        return attempt(scope[name], answers)
    except BaseException as error:  # sys.exit() too
        return explain(error)


def send(replies: BinaryIO, ticket: str, event: str, text: str | None) -> None:
    replies.write(json.dumps({ticket: [event, text]}).encode() + b"\n")


def end_with(grader: psutil.Process) -> None:
    """If the grader is killed, an endless loop must not run on."""
    grader.wait()
    os._exit(1)


def serve(grader: int) -> None:
    threading.Thread(target=end_with, args=[psutil.Process(grader)], daemon=True).start()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    shell = GradingShell.instance()
    for standard in 0, 1, 2:  # nothing that the notebook prints reaches the grader, and input() finds nothing
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    sys.path.insert(0, "")  # as in Jupyter, modules are found in whichever folder is current
    replies.write(b"ready\n")
    for ticket, request in map(json.loads, requests):
        shell.tell, fault = partial(send, replies, ticket), None
        if "cell" in request:
            shell.run(request["cell"], request["skipped"])
        else:
            fault = run_check(request["check"], request["name"], shell.user_ns)
        shell.tell("done", fault)


if __name__ == "__main__":
    serve(int(sys.argv[1]))
