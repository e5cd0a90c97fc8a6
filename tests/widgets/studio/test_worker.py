import threading

import pytest

from t2s_lab.widgets.studio.worker import Worker


@pytest.fixture
def log():
    return []


@pytest.fixture
def worker(log):
    worker = Worker(lambda phase: None, log.append)
    yield worker
    worker.close()


def job(log, name, rest=0):
    log.append(f"{name} first")
    yield rest
    log.append(f"{name} second")


def test_a_burst_ends_on_the_last_job_and_runs_none_in_between(worker, log):
    started, release = threading.Event(), threading.Event()

    def slow():
        started.set()
        release.wait()
        yield from job(log, "slow")

    worker.submit(slow())
    started.wait()
    for name in "abc":
        worker.submit(job(log, name))
    release.set()
    worker.wait_for("idle")
    assert log == ["slow first", "c first", "c second"]


def test_a_new_job_cuts_short_a_delay_or_a_rest(worker, log):
    worker.submit(job(log, "delayed"), delay=3600)
    worker.submit(job(log, "resting", rest=3600))
    worker.wait_for("polishing")
    worker.submit(job(log, "last"))
    worker.wait_for("idle")
    assert log == ["resting first", "last first", "last second"]


def test_an_error_is_reported_and_the_next_job_runs(worker, log):
    worker.submit(1 / 0 for _ in "x")
    worker.wait_for("idle")
    assert isinstance(log.pop(), ZeroDivisionError)
    worker.submit(job(log, "next"))
    worker.wait_for("idle")
    assert log == ["next first", "next second"]
