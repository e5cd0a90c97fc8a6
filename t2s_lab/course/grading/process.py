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
from dataclasses import dataclass

import psutil

from t2s_lab.errors import InputError, LabError

POLL_SECONDS, LONGEST_REPLY = 0.1, 10_000
# The rest of the instructor's environment, with any tokens in it, is withheld.
PASSED_ON = ("PATH", "HOME", "USER", "USERNAME", "USERPROFILE", "SYSTEMROOT", "PYTHONPATH", "HF_HOME", "T2S_LAB_CACHE")
SETTINGS = {"OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": "", "MPLBACKEND": "agg", "HF_HUB_OFFLINE": "1"}


@dataclass(frozen=True)
class Limits:
    total: float  # seconds for a submission
    step: float  # seconds for a statement or a check
    memory: float  # MB

    def __post_init__(self) -> None:
        if not (self.total > 0 and self.step > 0 and self.memory > 0):
            raise InputError("the limits on time and memory must be above zero")


class Stopped(Exception):
    """The worker is lost. The message says how."""


class Worker:
    def __init__(self, process: psutil.Popen, limits: Limits, deadline: float) -> None:
        self.process, self.limits, self.deadline = process, limits, deadline

    def family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def megabytes(self) -> float:
        used = 0
        for member in self.family():
            with suppress(psutil.Error):
                used += member.memory_info().rss
        return used / 1e6

    def perform(self, source: str, check: str | None = None) -> str | None:
        """Run a statement, or the check of this name that `source` defines. Returns what went wrong, if anything."""
        ticket, replies, started = secrets.token_hex(8), [], time.monotonic()

        def exchange() -> None:
            with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
                self.process.stdin.write(json.dumps([ticket, source, check]).encode() + b"\n")
                replies.append(json.loads(self.process.stdout.readline(LONGEST_REPLY))[ticket])

        thread = threading.Thread(target=exchange, daemon=True)
        thread.start()
        thread.join(POLL_SECONDS)
        while thread.is_alive():
            if self.megabytes() > self.limits.memory:
                raise Stopped(f"used over {self.limits.memory:g} MB of memory")
            if time.monotonic() > self.deadline:
                raise Stopped("was running when the time ran out")
            if time.monotonic() - started > self.limits.step:
                raise Stopped(f"ran for over {self.limits.step:g} s")
            thread.join(POLL_SECONDS)
        if not replies:
            raise Stopped("crashed Python")
        return None if replies[0] is None else str(replies[0])

    def kill(self) -> None:
        for member in self.family():
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)  # those whose parent has died


@contextmanager
def start_worker(limits: Limits, deadline: float) -> Iterator[Worker]:
    """A worker in an empty folder. Both are gone afterwards, with any process that it started."""
    command = [sys.executable, "-m", "t2s_lab.course.grading.worker"]
    env = {name: os.environ[name] for name in PASSED_ON if name in os.environ} | SETTINGS
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        psutil.Popen(command, cwd=folder, env=env, start_new_session=True, **pipes) as process,
    ):
        worker = Worker(process, limits, deadline)
        try:
            if not process.stdout.readline():
                raise LabError("Python could not start the grading process: see the error above")
            yield worker
        finally:
            worker.kill()
