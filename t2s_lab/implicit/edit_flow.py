"""The paired editor: a flow over the *change* to a latent, given the latent and how its caption changed.

Liu et al. have only unrelated shapes to learn from, so adding arms also makes a chair wider: chairs with arms mostly
are. The built-in furniture can be rebuilt with one thing changed, and this network learns from such pairs.
"""

import torch
from torch import Tensor

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.priors.flow import LatentFlow
from t2s_lab.layers.latent import Latent

SCALE = 2  # changes are smaller than latents, and are enlarged to the size of the noise
STEPS = 12
LEAST_RECOLORING = 0.3  # of a colour's latent: any less is the flow's own error, which a chain of edits would add up


class Editor(LatentFlow):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config, 2 * len(config.attributes), config.editor_width, config.editor_layers, latent_gain=1.0)

    def edit(self, latent: Latent, added: Tensor, withdrawn: Tensor, noise: Tensor) -> Latent:
        """The edited latents. `added` and `withdrawn` (batch, attributes) mark how the caption changed."""
        change = self.solve(torch.cat([latent.vector(), added, withdrawn], -1), noise, 1, 1)
        slots = (change.color / SCALE).unflatten(-1, (-1, 3))
        slots = slots * (slots.norm(dim=-1, keepdim=True) > LEAST_RECOLORING)
        return latent + Latent(change.shape / SCALE, slots.flatten(1))
