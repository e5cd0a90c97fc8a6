"""Shape IMLE (Liu et al., §3.4): many latents for one caption, with no discriminator."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.priors.base import Prior
from t2s_lab.layers.blocks import normalized
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures


def imle_loss(candidates: Tensor, target: Tensor, robust_scale: float = 0) -> Tensor:
    """Pull each target's nearest candidate towards it, and leave the others free (Eq. 6 and 7).

    Args:
        candidates: (batch, m, d), one latent for each noise vector.
        target: (batch, d), the shape encoder's latent.
        robust_scale: if given, the distance d counts as d / (d + robust_scale), which is Geman and McClure's loss. Far
            targets then pull little, so a candidate settles on the commonest of its targets, not on their mean.
    """
    nearest = (candidates - target[:, None]).square().mean(-1).amin(1)  # (batch,)
    return (nearest / (nearest + robust_scale) if robust_scale else nearest).mean()


def precision_loss(samples: Tensor, real: Tensor, robust_scale: float = 0) -> Tensor:
    """IMLE the other way round, which is not in the paper: pull each sample towards its nearest real latent.

    Eq. 7 never moves a sample that is nearest to no target. With this term, the two make a Chamfer distance. Too much
    of it and the generator ignores its noise, since one real latent is enough to satisfy it.

    Args:
        samples: (batch, d).
        real: (n, d), of any captions.
    """
    nearest = real[torch.cdist(samples.detach(), real).argmin(1)]
    return imle_loss(samples[:, None], nearest, robust_scale)


class LatentGenerator(Prior):
    """G(f̄, z), which makes a latent in one pass."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.noise_dim = config.noise_dim
        self.condition_dim = config.latent_dim + config.imle_attributes * len(config.attributes)

    def forward(self, condition: Tensor, noise: Tensor) -> Tensor:
        """From f̄ (batch, d) and z (batch or 1, m, noise_dim) to candidates (batch, m, d)."""
        raise NotImplementedError

    def noise_from(self, gaussian: Tensor) -> Tensor:
        """G is continuous, so some Gaussian z always lands between a pedestal and four legs. Signs have no between."""
        return gaussian.sign() if self.config.binary_noise else gaussian

    def draw_noise(self, count: int) -> Tensor:
        return self.noise_from(torch.randn(count, self.noise_dim, device=next(self.parameters()).device))

    def generate(self, text_latent: Latent, noise: Tensor) -> Latent:
        """One latent for each row of `noise` (batch, noise_dim)."""
        return Latent.from_vector(self(text_latent.vector(), noise[:, None])[:, 0], self.config.shape_dim)

    def sample(self, text: TextFeatures, noise: Tensor) -> Latent:
        condition = text.condition()[:, : self.condition_dim]
        candidates = self(condition, noise.unflatten(0, (len(condition), -1)))
        return Latent.from_vector(candidates.flatten(0, 1), self.config.shape_dim)


class StyleGenerator(LatentGenerator):
    """G(f̄, z) of Figure 5. The noise is mapped to a style, which scales and shifts the first and third layers."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        width = config.imle_width
        self.mapping = nn.Sequential(
            nn.Linear(config.noise_dim, width), nn.LeakyReLU(0.2), nn.Linear(width, width), nn.LeakyReLU(0.2)
        )
        self.styles = nn.ModuleDict({"0": nn.Linear(width, 2 * width), "2": nn.Linear(width, 2 * width)})
        self.layers = nn.ModuleList(nn.Linear(width if index else self.condition_dim, width) for index in range(5))
        self.output = nn.Linear(width, config.latent_dim)

    def forward(self, condition: Tensor, noise: Tensor) -> Tensor:
        style, x = self.mapping(noise), condition[:, None]
        for index, layer in enumerate(self.layers):
            x = layer(x)
            if str(index) in self.styles:  # adaptive layer normalisation
                scale, shift = self.styles[str(index)](style).chunk(2, -1)
                x = normalized(x) * (1 + scale) + shift
            x = F.leaky_relu(x, 0.2)
        return condition[:, None, : self.config.latent_dim] + self.output(x)


class FcGenerator(LatentGenerator):
    """The FC IMLE of Figure 15: the same six layers with no styles, reading f̄ ⊕ z."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.layers = nn.Sequential()
        for inputs in self.condition_dim + config.noise_dim, *[config.imle_width] * 4:
            self.layers.extend([nn.Linear(inputs, config.imle_width), nn.LeakyReLU(0.2)])
        self.layers.append(nn.Linear(config.imle_width, config.latent_dim))

    def forward(self, condition: Tensor, noise: Tensor) -> Tensor:
        text = condition[:, None].expand(-1, noise.shape[1], -1)
        return text[..., : self.config.latent_dim] + self.layers(torch.cat([text, noise.expand(len(text), -1, -1)], -1))


def imle_generator(config: ModelConfig) -> LatentGenerator:
    return {"style": StyleGenerator, "fc": FcGenerator}[config.imle_form](config)
