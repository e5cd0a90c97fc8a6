"""The latent GAN that Liu et al. compare IMLE with (Table 3): IMLE's generator, trained against a critic."""

import torch
from torch import Tensor, nn

from t2s_lab.data.dataset import Dataset
from t2s_lab.gan.losses import between, critic_loss, frozen_scores, gradient_penalty, wasserstein_generator_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.training.settings import Settings
from t2s_lab.training.stages.priors import PriorStage


class LatentGanStage(PriorStage):
    """WGAN-GP. The critic reads f̄ ⊕ f through three layers, and is thrown away. Both players move at every step."""

    name = "latent_gan"

    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        inputs, width = 2 * networks.config.latent_dim, networks.config.imle_width
        hidden = nn.Linear(inputs, width), nn.LeakyReLU(0.2), nn.Linear(width, width), nn.LeakyReLU(0.2)
        self.critic = nn.Sequential(*hidden, nn.Linear(width, 1))

    def players(self) -> list[tuple[nn.Module, float]]:
        return [(self.critic, 1), (self.trained[self.name], self.settings.generator_rate)]

    def forward(self, rows: Tensor, progress: float) -> dict[str, Tensor]:
        config = self.networks.config
        text = self.conditions[rows, : config.latent_dim].float()
        noise = self.networks.latent_gan.draw_noise(len(rows))[:, None]
        made = self.trained[self.name](text, noise)[:, 0]
        real, fake = (torch.cat([text, latent], -1) for latent in (self.targets[rows].vector(), made))
        return {
            "critic": critic_loss(self.critic(real), self.critic(fake.detach())),
            "penalty": self.settings.penalty_weight * gradient_penalty(self.critic, between(real, fake)),
            "generator": wasserstein_generator_loss(frozen_scores(self.critic, fake)),
        }
