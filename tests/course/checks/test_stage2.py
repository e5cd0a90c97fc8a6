import pytest
import torch
import torch.nn.functional as F

from t2s_lab.course.checks import stage2 as checks
from t2s_lab.course.exercise import WRONG


def pooled(grids):
    return F.avg_pool3d(grids, 2)


def diluted(high, low):
    return (pooled(high) - low)[:, :3].square().sum()


def over_all_blocks(high, low):
    colors = pooled(high[:, :3] * high[:, 3:]) / (pooled(high[:, 3:]) + 1e-6)
    return (low[:, 3] * (colors - low[:, :3]).square().sum(1)).mean()


@pytest.mark.parametrize(
    ("check", "answer", "says"),
    [
        (checks.v0_loss, lambda d, g, low, real: (d(g(low), low) - d(real, pooled(real))).mean(), "own small copy"),
        (checks.v0_loss, lambda d, g, low, real: (d(g(low), low) - d(real, low)).mean(), "Detach"),
        (checks.v0_loss, lambda d, g, low, real: d(low, real), "fine grid first"),
        (checks.repaint, lambda grids: grids, "hardly changed"),
        (checks.repaint, lambda grids: grids.flip(3), "Leave alpha"),
        (checks.repaint, lambda grids: torch.cat([1 - grids[:, :3], grids[:, 3:]], 1), "noticed"),
        (checks.local_color_loss, diluted, "diluted"),
        (checks.local_color_loss, over_all_blocks, "all the blocks"),
    ],
)
def test_a_likely_mistake_is_explained(check, answer, says):
    verdict = check(answer)
    assert verdict.outcome == WRONG and says in verdict.message
