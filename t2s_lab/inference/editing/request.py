"""What every method of editing is given, and what it must be."""

from collections.abc import Callable
from typing import NamedTuple

from t2s_lab.implicit.manipulation import mix
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures


class EditRequest(NamedTuple):
    latent: Latent  # of the original, as a batch of one
    prior: str  # the prior and the seed that drew the original
    shape_seed: int
    old: TextFeatures
    new: TextFeatures
    seed: int  # chooses among the ways to make the change
    reshape: bool = True
    recolor: bool = True

    def choose(self, changed: Latent, kept: Latent) -> Latent:
        """The parts of `changed` that this edit is about, and the rest of `kept`."""
        return mix(changed if self.reshape else kept, changed if self.recolor else kept)


class Method(NamedTuple):
    network: str  # which must have been trained
    edit: Callable[[Networks, EditRequest], Latent]
