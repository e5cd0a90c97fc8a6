"""The fast shape decoder: a latent draws a triplane once, and each point then costs one small layer."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.autoencoders.planes import TriplaneGenerator
from t2s_lab.implicit.wlst import Memory, WordSpatialTransformer
from t2s_lab.layers.blocks import zero_linear

FEATURES = 32


class TriplaneDecoder(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.planes = TriplaneGenerator(config.shape_dim, config.width, FEATURES)
        self.hidden = nn.Linear(FEATURES, FEATURES)
        self.output = nn.Linear(FEATURES, 1)
        self.wlst = WordSpatialTransformer(FEATURES, config)
        self.word_projection, self.reach = zero_linear(config.wlst_width, 1), config.word_reach

    def forward(self, features: Tensor, memory: Memory | None) -> Tensor:
        hidden = F.relu(self.hidden(F.relu(features)))
        logits = 4 * self.output(hidden)
        if memory is not None:
            # Words only nudge the surface, so a CPU that is drawing one shape skips the points far from it.
            drawing = self.reach and features.is_cpu and len(features) == 1 and not torch.is_grad_enabled()
            near = torch.where(logits[0, :, 0].abs() < self.reach)[0] if drawing else slice(None)
            logits[:, near] += self.word_projection(self.wlst(hidden[:, near], memory)[0])
        return logits[..., 0]
