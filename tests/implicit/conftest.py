from dataclasses import replace

import numpy as np
import pytest
import torch

from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.data.points import point_batch
from t2s_lab.inference.networks import BUILDERS
from t2s_lab.text.tokens import Tokens
from t2s_lab.training.overrides import preset


@pytest.fixture
def config():
    torch.manual_seed(0)
    return preset("tiny").model


@pytest.fixture(params=["palette", "triplane", "mlp"])
def autoencoder(request, config):
    network = BUILDERS["autoencoder"](replace(config, form=request.param))
    if request.param == "triplane":  # whose colours start out plain grey
        torch.nn.init.normal_(network.color_decoder.layers[-1].weight, std=0.1)
    return network


@pytest.fixture
def scan():
    shapes = [furniture(10).voxels(index) for index in range(2)]
    return point_batch(shapes, 64, 64, True, np.random.default_rng(0)).scan(torch.device("cpu"))


@pytest.fixture
def words(config):
    return Tokens(torch.randn(2, 5, config.text_width), torch.ones(2, 5, dtype=torch.bool))
