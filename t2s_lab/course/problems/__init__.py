"""The assignments' training problems. Each has a `trial` that draws its data from a seed and scores an answer.

Students try their answers on seeds of their choice. Hidden checks call the same `trial` with the instructor's.
"""

from collections.abc import Callable
from functools import cache
from typing import Any


@cache
def once(trial: Callable[..., Any], *arguments: Any) -> Any:
    """The result of a trial, which several checks can then share."""
    return trial(*arguments)
