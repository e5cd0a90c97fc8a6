"""What a prior is, and the simplest one."""

from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures


class Prior(nn.Module):
    """p(f | caption): a network that turns a caption's features and Gaussian noise into a latent."""

    noise_dim: int  # how many random numbers one sample takes

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.config = config

    def noise_from(self, gaussian: Tensor) -> Tensor:
        """The noise that this prior takes, made from standard normal numbers."""
        return gaussian

    def sample(self, text: TextFeatures, noise: Tensor) -> Latent:
        """A latent for each row of `noise` (count, noise_dim), from one caption's features or from a row for each."""
        raise NotImplementedError


class Regression(Prior):
    """f̄ itself, whatever the noise (Liu et al., §3.3). It has no weights."""

    noise_dim = 0

    def sample(self, text: TextFeatures, noise: Tensor) -> Latent:
        return text.latent.map(lambda part: part.expand(len(noise), -1).clone())
