"""Changing settings by name, as in {"flow.steps": 100}. Values may be text, as they come from a command line."""

import difflib
import math
from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from typing import Any

from t2s_lab.attributes import parse_attributes
from t2s_lab.config import GAN_STAGES
from t2s_lab.data.furniture.corpus import CORPORA
from t2s_lab.errors import InputError
from t2s_lab.implicit.autoencoders.forms import FORMS
from t2s_lab.implicit.priors.table import PRIORS
from t2s_lab.training.added import DEFAULTS
from t2s_lab.training.presets import PRESETS
from t2s_lab.training.settings import Settings

CHOICES: dict[str, Collection[str]] = {
    "corpus": tuple(CORPORA),
    "form": tuple(FORMS),
    "imle_form": ("style", "fc"),
    "prior": PRIORS,
    "gan_form": ("factored", "deconv"),
    "gan_critic": ("tiled", "flat"),
    "gan_stage": GAN_STAGES,
    "optimizer": ("muon", "adam"),
    "occupancy_loss": ("cross-entropy", "l2"),
    "color_loss": ("l1", "l2"),
    "precision": ("auto", "no", "fp16", "bf16"),
}
# Other whole numbers are sizes.
MAY_BE_ZERO = {"seed", "replay", "steps", "workers", "text_layers", "wordless_every", "completion_width"}
MULTIPLES = {"width": 8, "text_width": 4, "gan_width": 4}


def flatten(settings: Settings) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in asdict(replace(settings, added={})).items():
        flat |= {f"{name}.{key}": inner for key, inner in value.items()} if isinstance(value, dict) else {name: value}
    return flat | dict(settings.added)


def convert(name: str, value: Any, current: Any) -> Any:
    """`value` as the type that the setting has."""
    key = name.rpartition(".")[2]
    if key == "attributes":
        return tuple(parse_attributes(value))
    if key == "parts":
        return tuple(value)
    if key == "resolutions":
        items = [item.strip() for item in str(value).strip("[]()").split(",") if item.strip()]
        if not items or not set(items) <= {"16", "32", "64"}:
            raise InputError(f"{name} must be a list of 16, 32 and 64, such as 16,32, not {value!r}")
        return tuple(map(int, items))
    if isinstance(current, str | bool):
        choices = ("true", "false") if isinstance(current, bool) else CHOICES.get(key)
        if choices and str(value).lower() not in choices:
            raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        return (
            str(value).lower() == "true" if isinstance(current, bool) else str(value).lower() if choices else str(value)
        )
    is_size = isinstance(current, int) and current > 0 and key not in MAY_BE_ZERO
    least = MULTIPLES.get(key, 2 if key == "batch_size" else int(is_size))
    try:
        number = type(current)(str(value))
    except ValueError:
        number = math.nan
    if not least <= number < math.inf or (key in MULTIPLES and number % MULTIPLES[key]):
        kind = (
            f"a multiple of {least}"
            if key in MULTIPLES
            else "a whole number"
            if isinstance(current, int)
            else "a number"
        )
        raise InputError(f"{name} must be {kind}, at least {least}, not {value!r}")
    if key == "momentum" and number >= 1:
        raise InputError(f"{name} must be less than 1, not {value!r}")
    if key in ("stochasticity", "contradicted", "min_p") and number > 1:
        raise InputError(f"{name} must be at most 1, not {value!r}")
    return number


def override(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    known = DEFAULTS | flatten(settings)
    for name, given in changes.items():
        if name not in known:
            close = difflib.get_close_matches(name, known, 1, 0.5)
            raise InputError(f"there is no setting called {name!r}" + (f": did you mean {close[0]}?" if close else ""))
        section, _, key = name.rpartition(".")
        change = {key: convert(name, given, known[name])}
        if key == "steps" and f"{section}.epochs" not in changes:
            change["epochs"] = 0.0  # or the preset's epochs would silently win
        if name in DEFAULTS or name in settings.added:
            change = {"added": {**settings.added, **{f"{section}.{each}": value for each, value in change.items()}}}
        elif section:
            change = {section: replace(getattr(settings, section), **change)}
        settings = replace(settings, **change)
    model = settings.model
    if model.wlst_width % model.wlst_heads:
        raise InputError("model.wlst_width must be a multiple of model.wlst_heads")
    if FORMS[model.form].has_palette and model.color_dim % 3:
        raise InputError("model.color_dim must be a multiple of 3, as it holds a palette")
    if model.imle_attributes and (settings.manipulation.steps or settings.latent_gan.steps):
        raise InputError("model.imle_attributes is for comparing priors: set manipulation.steps=0 latent_gan.steps=0")
    if model.tune_bert and not settings.joint.train_encoders:
        raise InputError("model.tune_bert needs joint.train_encoders=true, which is where BERT is tuned")
    if not (settings.joint.encode_shapes or settings.joint.train_encoders):
        raise InputError("joint.encode_shapes=false needs joint.train_encoders=true, as only the text is left to learn")
    return settings


def preset(name: str) -> Settings:
    if name not in PRESETS:
        raise InputError(f"there is no preset called {name!r}: choose from {', '.join(PRESETS)}")
    return override(Settings(), PRESETS[name])
