"""What older formats called things. Each function takes what format 1 stored, and gives today's form."""

import re
from pathlib import Path
from typing import Any

from torch import Tensor

# Format 1's names for settings, stages and logged losses, and then for weights.
SETTINGS = {r"\bfact(s|_weight)$": r"attribute\1", r"\bchurn$": "stochasticity", r"^mend\b": "connectivity"}
WEIGHTS = {
    r"(^|trained\.(?:imle|manipulation)\.)(\d+\.(?:weight|bias))$": r"\1layers.\2",  # FC IMLE
    r"(?<=decoder\.)hear\.": "word_projection.",
    r"\bhear\.": "text_projection.",
    r"\bexpect\.": "prior.",
    r"\bsee\.": "shape_encoder.",
    r"\bguess\.": "posterior.",
    r"\bsee_colors\.": "embed_colors.",
    r"\bfact_(vectors|biases)$": r"attribute_\1",
}
# Settings that came later, where leaving them at their default would change what a run of format 1 trains.
ADDED = {"manipulation.latent_weight": 0}


def renamed(values: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    for old, new in names.items():
        values = {re.sub(old, new, key): value for key, value in values.items()}
    return values


def upgrade_weights(weights: dict[str, Tensor], version: int) -> dict[str, Tensor]:
    """The weights of a network, or the tensors of a checkpoint."""
    return renamed(weights, WEIGHTS) if version == 1 else weights


def upgrade_metrics(row: dict[str, Any]) -> dict[str, Any]:
    """A row of a run's log. Rows carry no version, as a run that is resumed adds new ones to the old."""
    (stage,) = renamed({row["stage"]: None}, SETTINGS)
    return renamed(row, SETTINGS) | {"stage": stage}


def checkpoint_path(folder: Path, stage: str) -> Path:
    """A stage's checkpoint. One that was begun under the stage's old name keeps it."""
    found = renamed({path.name: path for path in folder.glob("*.checkpoint")}, SETTINGS)
    return found.get(f"{stage}.checkpoint", folder / f"{stage}.checkpoint")


def upgrade_config(stored: dict[str, Any]) -> dict[str, Any]:
    """The contents of a model's or a run's `config.json`."""
    if stored["format"] > 1:
        return stored
    stored = stored | {
        part: renamed(stored[part], SETTINGS) for part in ("model", "settings", "stages") if part in stored
    }
    stored["model"]["gan_repaints"] = False  # v1 had no gate
    if "settings" in stored:
        stored["settings"] = ADDED | stored["settings"]
    if stored["model"].get("form") == "planes":
        stored["model"]["form"] = "palette"
    return stored
