import pytest
import torch

from t2s_lab.course.checks import adversarial as checks
from t2s_lab.course.exercise import WRONG
from t2s_lab.gan.losses import gradient_penalty


def without_graph(critic, points):
    (gradients,) = torch.autograd.grad(critic(points.requires_grad_()).sum(), points)
    return (gradients.norm(dim=1) - 1).relu().square().mean()


@pytest.mark.parametrize(
    ("check", "answer", "says"),
    [
        (checks.best_discriminator, lambda p, q, k: p / (p + q), "k = 1"),
        (checks.best_discriminator, lambda p, q, k: k * p / (k * p + q), "belongs to the fakes"),
        (checks.line_distance, lambda x, y: abs(x - y).mean(), "order given"),
        (checks.line_distance, lambda x, y: abs(x.mean() - y.mean()), "same mean"),
        (checks.line_distance, lambda x, y: abs(x[:, None] - y).min(1).mean(), "its own partner"),
        (checks.one_sided_penalty, gradient_penalty, "over 1"),
        (checks.one_sided_penalty, without_graph, "cannot train"),
        (checks.one_sided_penalty, lambda critic, x: without_graph(lambda x: critic(x).mean(), x), "Use the sum"),
    ],
)
def test_a_likely_mistake_is_explained(check, answer, says):
    verdict = check(answer)
    assert verdict.outcome == WRONG and says in verdict.message
