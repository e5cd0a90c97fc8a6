"""The process that runs one submission. It answers each line of JSON, a statement or a check, with one line."""

import json
import os
import threading
from typing import Any
from unittest.mock import MagicMock

import psutil

from t2s_lab.course.grading.attempt import attempt, explain


def perform(source: str, check: str | None, names: dict[str, Any]) -> str | None:
    """Run a statement among the student's names, or a check apart from them. Returns what went wrong."""
    try:
        scope = {} if check else names
        exec(compile(source, "<notebook>", "exec", optimize=0), scope)
        return attempt(scope[check], names) if check else None
    except BaseException as error:  # sys.exit() too
        return explain(error)


def end_with(grader: psutil.Process) -> None:
    """If the grader is killed, an endless loop must not run on."""
    grader.wait()
    os._exit(1)


def serve() -> None:
    threading.Thread(target=end_with, args=[psutil.Process(os.getppid())], daemon=True).start()
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for standard in 0, 1, 2:  # nothing that the notebook prints reaches the grader, and input() finds nothing
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    # With this get_ipython, a student's `%pip install` or `!rm` does nothing.
    names = {"__name__": "__main__", "get_ipython": MagicMock(), "display": print}
    print("ready", file=replies, flush=True)
    for ticket, source, check in map(json.loads, requests):
        replies.write(json.dumps({ticket: perform(source, check, names)}) + "\n")  # a notebook may replace print
        replies.flush()


if __name__ == "__main__":
    serve()
