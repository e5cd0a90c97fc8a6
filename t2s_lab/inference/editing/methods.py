"""From a shape, its caption and a new caption to the edited latent, by any of the methods."""

import torch

from t2s_lab.errors import InputError
from t2s_lab.implicit.manipulation import mix
from t2s_lab.inference.editing.paired import changed_attributes, columns, finish_columns, paired_edit
from t2s_lab.inference.editing.request import EditRequest, Method
from t2s_lab.inference.editing.unpaired import mix_texts, regenerate, swap_latents
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures

UNDESCRIBED = "a piece of furniture"  # the caption of a mesh that came with none
CHANGES = {"shape": (True, False), "color": (False, True), "both": (True, True)}
METHODS = {
    "paired": Method("editor", paired_edit),
    "cyclic": Method("manipulation", lambda networks, request: mix_texts(networks.manipulation, request)),
    "baseline1": Method("text", regenerate),
    "baseline2": Method("text", swap_latents),
    "baseline3": Method("imle", lambda networks, request: mix_texts(networks.imle, request)),
}


def what_changed(networks: Networks, old: TextFeatures, new: TextFeatures) -> tuple[bool, bool]:
    """Whether the captions differ in shape, and whether in colour."""
    if networks.path("editor"):  # so the model was trained on captions whose attributes are known
        changed, finish = torch.cat(changed_attributes(old, new)).any(0), finish_columns(networks)
        return bool((changed & ~finish).any()), bool((changed & finish).any())
    difference = new.latent - old.latent
    shape, color = (part.square().mean().sqrt() for part in (difference.shape, difference.color))
    return bool(shape > color / 3), bool(color > shape / 3)


def only_the_kind(networks: Networks, new: TextFeatures, method: str | None) -> TextFeatures:
    """What stands for a mesh's missing caption: the new one's kind and style, or the mesh would be drawn afresh."""
    if method not in (None, "paired") or not networks.path("editor"):
        raise InputError("only the paired editor can edit a mesh that has no caption: give one that says what it is")
    named = columns(networks, lambda attribute: attribute.name in ("kind", "style"))
    return new._replace(attributes=new.attributes.masked_fill(~named, -torch.inf))


def asked_for(networks: Networks, request: EditRequest, change: str) -> tuple[bool, bool]:
    """Whether an edit is to change the shape, and whether the colours."""
    return CHANGES.get(change) or what_changed(networks, request.old, request.new)


@torch.inference_mode()
def edited_latent(
    networks: Networks, request: EditRequest, change: str, method: str | None, as_published: bool
) -> Latent:
    if not networks.autoencoder.decoupled:
        raise InputError("a coupled model cannot edit, as its latent does not keep shape and colour apart")
    name = method or ("paired" if networks.path("editor") else "cyclic")
    if name not in METHODS:
        raise InputError(f"there is no method called {name!r}: choose from {', '.join(METHODS)}")
    if change != "auto" and change not in CHANGES:
        raise InputError(f"change must be auto, {', '.join(CHANGES)}, not {change!r}")
    networks.require(METHODS[name].network)
    reshape, recolor = asked_for(networks, request, change)
    if not (reshape or recolor):
        return request.latent
    edited = METHODS[name].edit(networks, request._replace(reshape=reshape, recolor=recolor))
    # Where the paper's methods are all that a model has, a colour edit must still leave the surface alone.
    return edited if reshape or as_published or networks.path("editor") else mix(request.latent, edited)
