"""A GAN small enough to train on a toy in seconds, a step at a time. Seed it with `torch.manual_seed`."""

import torch
from torch import Tensor, nn

from t2s_lab.errors import InputError
from t2s_lab.gan import losses
from t2s_lab.gan.toys import Toy

# The critic's loss and the generator's. The first two methods call their critic a discriminator.
METHODS = {
    "minimax": (losses.discriminator_loss, losses.minimax_generator_loss),
    "non-saturating": (losses.discriminator_loss, losses.non_saturating_generator_loss),
    "wgan-clip": (losses.critic_loss, losses.wasserstein_generator_loss),
    "wgan-gp": (losses.critic_loss, losses.wasserstein_generator_loss),
}
NOISE, WIDTH, BATCH = 2, 64, 128


def mlp(inputs: int, outputs: int) -> nn.Sequential:
    layers = nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, outputs)
    return nn.Sequential(*layers)


class Game:
    """A generator and a critic. The methods differ in their losses, and in what bounds the critic: nothing else.

    Args:
        start: about where the generator's first points lie. The toys are centred on (0, 0).
        critic_steps: how many steps the critic takes for each of the generator's.
        clip: the limit on the critic's weights, for "wgan-clip".
        penalty: λ, the weight of the gradient penalty, for "wgan-gp".
    """

    def __init__(
        self,
        method: str,
        toy: Toy,
        device: torch.device | str = "cpu",
        start: tuple[float, float] = (0, 0),
        critic_steps: int = 5,
        critic_rate: float = 4e-3,
        generator_rate: float = 1e-3,
        clip: float = 0.1,
        penalty: float = 0.1,
    ) -> None:
        if method not in METHODS:
            raise InputError(f"there is no method called {method!r}: choose from {', '.join(METHODS)}")
        if critic_steps < 1:
            raise InputError(f"critic_steps must be at least 1, not {critic_steps}")
        self.method, self.toy, self.device = method, toy, device
        self.critic_steps, self.clip, self.penalty = critic_steps, clip, penalty
        self.start = torch.tensor(start, device=device)
        self.critic_loss, self.generator_loss = METHODS[method]
        self.generator, self.critic = mlp(NOISE, 2).to(device), mlp(2, 1).append(nn.Flatten(0)).to(device)
        self.critic_optimizer = torch.optim.Adam(self.critic.parameters(), critic_rate, (0.5, 0.9), fused=True)
        self.generator_optimizer = torch.optim.Adam(self.generator.parameters(), generator_rate, (0.5, 0.9), fused=True)

    def real(self, count: int = BATCH) -> Tensor:
        return self.toy(count).to(self.device)

    def fake(self, count: int = BATCH) -> Tensor:
        return self.start + self.generator(torch.randn(count, NOISE, device=self.device))

    def train_critic(self) -> Tensor:
        """One step for the critic. Returns its loss, without the penalty."""
        real, fake = self.real(), self.fake().detach()
        total = loss = self.critic_loss(self.critic(real), self.critic(fake))
        if self.method == "wgan-gp":
            total = loss + self.penalty * losses.gradient_penalty(self.critic, losses.between(real, fake))
        descend(self.critic_optimizer, total)
        if self.method == "wgan-clip":
            losses.clip_weights(self.critic, self.clip)
        return loss.detach()

    def step(self) -> Tensor:
        """Several steps for the critic, and then one for the generator. Returns the critic's last loss."""
        for _ in range(self.critic_steps):
            loss = self.train_critic()
        descend(self.generator_optimizer, self.generator_loss(self.critic(self.fake())))
        return loss

    def descent(self, points: Tensor) -> Tensor:
        """−∇ of the generator's loss for a fake at each of these points (n, 2): where descent would move it."""
        points = points.detach().to(self.device).requires_grad_()
        return -len(points) * torch.autograd.grad(self.generator_loss(self.critic(points)), points)[0]


def descend(optimizer: torch.optim.Optimizer, loss: Tensor) -> None:
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
