"""Adding a prior, a loss or a stage from a notebook or a module of one's own (docs/extending.md).

A name can be added again, as when its cell is run twice, and the last definition holds. A run stores the names and
settings of what it used, and never the code.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from torch import Tensor, nn

from t2s_lab.config import ModelConfig
from t2s_lab.errors import InputError
from t2s_lab.implicit.priors.base import Prior
from t2s_lab.implicit.priors.table import PRIORS
from t2s_lab.inference.networks import BUILDERS, Networks
from t2s_lab.storage.migrations import SETTINGS, renamed
from t2s_lab.training.added import DEFAULTS, LOSSES, ORIGINS, Loss
from t2s_lab.training.order import GROUPS, STAGES
from t2s_lab.training.overrides import convert, flatten
from t2s_lab.training.settings import Schedule, Settings
from t2s_lab.training.stage import Stage
from t2s_lab.training.stages.priors import PriorStage

SCHEDULE = asdict(Schedule(steps=1000, batch_size=128, optimizer="adam", lr=1e-3))


def check_name(name: object, taken: set[str]) -> None:
    """A name becomes part of a file's name, of an attribute's and of a setting's."""
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise InputError(f"a name takes up to 40 small letters, digits and underscores, as my_prior does, not {name!r}")
    if name in taken or name not in renamed({name: None}, SETTINGS):
        raise InputError(f"the library already uses the name {name!r}: choose another")


def origin(definition: Any) -> str:
    return f"{definition.__module__}:{getattr(definition, '__name__', type(definition).__name__)}"


def stage_defaults(name: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    defaults = {}
    for key, value in (SCHEDULE | dict(settings)).items():
        if not isinstance(value, int | float | str):
            raise InputError(f"the setting {key} must be a number, a string, True or False, not {value!r}")
        defaults[f"{name}.{key}"] = convert(f"{name}.{key}", value, SCHEDULE[key]) if key in SCHEDULE else value
    return defaults


def add_stage(
    name: str,
    stage: type[Stage],
    *,
    network: Callable[[ModelConfig], nn.Module] | None = None,
    needs: Sequence[str] = ("autoencoder", "text"),
    **settings: Any,
) -> None:
    """Let `train(name, ...)` run a stage of your own, with curves, checkpoints and resuming.

    Args:
        stage: a subclass of `Stage`.
        network: builds the stage's own network from the model's config, if it has one. That is saved in the run, and
            is `networks.NAME` in the stage and `model.networks.NAME` afterwards.
        needs: the networks that must have been trained first.
        settings: defaults for `steps` (1,000), `batch_size` (128), `lr` (0.001), the rest of a `Schedule`, and any
            of your own. A run changes them as "NAME.steps", and the stage reads them from `settings.of(NAME)`.
    """
    networks = {*BUILDERS, *PRIORS}
    holders = Settings(), Networks(ModelConfig()), nn.ModuleDict()  # each will have an attribute of this name
    check_name(name, {*STAGES, *GROUPS, *networks, *(key for each in holders for key in dir(each))} - ORIGINS.keys())
    if not (isinstance(stage, type) and issubclass(stage, Stage)):
        raise InputError(f"add_stage takes a subclass of t2s_lab.Stage, not {stage!r}")
    if not networks >= set(needs):
        raise InputError(f"needs must be a list of networks from {', '.join(sorted(networks))}, not {needs!r}")
    defaults = stage_defaults(name, settings)

    for old in [key for key in DEFAULTS if key.startswith(f"{name}.") and key not in LOSSES]:
        del DEFAULTS[old]
    DEFAULTS.update(defaults)
    STAGES[name], ORIGINS[name] = (stage, tuple(needs)), origin(stage)
    PRIORS.pop(name, None)
    BUILDERS.pop(name, None)
    if network:
        BUILDERS[name] = network


class OwnPriorStage(PriorStage):
    def forward(self, rows: Tensor, progress: float) -> dict[str, Tensor]:
        return getattr(self.networks, self.name).losses(self.conditions[rows].float(), self.targets[rows])


def add_prior(name: str, prior: type[Prior], **settings: Any) -> None:
    """Let `train(name, ...)` train a prior of your own, and `generate(..., prior=name)` sample from it.

    Args:
        prior: a subclass of `Prior`, with a `noise_dim`, `sample`, and `losses(condition, target)`. That is given a
            batch of captions, each as `text.condition()` has it, and the `Latent` of their shapes. It returns
            named losses, whose sum is minimised.
        settings: defaults for its stage, as for `add_stage`.
    """
    if not (isinstance(prior, type) and issubclass(prior, Prior)):
        raise InputError(f"add_prior takes a subclass of t2s_lab.Prior, not {prior!r}")
    if not hasattr(prior, "losses") or prior.sample is Prior.sample:
        raise InputError(f"{prior.__name__} needs the methods sample(text, noise) and losses(condition, target)")
    add_stage(name, type(f"{prior.__name__}Stage", (OwnPriorStage,), {"name": name}), **settings)
    PRIORS[name], ORIGINS[name] = prior, origin(prior)


def add_loss(stage: str, name: str, loss: Loss) -> None:
    """Give a stage one more loss, with a curve of its own. A run turns it on with the setting "STAGE.NAME_weight".

    That weight is 0 unless it is set, so a baseline in the same notebook stays a baseline.

    Args:
        loss: `loss(stage, batch)` returns a tensor of one number. `stage.networks` holds the networks, and `batch`
            is what the stage's `forward` is given.
    """
    if stage not in STAGES:
        raise InputError(f"there is no stage called {stage!r}: choose from {', '.join(STAGES)}")
    setting = f"{stage}.{name}_weight"
    is_taken = setting in flatten(Settings()) | DEFAULTS and setting not in LOSSES
    check_name(name, {"stage", "step", *[name] * is_taken})
    if not callable(loss):
        raise InputError(f"add_loss takes a function of the stage and its batch, not {loss!r}")
    DEFAULTS[setting], LOSSES[setting], ORIGINS[setting] = 0.0, loss, origin(loss)
