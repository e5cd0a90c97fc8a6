"""What a model can say of one of its shapes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from t2s_lab.attributes import MATERIALS, Attribute
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures

KIND_NAMES = {"chair": "seat"}  # the attribute kind=chair covers stools, benches and sofas too


class Attributes(NamedTuple):
    """Each is text such as "legs=4", with a `name`, a `value` and perhaps a `part`."""

    read: list[Attribute]  # from the caption
    chosen: list[Attribute]  # by the model, where the caption left the geometry open


class Description(NamedTuple):
    attributes: Attributes
    kind: str | None = None
    metres: float | None = None  # the longest side
    materials: Mapping[str, str] = {}


def likeliest(attributes: Sequence[Attribute], logits: Tensor) -> dict[str, tuple[Attribute, float]]:
    """For each name of geometry, its likeliest value with that one's logit."""
    ranked = sorted(zip(attributes, logits.tolist()), key=lambda pair: pair[1])
    return {attribute.name: (attribute, logit) for attribute, logit in ranked if attribute.is_geometry}


@torch.inference_mode()
def describe(networks: Networks, latent: Latent, text: TextFeatures, shape_text: TextFeatures) -> Description:
    """`shape_text` is the caption that the geometry was made for, which a colour edit leaves as it was."""
    config = networks.config
    read = [attribute for attribute, logit in zip(config.attributes, text.attributes[0].tolist()) if logit > 0]
    if not networks.path("describer"):
        return Description(Attributes(read, []))
    describer = networks.describer
    stated = torch.where(describer.geometric, shape_text.attributes, text.attributes).sigmoid()
    predicted = describer(latent[None].to(networks.device), stated)
    seen, settled = likeliest(config.attributes, predicted.attributes[0]), {a.name for a in read if a.is_geometry}
    chosen = sorted(attribute for name, (attribute, logit) in seen.items() if logit > 0 and name not in settled)
    kind = seen["kind"][0].value
    parts = zip(config.parts, predicted.parts[0].tolist(), predicted.materials[0].argmax(-1).tolist())
    materials = {part: MATERIALS[material] for part, logit, material in parts if logit > 0}
    return Description(
        Attributes(read, chosen), KIND_NAMES.get(kind, kind), predicted.log_metres.exp().item(), materials
    )
