"""WGAN-GP for Stage I, v0 and v1 (Fukamizu et al., §3.2 and §3.3).

Every step trains the critic, and every few steps the generator learns too. The two losses can share one backward
pass because each is cut off from the other's weights.
"""

import torch
from torch import Tensor, nn

from t2s_lab.data.dataset import Dataset
from t2s_lab.gan.critics import Critic
from t2s_lab.gan.losses import (
    between,
    color_consistency_loss,
    critic_loss,
    frozen_scores,
    gradient_penalty,
    text2shape_critic_loss,
    wasserstein_generator_loss,
)
from t2s_lab.inference.networks import Networks
from t2s_lab.training.settings import Settings
from t2s_lab.training.stages.gan.warm_start import GridBatch, WarmStage


class AdversarialStage(WarmStage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        self.will_train(f"{self.name}_critic")

    @property
    def critic(self) -> Critic:
        return getattr(self.networks, f"{self.name}_critic")

    def players(self) -> list[tuple[nn.Module, float]]:
        return [(self.critic, 1), (self.trained[self.name], self.settings.generator_rate)]

    def forward(self, batch: GridBatch, progress: float) -> dict[str, Tensor]:
        settings, text = self.settings, self.texts[batch.rows]
        generators_turn = (self.step + 1) % settings.critic_steps == 0 and progress >= settings.head_start
        with torch.set_grad_enabled(generators_turn):
            noise = torch.randn(len(text), self.networks.config.gan_noise_dim, device=self.device)
            low = self.networks.stage1(text, noise).sigmoid()
            fake = low if self.name == "stage1" else self.trained[self.name](low, text).sigmoid()
        condition = low if self.name == "v0" else text
        losses = self.critic_losses(batch.real, fake.detach(), condition)
        if not generators_turn:
            return losses

        scores = frozen_scores(self.critic, fake, condition)
        losses["generator"] = settings.adversarial_weight * wasserstein_generator_loss(scores)
        if settings.consistency_weight and self.name != "stage1":
            losses["consistency"] = settings.consistency_weight * color_consistency_loss(fake, low)
        if settings.reconstruction_weight:  # or the generator forgets its warm start faster than the critic teaches
            losses["reconstruction"] = settings.reconstruction_weight * sum(super().forward(batch, progress).values())
        return losses

    def critic_losses(self, real: Tensor, fake: Tensor, condition: Tensor) -> dict[str, Tensor]:
        critic = self.critic
        features, fake_scores = critic.encode(real), critic(fake, condition)
        matched = critic.score_features(features, condition)
        if self.name == "v0":
            loss = critic_loss(matched, fake_scores)
        else:
            mismatched = critic.score_features(features, condition.roll(1, 0))
            loss = text2shape_critic_loss(matched, mismatched, fake_scores)
        penalty = gradient_penalty(critic, between(real, fake), condition)
        return {"critic": loss, "penalty": self.settings.penalty_weight * penalty}


class Stage1(AdversarialStage):
    name = "stage1"


class V0(AdversarialStage):
    name = "v0"


class V1(AdversarialStage):
    name = "v1"
