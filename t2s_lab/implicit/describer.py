"""The describer: from a latent and what its caption states, to the shape's attributes, real size and materials.

It reads the finished latent, so it serves a shape that was edited or encoded as well as one that was generated.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from t2s_lab.attributes import MATERIALS
from t2s_lab.config import ModelConfig
from t2s_lab.layers.blocks import Residual
from t2s_lab.layers.latent import Latent

STATED_GAIN = 5.0  # only about 5 attributes are stated, against a hundred latent numbers


class Predictions(NamedTuple):
    attributes: Tensor  # (batch, attributes): a logit for each, that the geometry has it
    parts: Tensor  # (batch, parts): likewise
    log_metres: Tensor  # (batch,): of the longest side
    materials: Tensor  # (batch, parts, materials): logits


def mlp(inputs: int, width: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(inputs, width), Residual(width, gated=True), nn.LayerNorm(width), nn.Linear(width, outputs)
    )


class Describer(nn.Module):
    """The attributes are read from the geometry alone, so they cannot just echo the caption. The size does not
    depend on any finish, so a change of colour leaves it as it is."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        width, attributes, parts = config.describer_width, len(config.attributes), len(config.parts)
        self.sizes = [attributes, parts]
        self.geometric: Tensor
        self.register_buffer("geometric", torch.tensor([each.is_geometry for each in config.attributes]), False)
        self.geometry = mlp(config.shape_dim, width, attributes + parts)
        self.size = mlp(config.shape_dim + attributes, width // 3, 1)
        self.materials = mlp(config.latent_dim + attributes, 2 * width // 3, parts * len(MATERIALS))

    def forward(self, latent: Latent, stated: Tensor) -> Predictions:
        """`stated` (batch, attributes) is the chance that the caption states each."""
        stated = STATED_GAIN * stated
        attributes, parts = self.geometry(latent.shape).split(self.sizes, -1)
        return Predictions(
            attributes.masked_fill(~self.geometric, -30),
            parts,
            self.size(torch.cat([latent.shape, stated * self.geometric], -1))[:, 0],
            self.materials(torch.cat([latent.vector(), stated], -1)).unflatten(-1, (-1, len(MATERIALS))),
        )
