"""How an exercise is checked: a wrong answer is explained, and nothing stops Run All."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any

import numpy as np
import torch
from torch import Tensor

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
    return np.asarray(value.detach().cpu() if isinstance(value, Tensor) else value, float)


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
    require(
        found.shape == wanted.shape,
        f"{given}, the result should have shape {wanted.shape}, not {found.shape}. Check each axis that you reduce.",
    )
    ours, yours = (
        np.array2string(array, threshold=8, formatter={"float": "{:.4g}".format}) for array in (wanted, found)
    )
    raise WrongAnswer(f"{given}, the result should be {ours}, but yours is {yours}.{usual_slip(found, wanted)}")


def usual_slip(found: np.ndarray, wanted: np.ndarray) -> str:
    """A hint, if two different arrays of one shape are related as a common slip would leave them."""
    if not np.isfinite(found).all():
        return " Look for a division by zero, or an overflow."
    if found.size > 1 and np.ptp(found) == 0 < np.ptp(wanted):
        return " Yours is the same everywhere, so it ignores an input."
    if not (found.any() and wanted.any()):
        return ""
    if np.allclose(found, -wanted, rtol=1e-3):
        return " The sign is reversed."
    for large, small, hint in (
        (found, wanted, " That is {} times too large: did you take a sum for a mean?"),
        (wanted, found, " That is {} times too small: did you take a mean for a sum?"),
    ):
        times = round(abs(large).sum() / abs(small).sum())
        if 1 < times <= 64 and np.allclose(large, times * small, rtol=1e-4):
            return hint.format(times)
    if np.allclose(np.sort(found, None), np.sort(wanted, None), rtol=1e-3):
        return " The right numbers are in the wrong places: check the order of the axes."
    return ""


def expect_gradients(found: Any, wanted: Tensor, given: str, **inputs: Tensor) -> None:
    """Require a tensor to be as wanted, and its gradient with respect to each of the named inputs too."""
    expect(found, wanted, given)
    cut = "Look for a `.detach()`, an `.item()`, a `torch.tensor(…)` or NumPy on the way."
    require(getattr(found, "requires_grad", False), f"The value is right, but it has no gradient. {cut}")
    weights = 1 + torch.rand(wanted.shape)  # unequal, so that errors in different entries cannot cancel
    for name, tensor in inputs.items():
        yours, ours = (
            torch.autograd.grad((weights * result).sum(), tensor, retain_graph=True, materialize_grads=True)[0]
            for result in (found, wanted)
        )
        require(yours.any(), f"The value is right, but no gradient reaches `{name}`. {cut}")
        expect(yours, ours, f"The value is right. For the gradient with respect to `{name}`", tolerance=1e-3)
