"""From a shape, its caption and a new caption to the edited latent, by any of the methods."""

from typing import TYPE_CHECKING

import torch
from torch import Tensor

from t2s_lab.errors import InputError
from t2s_lab.implicit.manipulation import mix
from t2s_lab.implicit.priors.imle import StyleGenerator
from t2s_lab.inference.editing.paired import changed_attributes, finish_columns, paired_edit
from t2s_lab.inference.networks import Networks
from t2s_lab.inference.sampling import draw_latents, noise_for
from t2s_lab.text.heads import TextFeatures

if TYPE_CHECKING:
    from t2s_lab.shape import Shape

CHANGES = {"shape": (True, False), "color": (False, True), "both": (True, True)}
METHODS = {  # and the network that each needs
    "paired": "editor",
    "cyclic": "manipulation",
    "baseline1": "text",
    "baseline2": "text",
    "baseline3": "imle",
}


def what_changed(networks: Networks, old: TextFeatures, new: TextFeatures) -> tuple[bool, bool]:
    """Whether the captions differ in shape, and whether in colour."""
    if networks.path("editor"):  # so the model was trained on captions whose attributes are known
        changed, finish = torch.cat(changed_attributes(old, new)).any(0), finish_columns(networks)
        return bool((changed & ~finish).any()), bool((changed & finish).any())
    shape, color = (
        part.square().mean().sqrt() for part in (new.latent - old.latent).split(networks.autoencoder.sizes, -1)
    )
    return bool(shape > color / 3), bool(color > shape / 3)


def generator_edit(
    generator: StyleGenerator, shape: "Shape", old: TextFeatures, wanted: Tensor, noise_dim: int
) -> Tensor:
    """G(mixed f̄, z), with the z that made the original.

    A shape that G did not make has no z, so the nearest of many is taken, and what G misses of the shape is kept.
    """
    latent = shape.latent[None].to(wanted.device)
    noise = noise_for(range(shape.seed, shape.seed + 64), noise_dim, wanted.device)[None]
    originals = generator(old.latent, noise)[0]
    nearest = int((originals - latent).square().sum(-1).argmin())
    return latent + generator(wanted, noise)[0, nearest] - originals[nearest]


@torch.inference_mode()
def edited_latent(
    networks: Networks, shape: "Shape", old: TextFeatures, new: TextFeatures, change: str, method: str | None, seed: int
) -> Tensor:
    if networks.config.form == "coupled":
        raise InputError("a coupled model cannot edit, as its latent does not keep shape and colour apart")
    method = method or ("paired" if networks.path("editor") else "cyclic")
    if method not in METHODS:
        raise InputError(f"there is no method called {method!r}: choose from {', '.join(METHODS)}")
    if change != "auto" and change not in CHANGES:
        raise InputError(f"change must be auto, {', '.join(CHANGES)}, not {change!r}")
    networks.require(METHODS[method])
    reshape, recolor = CHANGES.get(change) or what_changed(networks, old, new)
    latent, config = shape.latent[None].to(networks.device), networks.config

    def choose(changed: Tensor, kept: Tensor) -> Tensor:
        return mix(changed if reshape else kept, changed if recolor else kept, config.shape_dim)

    if not (reshape or recolor):
        return latent[0]
    if method == "paired":
        return paired_edit(networks, shape, old, new, reshape, recolor, seed)[0]
    if method in ("baseline1", "baseline2"):
        fresh = draw_latents(networks, new, [shape.seed], shape.prior)
        return (fresh if method == "baseline1" else choose(fresh, latent))[0]
    edited = generator_edit(
        getattr(networks, METHODS[method]), shape, old, choose(new.latent, old.latent), config.noise_dim
    )
    # Where this method is all that a model has, a colour edit must still leave the surface alone.
    return (edited if reshape or networks.path("editor") else mix(latent, edited, config.shape_dim))[0]
