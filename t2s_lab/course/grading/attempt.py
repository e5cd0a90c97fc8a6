"""How one check is tried. A check is a function whose parameters are named for the answers that it needs."""

import inspect
from collections.abc import Callable
from typing import Any

UNANSWERED = "It is not answered."
UNDEFINED = ": it was renamed, or its cell did not run."
LONGEST = 600  # characters of a message


def explain(error: BaseException) -> str:
    if isinstance(error, NotImplementedError) and not str(error):
        return UNANSWERED
    kind = type(error).__name__
    meant = kind in ("AssertionError", "WrongAnswer") and str(error)  # by name, as exercise.py imports torch
    return (meant or f"{kind}: {error}".removesuffix(": "))[:LONGEST]


def attempt(check: Callable[..., object], names: dict[str, Any]) -> str | None:
    """Why the answers among `names` fail the check, or None if they pass."""
    needed = list(inspect.signature(check).parameters)
    if missing := [name for name in needed if name not in names]:
        return f"`{missing[0]}` is not defined{UNDEFINED}"
    try:
        check(*(names[name] for name in needed))
    except Exception as error:
        return explain(error)
    return None


def in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()
