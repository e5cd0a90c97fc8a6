from dataclasses import replace

import torch

from t2s_lab.implicit.priors.flow import Flow, flow_loss
from t2s_lab.implicit.priors.imle import StyleGenerator, imle_loss, precision_loss


def test_imle_pulls_on_the_nearest_candidate_alone():
    candidates = torch.tensor([[[5.0], [1.0], [-3.0]]], requires_grad=True)
    loss = imle_loss(candidates, torch.zeros(1, 1))
    loss.backward()
    assert loss == 1
    assert candidates.grad.flatten().tolist() == [0, 2, 0]


def test_each_noise_vector_gives_its_own_candidate(config):
    candidates = StyleGenerator(config)(torch.zeros(2, config.latent_dim), torch.randn(2, 3, config.noise_dim))
    assert candidates.shape == (2, 3, config.latent_dim)
    assert candidates.std(1).min() > 0


def test_a_flow_lands_on_both_modes_of_its_condition_and_not_between():
    torch.manual_seed(0)
    flow = Flow(1, 1, 32, 2)
    optimizer = torch.optim.Adam(flow.parameters(), 5e-3)
    for _ in range(250):
        condition = torch.randint(1, 3, (256, 1)).float()
        target = condition * torch.randn(256, 1).sign()
        flow_loss(flow.conditioned_on(condition), target, torch.randn(256, 1), torch.rand(256, 1)).backward()
        optimizer.step()
        optimizer.zero_grad()
    twos = torch.full((400, 1), 2.0)
    samples = flow.sample(twos, None, torch.randn(16, 400, 1), 1)
    assert ((samples.abs() - 2).abs() < 0.35).float().mean() > 0.9
    assert 0.35 < (samples > 0).float().mean() < 0.65


def test_a_robust_distance_settles_on_the_commonest_target_and_a_plain_one_on_the_mean():
    targets, places = torch.tensor([[0.0], [0.0], [3.0]]), torch.linspace(-1, 4, 51)
    for scale, expected in (0, 1.0), (0.1, 0.0):
        losses = torch.stack([imle_loss(place.expand(3, 1, 1), targets, scale) for place in places])
        assert abs(places[losses.argmin()] - expected) < 0.01


def test_binary_noise_has_only_as_many_values_as_it_has_codes(config):
    torch.manual_seed(0)
    generator = StyleGenerator(replace(config, noise_dim=3, binary_noise=True))
    codes = generator.draw_noise(200).unique(dim=0)
    assert len(codes) == 2**3 and (codes.abs() == 1).all()


def test_the_precision_loss_pulls_every_sample_to_its_nearest_real_latent():
    samples = torch.tensor([[0.0], [4.0], [9.0]], requires_grad=True)
    precision_loss(samples, torch.tensor([[0.0], [10.0]])).backward()
    assert samples.grad.flatten().sign().tolist() == [0, 1, -1]
