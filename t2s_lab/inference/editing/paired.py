"""Editing by the paired editor, which is told the attributes that the text encoder reads in the two captions."""

from collections.abc import Callable
from itertools import compress

import torch
from torch import Tensor

from t2s_lab.attributes import Attribute
from t2s_lab.implicit.edit_flow import STEPS
from t2s_lab.implicit.manipulation import mix
from t2s_lab.inference.editing.request import EditRequest
from t2s_lab.inference.networks import Networks
from t2s_lab.inference.sampling import draw_latents, step_noise
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures

CLEAR_DIFFERENCE = 0.4  # in an attribute's probability


def columns(networks: Networks, wanted: Callable[[Attribute], bool]) -> Tensor:
    """(attributes,) bool: which of the model's attributes pass a test."""
    return torch.tensor(list(map(wanted, networks.config.attributes)), dtype=torch.bool, device=networks.device)


def finish_columns(networks: Networks, part: str | None = None) -> Tensor:
    """(attributes,) bool: the colours, shades and materials of one part, or else all of them."""
    return columns(networks, lambda attribute: attribute.is_finish and part in (None, attribute.part))


def changed_attributes(old: TextFeatures, new: TextFeatures) -> tuple[Tensor, Tensor]:
    """(1, attributes) bool each: what only the new caption states, and what only the old one did."""
    difference = new.attributes.sigmoid() - old.attributes.sigmoid()
    return difference > CLEAR_DIFFERENCE, difference < -CLEAR_DIFFERENCE


def paired_edit(networks: Networks, request: EditRequest) -> Latent:
    """The shape first and then the colour, since new parts may be what the new colours are for."""
    latent, old, new, reshape, recolor = request.latent, request.old, request.new, request.reshape, request.recolor
    noise = step_noise([request.seed], STEPS, networks.config.latent_dim, networks.device)
    finish = finish_columns(networks)
    added, withdrawn = changed_attributes(old, new)
    new_kind = (added & columns(networks, lambda attribute: attribute.name == "kind")).any()
    new_style = (added & columns(networks, lambda attribute: attribute.name == "style")).any()
    if reshape and (new_kind or new_style):
        # Another sort of thing is asked for, so there is no geometry to keep.
        fresh = draw_latents(networks.prior(request.prior), new, [request.shape_seed + request.seed])
        return fresh if recolor or new_kind else mix(fresh, latent)
    if reshape and ((added | withdrawn) & ~finish).any():
        latent = networks.editor.edit(latent, added & ~finish, withdrawn & ~finish, noise)
    if recolor:
        # "Red metal" for "red wooden" must stay red, so the editor gets all the attributes of a changed part.
        changed = compress(networks.config.attributes, ((added | withdrawn) & finish)[0].tolist())
        for part in sorted({attribute.part for attribute in changed}):  # the whole, "", comes first
            about = finish_columns(networks, part)
            after, before = (
                about & (marked | (new.attributes > 0) & (old.attributes > 0)) for marked in (added, withdrawn)
            )
            latent = mix(latent, networks.editor.edit(latent, after, before, noise))
    return latent
