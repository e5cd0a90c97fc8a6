"""What older formats called things. Each function takes what format 1 stored, and gives today's form."""

import re
from typing import Any

from torch import Tensor

# Format 1's names for settings, stages and logged losses, and then for weights.
SETTINGS = {r"\bfact(s|_weight)$": r"attribute\1", r"\bchurn$": "stochasticity", r"^mend\b": "connectivity"}
WEIGHTS = {
    r"(?<=_decoder\.)hear\.": "word_projection.",
    r"\bhear\.": "text_projection.",
    r"\bfact_(vectors|biases)$": r"attribute_\1",
}


def renamed(values: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    for old, new in names.items():
        values = {re.sub(old, new, key): value for key, value in values.items()}
    return values


def upgrade_weights(weights: dict[str, Tensor], version: int) -> dict[str, Tensor]:
    """The weights of a network, or the tensors of a checkpoint."""
    return renamed(weights, WEIGHTS) if version == 1 else weights


def upgrade_config(stored: dict[str, Any]) -> dict[str, Any]:
    """The contents of a model's or a run's `config.json`."""
    if stored["format"] > 1:
        return stored
    stored = stored | {
        part: renamed(stored[part], SETTINGS) for part in ("model", "settings", "stages") if part in stored
    }
    if stored["model"].get("form") == "planes":
        stored["model"]["form"] = "palette"
    return stored
