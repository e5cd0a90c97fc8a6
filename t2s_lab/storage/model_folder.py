"""The folder of a model or a run: `config.json`, and a safetensors file for each network."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from torch import Tensor

from t2s_lab.attributes import parse_attributes
from t2s_lab.config import ModelConfig
from t2s_lab.errors import InputError
from t2s_lab.storage.files import PathLike, check_format, write_whole
from t2s_lab.storage.migrations import upgrade_config, upgrade_weights
from t2s_lab.storage.quantize import dequantized
from t2s_lab.storage.tensors import digest, read_tensors, write_tensors

FORMAT = 2
SHIPPED = Path(__file__).parents[1] / "weights"


def find_model(name: PathLike) -> Path:
    """The folder of a shipped model or of a run."""
    shipped = {folder.parent.name: folder.parent for folder in SHIPPED.glob("*/config.json")}
    folder = shipped.get(name, Path(name).expanduser()) if isinstance(name, str) else Path(name).expanduser()
    if not (folder / "config.json").is_file():
        raise InputError(
            f"there is no model called {str(name)!r}: use {', '.join(map(repr, sorted(shipped)))} or a run's folder"
        )
    return folder


def read_config(folder: Path) -> tuple[ModelConfig, dict[str, Any]]:
    """A folder's model config, and all of its `config.json`."""
    path = folder / "config.json"
    try:
        stored = json.loads(path.read_bytes())
        check_format(stored.get("format"), FORMAT, path)
        stored = upgrade_config(stored)
        attributes = tuple(parse_attributes(stored["model"]["attributes"]))
        parts = tuple(stored["model"].get("parts", ()))
        return ModelConfig(**stored["model"] | {"attributes": attributes, "parts": parts}), stored
    except (json.JSONDecodeError, UnicodeDecodeError, AttributeError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error})") from error


def read_origins(folder: Path) -> dict[str, str]:
    """Where each prior, stage or loss of a user's own was defined, as "module:name". None of it is ever imported."""
    return dict(read_config(folder)[1].get("origins", {})) if (folder / "config.json").exists() else {}


def refuse_missing(folder: Path | None, name: str) -> None:
    """For a name that this process does not know: if the run does, say what to import."""
    if folder and (origin := read_origins(folder).get(name)):
        module, _, definition = str(origin).partition(":")
        remedy = "run the cell or script that defines it" if module == "__main__" else f"import {module}"
        raise InputError(f"the run in {folder} needs {definition} for {name!r}: {remedy}, and add it under that name")


def write_config(folder: Path, config: ModelConfig, **more: Any) -> None:
    write_whole(
        folder / "config.json", json.dumps({"format": FORMAT, **more, "model": asdict(config)}, indent=1).encode()
    )


def read_weights(path: Path) -> tuple[dict[str, Tensor], str]:
    """A network's weights, and the checksum that identifies them."""
    weights, notes = read_tensors(path, FORMAT)
    return upgrade_weights(dequantized(weights), notes["format"]), notes["checksum"]


def write_weights(path: Path, weights: dict[str, Tensor]) -> str:
    """Returns the checksum."""
    write_tensors(path, weights, FORMAT)
    return digest(weights)
