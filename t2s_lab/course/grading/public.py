"""An assignment's public checks, as a student runs them. They need no Otter and no other file."""

from types import FunctionType

import torch
from IPython.display import display

from t2s_lab.course.exercise import BLANK, RIGHT, WRONG, Verdict
from t2s_lab.course.grading.attempt import UNANSWERED, attempt, in_words


def verdict(check: FunctionType) -> Verdict:
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(0)
        fault = attempt(check, check.__globals__)
    claim = f"{in_words(check.__name__)}."
    if fault in (None, UNANSWERED):
        return Verdict(BLANK if fault else RIGHT, claim)
    return Verdict(WRONG, f"Expected: {claim} {fault}")


def run_checks(*checks: FunctionType) -> None:
    display(*map(verdict, checks))
