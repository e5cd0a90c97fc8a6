"""What the parts of speed.py share: clocks, and rows of Markdown tables."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def seconds(work: Callable[[], object]) -> float:
    """CPU time, which other work on the machine disturbs little. Any processes that the work runs count too."""

    def clock() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = clock()
    work()
    return clock() - start


def python(*arguments: str | Path) -> None:
    """Run Python afresh, on one thread of the CPU."""
    environment = os.environ | {"OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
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
