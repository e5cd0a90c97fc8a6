import pytest
import torch

from t2s_lab.course.exercise import BLANK, RIGHT, WRONG, exercise, expect


@exercise
def mean_square(answer):
    values = torch.tensor([1.0, 3.0])
    expect(answer(values), 5, "For 1 and 3", {"You summed.": 10})
    return "Well done."


def blank(values):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("answer", "outcome", "says"),
    [
        (lambda x: x.square().mean(), RIGHT, "Well done."),
        (lambda x: x.square().sum(), WRONG, "You summed."),
        (lambda x: x.square(), WRONG, "shape (), not (2,)"),
        (lambda x: x.mean(), WRONG, "should be 5, but yours is 2."),
        (lambda x: x.mean() * torch.nan, WRONG, "nan"),
        (lambda x: None, WRONG, "returned nothing"),
        (lambda x: x.nonsense, WRONG, "AttributeError"),
        (blank, BLANK, "Write your answer"),
        (None, BLANK, "Write your answer"),
    ],
)
def test_a_check_explains_and_never_raises(answer, outcome, says):
    verdict = mean_square(answer)
    assert verdict.outcome == outcome and says in verdict.message


def test_a_check_leaves_the_random_numbers_alone_and_shows_errors_as_text():
    def noisy(values):
        raise ValueError(f"<script>{torch.rand(1)}")

    before = torch.get_rng_state()
    assert "<script>" not in mean_square(noisy)._repr_html_()
    assert torch.equal(before, torch.get_rng_state())
