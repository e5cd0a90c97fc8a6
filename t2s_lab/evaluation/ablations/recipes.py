"""What is trained: one budget, and each run as a few changes to it. Runs share the stages that they have in common."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from t2s_lab.training.presets import within

SHAPES, LEAST_SHAPES, MOST_SHAPES = 3000, 40, 50_000
FIRST, LAST = 500, 150  # every generator takes FIRST + LAST steps of 16 shapes, however its stages divide them
BUDGET = {
    **within("model", width=32, text_layers=2, imle_width=128),
    **within("model", flow_width=128, flow_layers=3, editor_width=128, editor_layers=2),
    **within("autoencoder", "joint", points=1024, color_points=256),
    **within("autoencoder", steps=FIRST, batch_size=16, lr=8e-3),
    **within("joint", steps=LAST, batch_size=16, lr=3e-3, cyclic_resolution=16),
    **within("text", steps=400, batch_size=48, lr=5e-3),
    **within("imle", "latent_gan", "flow", "editor", steps=400, batch_size=96, lr=4e-3),
    **within("manipulation", steps=100, cyclic_resolution=16),
    **within("embedding", steps=150, batch_size=32),
    **within("stage1_warm", steps=FIRST, batch_size=16, lr=8e-3),
    **within("stage1", steps=LAST, batch_size=16),
    **within("v0_warm", "v1_warm", steps=100, batch_size=4),
    **within("v0", "v1", steps=48, batch_size=4),
    # Liu et al. have no labels that tie words to parts, and with them a word's map would prove nothing.
    "text.part_weight": 0,
    "joint.attention_weight": 0,
}


class Recipe(NamedTuple):
    start: str | None  # the run whose networks and changes this one begins with
    stages: tuple[str, ...]
    changes: Mapping[str, Any] = {}


NO_CYCLE = {"joint.cyclic_weight": 0}
NO_WORDS = NO_CYCLE | {"joint.read_words": False}
COUPLED = NO_WORDS | {"model.form": "coupled"}
ONE_STAGE = within("joint", train_encoders=True, steps=FIRST + LAST, lr=BUDGET["autoencoder.lr"])

RECIPES = {
    "no_autoencoder": Recipe(None, ("joint",), COUPLED | ONE_STAGE | {"joint.encode_shapes": False}),
    "coupled": Recipe(None, ("autoencoder", "text", "joint"), COUPLED),
    "base": Recipe(None, ("autoencoder", "text")),
    "decoupled": Recipe("base", ("joint", "latent_gan"), NO_WORDS),
    "fc_imle": Recipe("decoupled", ("imle",), {"model.imle_form": "fc"}),
    "shape_imle": Recipe("decoupled", ("imle",)),
    "wlst": Recipe("base", ("joint", "imle"), NO_CYCLE),
    "full": Recipe("base", ("joint", "imle", "flow")),
    "edits": Recipe("full", ("manipulation", "editor")),
    "end_to_end": Recipe(None, ("joint",), ONE_STAGE),
    "taught_attention": Recipe("base", ("joint",), {"joint.attention_weight": 0.02}),
    "gan_warm": Recipe("base", ("embedding", "stage1_warm")),  # its embedding starts from the same text heads
    "gan_flat": Recipe("gan_warm", ("stage1",), {"model.gan_critic": "flat"}),
    "gan": Recipe("gan_warm", ("stage1", "v0_warm", "v0", "v1_warm", "v1")),
}


def lineage(name: str) -> list[str]:
    """The runs that lead up to this one, and then itself."""
    start = RECIPES[name].start
    return [*(lineage(start) if start else []), name]


def config_of(name: str, scale: float = 1) -> dict[str, Any]:
    """A run's overrides of the default settings. `scale` multiplies all steps, and the corpus up to its full size."""
    config = BUDGET | {"shapes": min(max(round(scale * SHAPES), LEAST_SHAPES), MOST_SHAPES)}
    for each in lineage(name):
        config.update(RECIPES[each].changes)
    return config | {key: max(1, round(scale * steps)) for key, steps in config.items() if key.endswith(".steps")}
