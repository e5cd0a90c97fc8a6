"""Editing by the paired editor, which is told the facts that the text encoder reads in the two captions."""

import re
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from t2s_lab.implicit.editor import STEPS
from t2s_lab.implicit.manipulation import mix
from t2s_lab.networks import Networks
from t2s_lab.sampling import draw_latents, step_noise
from t2s_lab.text.heads import Reading

if TYPE_CHECKING:
    from t2s_lab.shape import Shape

FINISH_FACTS, IDENTITY_FACTS = r".*(color|shade|material)=", "(kind|style)="
CLEAR_DIFFERENCE = 0.4  # in a fact's probability


def facts_about(networks: Networks, pattern: str) -> Tensor:
    """(facts,) bool: which of the model's facts, such as "legs color=red", start with this pattern."""
    return torch.tensor([bool(re.match(pattern, fact)) for fact in networks.config.facts], device=networks.device)


def changed_facts(old: Reading, new: Reading) -> tuple[Tensor, Tensor]:
    """(1, facts) bool each: what only the new caption states, and what only the old one did."""
    difference = new.facts.sigmoid() - old.facts.sigmoid()
    return difference > CLEAR_DIFFERENCE, difference < -CLEAR_DIFFERENCE


def paired_edit(
    networks: Networks, shape: "Shape", old: Reading, new: Reading, reshape: bool, recolor: bool, seed: int
) -> Tensor:
    """The shape first and then the colour, since new parts may be what the new colours are for."""
    latent, shape_dim = shape.latent[None].to(networks.device), networks.config.shape_dim
    noise, finish = step_noise([seed], STEPS, latent.shape[1], latent.device), facts_about(networks, FINISH_FACTS)
    added, withdrawn = changed_facts(old, new)
    if reshape and (added & facts_about(networks, IDENTITY_FACTS)).any():
        # Another sort of thing is asked for, so there is no geometry to keep.
        fresh = draw_latents(networks, new, [shape.seed + seed], shape.prior)
        return fresh if recolor or (added & facts_about(networks, "kind=")).any() else mix(fresh, latent, shape_dim)
    if reshape and ((added | withdrawn) & ~finish).any():
        latent = networks.editor.edit(latent, added & ~finish, withdrawn & ~finish, noise)
    if recolor:
        # "Red metal" for "red wooden" must stay red, so the editor hears all that is said of a part that changed.
        changed = [fact for fact, marked in zip(networks.config.facts, ((added | withdrawn) & finish)[0]) if marked]
        for subject in sorted({re.sub(r"\w+=.*", "", fact) for fact in changed}):  # the whole, "", comes first
            about = facts_about(networks, subject + FINISH_FACTS.removeprefix(".*"))
            after, before = (about & (marked | (new.facts > 0) & (old.facts > 0)) for marked in (added, withdrawn))
            latent = mix(latent, networks.editor.edit(latent, after, before, noise), shape_dim)
    return latent
