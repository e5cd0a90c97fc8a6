"""Shape IMLE (Liu et al., §3.4): many latents for one caption, with no discriminator."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.config import ModelConfig


def imle_loss(candidates: Tensor, target: Tensor) -> Tensor:
    """Pull each target's nearest candidate towards it, and leave the others free (Eq. 6 and 7).

    Args:
        candidates: (batch, m, d), one latent for each noise vector.
        target: (batch, d), the shape encoder's latent.
    """
    distances = (candidates - target[:, None]).square().mean(-1)  # (batch, m)
    return distances.amin(1).mean()


class StyleGenerator(nn.Module):
    """G(f̄, z) of Figure 5. The noise is mapped to a style, which scales and shifts the first and third layers."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        width = config.imle_width
        self.mapping = nn.Sequential(
            nn.Linear(config.noise_dim, width), nn.LeakyReLU(0.2), nn.Linear(width, width), nn.LeakyReLU(0.2)
        )
        self.styles = nn.ModuleDict({"0": nn.Linear(width, 2 * width), "2": nn.Linear(width, 2 * width)})
        self.layers = nn.ModuleList(nn.Linear(width if index else config.latent_dim, width) for index in range(5))
        self.output = nn.Linear(width, config.latent_dim)

    def forward(self, text_latent: Tensor, noise: Tensor) -> Tensor:
        """From f̄ (batch, d) and z (batch, m, noise_dim) to candidates (batch, m, d)."""
        style, x = self.mapping(noise), text_latent[:, None]
        for index, layer in enumerate(self.layers):
            x = layer(x)
            if str(index) in self.styles:  # adaptive layer normalisation
                scale, shift = self.styles[str(index)](style).chunk(2, -1)
                x = F.layer_norm(x, x.shape[-1:]) * (1 + scale) + shift
            x = F.leaky_relu(x, 0.2)
        return text_latent[:, None] + self.output(x)


class FcGenerator(nn.Sequential):
    """The FC IMLE of Figure 15: the same six layers with no styles, reading f̄ ⊕ z."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        for inputs in config.latent_dim + config.noise_dim, *[config.imle_width] * 4:
            self.extend([nn.Linear(inputs, config.imle_width), nn.LeakyReLU(0.2)])
        self.append(nn.Linear(config.imle_width, config.latent_dim))

    def forward(self, text_latent: Tensor, noise: Tensor) -> Tensor:  # type: ignore[override]
        text = text_latent[:, None].expand(-1, noise.shape[1], -1)
        return text + super().forward(torch.cat([text, noise], -1))
