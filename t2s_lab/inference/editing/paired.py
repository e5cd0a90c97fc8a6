"""Editing by the paired editor, which is told the attributes that the text encoder reads in the two captions."""

import re
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from t2s_lab.implicit.edit_flow import STEPS
from t2s_lab.implicit.manipulation import mix
from t2s_lab.inference.networks import Networks
from t2s_lab.inference.sampling import draw_latents, step_noise
from t2s_lab.text.heads import TextFeatures

if TYPE_CHECKING:
    from t2s_lab.shape import Shape

FINISH_ATTRIBUTES, IDENTITY_ATTRIBUTES = r".*(color|shade|material)=", "(kind|style)="
CLEAR_DIFFERENCE = 0.4  # in an attribute's probability


def attributes_about(networks: Networks, pattern: str) -> Tensor:
    """(attributes,) bool: which of the model's attributes, such as "legs color=red", start with this pattern."""
    return torch.tensor(
        [bool(re.match(pattern, attribute)) for attribute in networks.config.attributes], device=networks.device
    )


def changed_attributes(old: TextFeatures, new: TextFeatures) -> tuple[Tensor, Tensor]:
    """(1, attributes) bool each: what only the new caption states, and what only the old one did."""
    difference = new.attributes.sigmoid() - old.attributes.sigmoid()
    return difference > CLEAR_DIFFERENCE, difference < -CLEAR_DIFFERENCE


def paired_edit(
    networks: Networks, shape: "Shape", old: TextFeatures, new: TextFeatures, reshape: bool, recolor: bool, seed: int
) -> Tensor:
    """The shape first and then the colour, since new parts may be what the new colours are for."""
    latent, shape_dim = shape.latent[None].to(networks.device), networks.config.shape_dim
    noise, finish = (
        step_noise([seed], STEPS, latent.shape[1], latent.device),
        attributes_about(networks, FINISH_ATTRIBUTES),
    )
    added, withdrawn = changed_attributes(old, new)
    if reshape and (added & attributes_about(networks, IDENTITY_ATTRIBUTES)).any():
        # Another sort of thing is asked for, so there is no geometry to keep.
        fresh = draw_latents(networks, new, [shape.seed + seed], shape.prior)
        return (
            fresh if recolor or (added & attributes_about(networks, "kind=")).any() else mix(fresh, latent, shape_dim)
        )
    if reshape and ((added | withdrawn) & ~finish).any():
        latent = networks.editor.edit(latent, added & ~finish, withdrawn & ~finish, noise)
    if recolor:
        # "Red metal" for "red wooden" must stay red, so the editor hears all that is said of a part that changed.
        changed = [
            attribute
            for attribute, marked in zip(networks.config.attributes, ((added | withdrawn) & finish)[0])
            if marked
        ]
        for subject in sorted(
            {re.sub(r"\w+=.*", "", attribute) for attribute in changed}
        ):  # the whole, "", comes first
            about = attributes_about(networks, subject + FINISH_ATTRIBUTES.removeprefix(".*"))
            after, before = (
                about & (marked | (new.attributes > 0) & (old.attributes > 0)) for marked in (added, withdrawn)
            )
            latent = mix(latent, networks.editor.edit(latent, after, before, noise), shape_dim)
    return latent
