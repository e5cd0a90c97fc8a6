"""A worker process, watched for time and memory. This guards against accidents, and is no sandbox."""

import json
import os
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import psutil

from t2s_lab.course.grading.home import make_home
from t2s_lab.course.grading.limits import Limits
from t2s_lab.errors import LabError

POLL_SECONDS, LONGEST_REPLY = 0.2, 10_000
IDLE = 0.05  # a worker that uses less than this share of a core is waiting for something


class Stopped(Exception):
    """The worker is lost. The message says how."""


def seconds_used(elapsed: float, processor: float) -> float:
    """Computing counts in processor time, so that a busy machine costs no marks. Waiting counts on the clock."""
    return min(processor, elapsed) if processor > IDLE * elapsed else elapsed


class Worker:
    def __init__(self, process: psutil.Popen, limits: Limits, spent: float) -> None:
        self.process, self.limits = process, limits
        self.spent = spent  # the submission's seconds so far, by `seconds_used`
        self.last_look = time.monotonic()
        self.last_processor, self.megabytes = self.usage()

    def family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def usage(self) -> tuple[float, float]:
        """Seconds of processor time, and MB of memory."""
        seconds = megabytes = 0.0
        for member in self.family():
            with suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:4])  # user and system time, its own and its finished children's
                # Linux forks a DataLoader's workers, and the proportional size counts their shared pages once.
                megabytes += (member.memory_full_info().pss if psutil.LINUX else member.memory_info().rss) / 1e6
        return seconds, megabytes

    def tick(self) -> None:
        now = time.monotonic()
        if now - self.last_look >= POLL_SECONDS:
            processor, self.megabytes = self.usage()
            self.spent += seconds_used(now - self.last_look, processor - self.last_processor)
            self.last_look, self.last_processor = now, processor

    def perform(self, **request: Any) -> Iterator[tuple[str, str]]:
        """Run a cell or a check. Yields ("began", a statement) and ("raised", an error), then ("done", any fault)."""
        ticket, replies = secrets.token_hex(8), SimpleQueue[tuple[str, str]]()

        def exchange() -> None:  # in a thread, as Windows cannot wait on a pipe with a time limit
            try:
                self.process.stdin.write(json.dumps([ticket, request]).encode() + b"\n")
                event = ""
                while event != "done":
                    event, text = json.loads(self.process.stdout.readline(LONGEST_REPLY))[ticket]
                    replies.put((event, str(text or "")))
            except (OSError, ValueError, KeyError, TypeError, RecursionError):
                replies.put(("lost", ""))

        threading.Thread(target=exchange, daemon=True).start()
        event, step_began = "", self.spent
        while event != "done":
            try:
                event, text = replies.get(timeout=POLL_SECONDS)
            except Empty:
                event = "silent"
            self.tick()
            if event == "lost":
                raise Stopped("crashed Python")
            if event == "began":
                step_began = self.spent
            if event != "silent":
                yield event, text
            elif self.megabytes > self.limits.memory:  # only now, or a quick statement would answer for the one before
                raise Stopped(f"used over {self.limits.memory:g} MB of memory")
            if event != "done" and self.spent > self.limits.total:
                raise Stopped("was running when the time ran out")
            if event != "done" and self.spent - step_began > self.limits.step:
                raise Stopped(f"ran for over {self.limits.step:g} s")

    def kill(self) -> None:
        for member in self.family():
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)  # those whose parent has died


@contextmanager
def start_worker(limits: Limits, spent: float) -> Iterator[Worker]:
    """A worker in a home of its own. Both are gone afterwards, with any process that it started."""
    # The worker is told our id, as on Windows its parent is a virtual environment's launcher.
    command = [sys.executable, "-P", "-m", "t2s_lab.course.grading.worker", str(os.getpid())]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
        env = make_home(Path(root))
        with psutil.Popen(command, cwd=env["PWD"], env=env, start_new_session=True, **pipes) as process:
            if not process.stdout.readline():
                raise LabError("Python could not start the grading process: see the error above")
            worker = Worker(process, limits, spent)
            try:
                yield worker
            finally:
                worker.kill()
