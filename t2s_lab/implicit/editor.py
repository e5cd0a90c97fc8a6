"""The paired editor: a flow over the *change* to a latent, given the latent and how its caption changed.

Liu et al. have only unrelated shapes to learn from, so adding arms also makes a chair wider: chairs with arms mostly
are. The built-in furniture can be rebuilt with one thing changed, and this network learns from such pairs.
"""

import torch
from torch import Tensor

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.flow import Flow

SCALE = 2  # changes are smaller than latents, and are enlarged to the size of the noise
STEPS, GUIDANCE = 8, 1.0


class Editor(Flow):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__(
            config.latent_dim, config.latent_dim + 2 * len(config.facts), config.editor_width, config.editor_layers
        )

    def edit(self, latent: Tensor, added: Tensor, withdrawn: Tensor, noise: Tensor) -> Tensor:
        """The edited latents (batch, d). `added` and `withdrawn` (batch, facts) mark how the caption changed."""
        condition = torch.cat([latent, added, withdrawn], -1)
        return latent + self.sample(condition, condition, noise, STEPS, GUIDANCE) / SCALE
