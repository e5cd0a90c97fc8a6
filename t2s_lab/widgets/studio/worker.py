"""A thread that works on the newest job alone, so that the kernel stays free to hear the next key."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

Job = Iterator[float]  # a generator, which yields after each step the seconds to rest before its next
Phase = Literal["busy", "polishing", "idle"]  # up to the end of a job's first step, during the others, and after


class Worker:
    """A new job replaces the old one, which ends with the step that it is on."""

    def __init__(self, on_phase: Callable[[Phase], None], on_error: Callable[[Exception], None]) -> None:
        self.on_phase, self.on_error = on_phase, on_error
        self.job: Job | None = None
        self.phase: Phase = "idle"
        self.due = 0.0
        self.changed, self.thread = threading.Condition(), ThreadPoolExecutor(1, "studio")

    def submit(self, job: Job, delay: float = 0) -> None:
        self.schedule(job, delay, "busy")
        self.thread.submit(self.run)

    def wait_for(self, *phases: Phase) -> None:
        with self.changed:
            self.changed.wait_for(lambda: self.phase in phases)

    def close(self) -> None:
        self.schedule(None, 0, "idle")
        self.thread.shutdown()

    def schedule(self, job: Job | None, delay: float, phase: Phase) -> None:
        with self.changed:
            self.job, self.due, self.phase = job, time.monotonic() + delay, phase
            self.on_phase(phase)
            self.changed.notify_all()

    def next_due(self) -> Job | None:
        with self.changed:
            while self.job and (rest := self.due - time.monotonic()) > 0:
                self.changed.wait(rest)
            return self.job

    def run(self) -> None:
        while job := self.next_due():
            try:
                rest = next(job, None)
            except Exception as error:  # nobody would see it in this thread
                self.on_error(error)
                rest = None
            with self.changed:
                if job is not self.job:
                    continue
                if rest is None:
                    self.schedule(None, 0, "idle")
                else:
                    self.schedule(job, rest, "polishing")


class InlineWorker(Worker):
    """Does each job at once and whole, in the caller's thread. Colab shows nothing that another thread sends."""

    def submit(self, job: Job, delay: float = 0) -> None:
        self.schedule((0 for _ in job), 0, "busy")  # the same steps, with no rests
        self.run()
