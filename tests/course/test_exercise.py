import pytest
import torch

from t2s_lab.course.exercise import BLANK, RIGHT, WRONG, WrongAnswer, exercise, expect, expect_gradients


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


@pytest.mark.parametrize(
    ("found", "hint"),
    [
        ([[-1, -2], [-3, -5]], "sign is reversed"),
        ([[4, 8], [12, 20]], "4 times too large: did you take a sum"),
        ([[0.5, 1], [1.5, 2.5]], "2 times too small: did you take a mean"),
        ([[1, 3], [2, 5]], "order of the axes"),
        ([3, 8], "each axis that you reduce"),
        ([[1, 1], [1, 1]], "same everywhere"),
        ([[1, 2], [3, torch.nan]], "division by zero"),
    ],
)
def test_the_usual_slips_are_named_in_any_check(found, hint):
    with pytest.raises(WrongAnswer, match=hint):
        expect(found, [[1, 2], [3, 5]], "For this")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (lambda x, y: (x * y).item(), "it has no gradient"),
        (lambda x, y: x * y.detach(), "no gradient reaches `y`"),
        (lambda x, y: x + y + 1, "gradient with respect to `x`"),
    ],
)
def test_a_right_value_with_a_wrong_gradient_is_explained(answer, reason):
    x, y = (torch.tensor(value, requires_grad=True) for value in (2.0, 3.0))
    with pytest.raises(WrongAnswer, match=reason):
        expect_gradients(answer(x, y), x * y, "For this", x=x, y=y)
