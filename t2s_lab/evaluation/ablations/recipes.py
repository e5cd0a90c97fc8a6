"""What is trained: each run is a few changes to a shipped model's settings. Runs share their common stages."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from t2s_lab.training.overrides import flatten, override, preset
from t2s_lab.training.presets import PRESETS, within
from t2s_lab.training.settings import Settings

LEAST_SHAPES = 40


class Recipe(NamedTuple):
    start: str | None  # the run whose changes this one begins with
    stages: tuple[str, ...]
    changes: Mapping[str, Any] = {}
    inherits: tuple[str, ...] = ("autoencoder", "text")  # the networks that it takes from that run


SHAPE_IMLE, LIU = PRESETS["shape-imle"], preset("shape-imle")
NO_CYCLE = {"joint.cyclic_weight": 0}
NO_WORDS = NO_CYCLE | within("joint", "coloring", read_words=False)
COUPLED = {**SHAPE_IMLE, **NO_WORDS, "model.form": "coupled"}
ONE_STAGE = {
    **within("joint", "coloring", encode_shapes=False),
    **within("joint", train_encoders=True),
    **within("joint", steps=LIU.autoencoder.steps + LIU.text.steps + LIU.joint.steps),
    **within("joint", batch_size=LIU.autoencoder.batch_size, lr=LIU.autoencoder.lr),
}
AS_IMLE = {"steps": LIU.imle.steps, "batch_size": LIU.imle.batch_size}  # every prior sees as many examples
LABELS = {"labels": True, "model.imle_attributes": True, **within("manipulation", "latent_gan", steps=0)}
WARM = ("embedding", "stage1")

RECIPES = {
    "no_autoencoder": Recipe(None, ("joint", "coloring"), COUPLED | ONE_STAGE),
    "coupled": Recipe(None, ("autoencoder", "text", "joint", "coloring"), COUPLED),
    "base": Recipe(None, ("autoencoder", "text"), SHAPE_IMLE),
    "decoupled": Recipe("base", ("joint", "coloring", "imle"), NO_WORDS),
    "wlst": Recipe("base", ("joint", "coloring", "imle"), NO_CYCLE),
    "full": Recipe("base", ("joint", "coloring", "imle", "manipulation")),  # the shipped shape-imle
    "fc_imle": Recipe("full", ("imle",), {"model.imle_form": "fc"}),
    "latent_gan": Recipe("full", ("latent_gan",), within("latent_gan", **AS_IMLE)),
    "flow": Recipe("full", ("flow",), within("flow", **AS_IMLE)),
    "labeled": Recipe("full", ("text", "imle", "flow"), LABELS | within("flow", **AS_IMLE), ("autoencoder",)),
    "gan_warm": Recipe(None, ("embedding", "stage1_warm")),
    "gan_flat": Recipe("gan_warm", ("stage1",), {"model.gan_critic": "flat"}, WARM),
    "gan": Recipe("gan_warm", ("stage1",), {}, WARM),
}


def lineage(name: str) -> list[str]:
    """The runs that lead up to this one, and then itself."""
    start = RECIPES[name].start
    return [*(lineage(start) if start else []), name]


def config_of(name: str, scale: float = 1) -> dict[str, Any]:
    """A run's overrides of the default settings. `scale` multiplies all steps, and under 1 it shrinks the corpus."""
    config = {key: value for each in lineage(name) for key, value in RECIPES[each].changes.items()}
    settings = flatten(override(Settings(), config))
    steps = {key: max(1, round(scale * value)) for key, value in settings.items() if key.endswith(".steps") and value}
    return config | steps | {"shapes": max(round(min(scale, 1) * settings["shapes"]), LEAST_SHAPES)}
