"""Fine-tuning on a small data set without forgetting the rest.

Three things protect what the model knew. The encoder stays as it is, so every latent keeps its meaning, and the editor
and the other priors still fit. Built-in shapes are replayed beside the new ones. And the steps are few and small.
"""

from collections.abc import Mapping
from typing import Any

from t2s_lab.data.dataset import Dataset
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.training.presets import within

SMALL = 2000  # training shapes. A larger set can carry a model by itself
REPLAY, OWN_SHARE = 1000, 0.25  # the least number of built-in shapes, and the new ones' least share of the captions
TUNED = "autoencoder", "text", "joint", "imle", "flow", "manipulation", "describer"


def small_set_recipe(shapes: int, start: Mapping[str, Any]) -> dict[str, Any]:
    """Settings for so many training shapes. The losses keep the weights in `start`, the starting model's config."""
    before = start.get("settings", {})
    inherited = {name: value for name, value in before.items() if name.partition(".")[0] in (*TUNED, "labels")}
    knew_furniture = "folder" not in start.get("data", {}) or before.get("replay")
    steps = min(200 + 2 * shapes, 2000)
    return inherited | {
        "replay": max(REPLAY, shapes) if knew_furniture else 0,
        "model.tune_bert": False,
        **within(*TUNED, steps=steps, epochs=0, optimizer="adam", lr=5e-4, cooldown=0.8, weight_decay=0),
        **within("autoencoder", "joint", batch_size=16, resolutions=(64,)),
        **within("joint", train_encoders=False, train_text=False, encode_shapes=True, cyclic_weight=0),
        **within("text", batch_size=32, lr=3e-4, part_weight=0),  # the layer that tags parts was not kept
        **within("imle", "flow", steps=2 * steps, batch_size=64),
        **within("flow", contradicted=0),  # a few shapes cannot show which attributes exclude each other
        **within("flow", latent_dropout=0),  # f̄ is all that tells the new shapes from the old
    }


def with_frozen_encoder(prior: str) -> dict[str, Any]:
    """What `train all` then leaves out: the encoder, the describer, and the priors that `generate` does not use."""
    return within(*{"autoencoder", "imle", "flow", "manipulation", "describer"} - {prior}, steps=0)


class WithReplay(Dataset):
    """A data set, followed by the training shapes of another, and then by repeats of its own up to `OWN_SHARE`."""

    def __init__(self, own: Dataset, replay: Dataset) -> None:
        self.folder, self.name, self.fingerprint = own.folder, own.name, own.fingerprint
        self.parts = max(own.parts, replay.parts, key=len)  # a new family's labels begin with the built-in ones
        new, old = ([(each, index) for index in each.split("train")] for each in (own, replay))
        new_count, old_count = (sum(len(each.records[index].captions) for each, index in rows) for rows in (new, old))
        copies = round(OWN_SHARE / (1 - OWN_SHARE) * old_count / new_count)
        self.sources = [(own, index) for index in range(len(own))] + old + new * (copies - 1)
        self.records = [each.records[index] for each, index in self.sources]

    def voxels(self, index: int) -> Voxels:
        source, index = self.sources[index]
        return source.voxels(index)
