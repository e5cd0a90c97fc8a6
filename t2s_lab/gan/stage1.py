"""Stage I (Fukamizu et al., §3.2): a rough 32³ shape from a text embedding and noise."""

import torch
from torch import Tensor, nn
from torch.distributions import Normal, kl_divergence

from t2s_lab.config import ModelConfig
from t2s_lab.gan.decoders import DeconvDecoder, FactoredDecoder
from t2s_lab.gan.embedding import EMBEDDING_DIM
from t2s_lab.gan.grids import LOW, vector_encoder
from t2s_lab.layers.blocks import Residual, zero_linear


def gaussian_head(width: int, noise_dim: int) -> nn.Module:
    return nn.Sequential(Residual(width), zero_linear(width, 2 * noise_dim))


def gaussian(parameters: Tensor) -> Normal:
    mean, log_variance = parameters.float().chunk(2, -1)
    return Normal(mean, (log_variance / 2).exp(), validate_args=False)


class Generator(nn.Module):
    """G₁. Like the Stage II generators, it gives logits: their sigmoid is the RGBA grid."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        inputs, width = EMBEDDING_DIM + config.gan_noise_dim, config.gan_width
        self.decoder = (
            DeconvDecoder(inputs, width, LOW) if config.gan_form == "deconv" else FactoredDecoder(inputs, width)
        )
        self.prior = gaussian_head(EMBEDDING_DIM, config.gan_noise_dim)  # p(z | text)
        # q(z | shape, text), which serves the warm start alone.
        self.shape_encoder = vector_encoder(config, 1, LOW, 4 * width)
        self.text_projection = nn.Linear(EMBEDDING_DIM, 4 * width)
        self.posterior = gaussian_head(4 * width, config.gan_noise_dim)

    def forward(self, text: Tensor, noise: Tensor) -> Tensor:
        """From (batch, 128) and (batch, noise_dim) to (batch, 4, 32, 32, 32).

        The text first shifts and scales the noise, as a conditional prior: a detailed caption leaves less open.
        """
        prior = gaussian(self.prior(text))
        return self.decoder(torch.cat([0.5 * text, prior.mean + prior.stddev * noise], -1))

    def posterior_noise(self, grids: Tensor, text: Tensor) -> tuple[Tensor, Tensor]:
        """Noise sampled from the posterior q(z | shape, text), and the KL divergence from q to the prior, in nats.

        Fed random noise, a reconstruction loss teaches the average of all the shapes that fit a caption. Fed this
        noise, it teaches each of them: for the warm start, the generator is a conditional variational auto-encoder.
        """
        prior = gaussian(self.prior(text))
        posterior = gaussian(self.posterior(self.shape_encoder(grids[:, 3:]) + self.text_projection(text)))
        noise = (posterior.rsample() - prior.mean) / prior.stddev  # `forward` undoes this
        return noise, kl_divergence(posterior, prior).sum(-1).mean()
