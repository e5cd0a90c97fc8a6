"""Stage I (Fukamizu et al., §3.2): a rough 32³ shape from a text embedding and noise."""

import torch
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.gan.decoders import DeconvDecoder, FactoredDecoder
from t2s_lab.gan.embedding import EMBEDDING_DIM
from t2s_lab.gan.grids import LOW, vector_encoder
from t2s_lab.layers import Residual, silent_linear


class Generator(nn.Module):
    """G₁. Like the Stage II generators, it gives logits: their sigmoid is the RGBA grid."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        inputs, width = EMBEDDING_DIM + config.gan_noise_dim, config.gan_width
        self.decoder = (
            DeconvDecoder(inputs, width, LOW) if config.gan_form == "deconv" else FactoredDecoder(inputs, width)
        )
        self.guesser = NoiseGuesser(config)

    def forward(self, text: Tensor, noise: Tensor) -> Tensor:
        """From (batch, 128) and (batch, noise_dim) to (batch, 4, 32, 32, 32)."""
        return self.decoder(torch.cat([0.5 * text, noise], -1))


class NoiseGuesser(nn.Module):
    """For the warm start alone: which noise would have made this shape from this text?

    Fed random noise, a reconstruction loss teaches the average of all the shapes that fit a caption. Fed this guess,
    it teaches each of them. The generator and the guesser are then a conditional variational auto-encoder.
    """

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        hidden = 4 * config.gan_width
        self.see, self.hear = vector_encoder(config, 1, LOW, hidden), nn.Linear(EMBEDDING_DIM, hidden)
        self.output = nn.Sequential(Residual(hidden), silent_linear(hidden, 2 * config.gan_noise_dim))

    def forward(self, grids: Tensor, text: Tensor) -> tuple[Tensor, Tensor]:
        """A draw of the noise, and the mean KL divergence in nats of its distribution from the standard normal."""
        mean, log_variance = self.output(self.see(grids[:, 3:]) + self.hear(text)).float().chunk(2, -1)
        divergence = (mean.square() + log_variance.exp() - log_variance - 1).sum(-1).mean() / 2
        return mean + (log_variance / 2).exp() * torch.randn_like(mean), divergence
