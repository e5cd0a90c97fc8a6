"""What the parts of speed.py share: clocks, and rows of Markdown tables."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def seconds(work: Callable[[], object]) -> float:
    """CPU time, which other work on the machine disturbs little. Child processes count too, except on Windows."""

    def clock() -> float:
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    start = clock()
    work()
    return clock() - start


def python(*arguments: str | Path) -> None:
    """Run Python afresh, on one thread of the CPU."""
    environment = os.environ | {"OMP_NUM_THREADS": "1", "T2S_LAB_DEVICE": "cpu"}
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment)


def row(*cells: str | float) -> None:
    """Numbers are seconds."""
    texts = (
        cell if isinstance(cell, str) else f"{cell:,.1f} s" if cell >= 2 else f"{cell * 1000:,.0f} ms" for cell in cells
    )
    print("|", " | ".join(texts), "|", flush=True)


def heading(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")
