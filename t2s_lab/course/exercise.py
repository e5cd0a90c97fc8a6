"""How an exercise is checked: a wrong answer is explained, and nothing stops Run All."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any

import numpy as np
import torch

BLANK, WRONG, RIGHT = "Not started.", "Not yet.", "Correct."
COLORS = {BLANK: "#888", WRONG: "#d9822b", RIGHT: "#2e9e5b"}


class WrongAnswer(Exception):
    """Raised in a check, with what the student should be told."""


@dataclass(frozen=True)
class Verdict:
    outcome: str
    message: str

    def __repr__(self) -> str:
        return f"{self.outcome} {self.message}"

    def _repr_html_(self) -> str:
        style = f"border-left:4px solid {COLORS[self.outcome]};padding:0.4em 0.8em"
        return f'<div style="{style}"><b>{self.outcome}</b> {html.escape(self.message)}</div>'


def exercise(check: Callable[[Any], str]) -> Callable[[Any], Verdict]:
    """Turn a function that tries an answer, and returns what a right one teaches, into an instant check."""

    @wraps(check)
    def judge(answer: Any) -> Verdict:
        try:
            if answer is None:
                raise NotImplementedError
            with torch.random.fork_rng(devices=[]):  # the rest of the lesson comes out the same, solved or not
                torch.default_generator.manual_seed(0)
                return Verdict(RIGHT, check(answer))
        except NotImplementedError:
            return Verdict(BLANK, "Write your answer above, and run the cell again.")
        except WrongAnswer as error:
            return Verdict(WRONG, str(error))
        except Exception as error:
            return Verdict(WRONG, f"Your answer raised {type(error).__name__}: {error}")

    return judge


def require(holds: Any, otherwise: str) -> None:
    if not holds:
        raise WrongAnswer(otherwise)


def as_array(value: Any) -> np.ndarray:
    require(value is not None, "Your function returned nothing.")
    return np.asarray(value.detach().cpu() if isinstance(value, torch.Tensor) else value, float)


def expect(found: Any, wanted: Any, given: str, mistakes: Mapping[str, Any] = {}, tolerance: float = 1e-4) -> None:
    """Require a number or an array to be as wanted.

    Args:
        given: the input, in words, such as "For two equal points".
        mistakes: for each likely slip, its explanation and the result that it leads to.
    """
    found, wanted = as_array(found), as_array(wanted)

    def matches(other: np.ndarray) -> bool:
        return found.shape == other.shape and np.allclose(found, other, rtol=tolerance, atol=tolerance)

    if matches(wanted):
        return
    for explanation, result in mistakes.items():
        require(not matches(as_array(result)), explanation)
    require(found.shape == wanted.shape, f"{given}, the result should have shape {wanted.shape}, not {found.shape}.")
    ours, yours = (
        np.array2string(array, threshold=8, formatter={"float": "{:.4g}".format}) for array in (wanted, found)
    )
    raise WrongAnswer(f"{given}, the result should be {ours}, but yours is {yours}.")
