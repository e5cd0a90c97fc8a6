"""What a model can say of one of its shapes."""

from collections.abc import Mapping
from typing import NamedTuple

import torch

from t2s_lab.attributes import MATERIALS, Attribute
from t2s_lab.config import ModelConfig
from t2s_lab.errors import InputError
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures

KIND_NAMES = {"chair": "seat"}  # the attribute kind=chair covers stools, benches and sofas too


class Attributes(NamedTuple):
    """Each is text such as "legs=4", with a `name`, a `value` and perhaps a `part`."""

    read: list[Attribute]  # from the caption
    chosen: list[Attribute]  # by the model, where the caption left the geometry open


class Description(NamedTuple):
    kind: str
    attributes: list[Attribute]  # of the geometry
    metres: float  # the longest side
    materials: Mapping[str, str]  # by part


def stated_attributes(config: ModelConfig, text: TextFeatures) -> list[Attribute]:
    return [attribute for attribute, logit in zip(config.attributes, text.attributes[0].tolist()) if logit > 0]


@torch.inference_mode()
def describe(networks: Networks, latent: Latent, text: TextFeatures, shape_text: TextFeatures) -> Description:
    """`shape_text` is the caption that the geometry was made for, which a colour edit leaves as it was."""
    if not networks.path("describer"):
        raise InputError(
            "this model cannot tell a shape's kind, size or materials: that needs a describer, which the shipped "
            "models lack. `t2s-lab train all --preset all-kinds` trains a model that has one"
        )
    config, describer = networks.config, networks.describer
    stated = torch.where(describer.geometric, shape_text.attributes, text.attributes).sigmoid()
    predicted = describer(latent[None].to(networks.device), stated)
    ranked = sorted(zip(predicted.attributes[0].tolist(), config.attributes))
    likeliest = {attribute.name: (attribute, logit) for logit, attribute in ranked}  # the last of each name
    kind = likeliest["kind"][0].value
    parts = zip(config.parts, predicted.parts[0].tolist(), predicted.materials[0].argmax(-1).tolist())
    return Description(
        KIND_NAMES.get(kind, kind),
        sorted(attribute for attribute, logit in likeliest.values() if logit > 0),
        predicted.log_metres.exp().item(),
        {part: MATERIALS[material] for part, logit, material in parts if logit > 0},
    )
