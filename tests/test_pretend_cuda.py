"""The pretend GPU is worth having only if it refuses what a real one does."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from torch import nn

pytestmark = pytest.mark.usefixtures("gpu")


def ones(*shape):
    return torch.ones(shape, device="cuda")


def scatter_from_the_cpu():
    ones(3)[[0, 1]] = torch.ones(2)


FAULTS = {
    "a sum": lambda: ones(3) + torch.ones(3),
    "a network left behind": lambda: nn.Linear(3, 3)(ones(3)),
    "an input left behind": lambda: nn.Linear(3, 3).cuda()(torch.ones(3)),
    "a stack of numbers": lambda: torch.stack([ones(3).sum(), torch.tensor(1.0)]),
    "numpy": lambda: np.asarray(ones(3)[1:]),
    "an index": lambda: torch.ones(3)[ones(2).long()],
    "a scatter": scatter_from_the_cpu,
    "a product of integers": lambda: ones(2, 2).long() @ ones(2, 2).long(),
    "a generator": lambda: torch.rand(3, device="cuda", generator=torch.Generator()),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_it_refuses(fault):
    with pytest.raises((RuntimeError, TypeError), match=r"(?i)cuda|device"):
        FAULTS[fault]()


def test_it_allows_what_cuda_does():
    here = torch.arange(3.0)
    there = here.to("cuda")
    assert (there[torch.tensor([2])] * torch.tensor(2.0)).cpu().numpy() == [4]
    assert there.is_cuda and here.is_cpu and there.cpu().is_cpu and here.to(there).is_cuda


def test_weights_and_their_gradients_move():
    network = nn.Linear(3, 1).to("cuda")
    network(ones(3)).backward()
    assert network.weight.device == network.weight.grad.device == torch.device("cuda", 0)


def test_autocast_lowers_products_and_raises_sums():
    with torch.autocast("cuda", torch.float16):
        product = 300 * ones(2, 2) @ (300 * ones(2, 2))
        assert product.dtype == torch.float16 and product.isinf().all()
        assert product.sum().dtype == (torch.ones(2, 2) @ torch.ones(2, 2)).dtype == torch.float32


def test_a_new_thread_sees_it():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(lambda: ones(1).is_cuda).result()
