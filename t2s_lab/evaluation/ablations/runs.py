"""Training a recipe in its own run folder, after the run that it starts from."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

from t2s_lab.evaluation.ablations.recipes import RECIPES, config_of
from t2s_lab.storage.files import new_folder
from t2s_lab.training.overrides import override
from t2s_lab.training.run import Run
from t2s_lab.training.settings import Settings
from t2s_lab.training.train import train


def fork(start: Path, folder: Path, config: dict[str, Any]) -> None:
    """Begin a run with another's networks, and with the latents that it has worked out."""
    run = Run.open(start)
    with new_folder(folder) as scratch:
        for path in *start.glob("*.safetensors"), *start.glob("cache/*.safetensors"):
            copy = scratch / path.relative_to(start)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, copy)
        settings = override(Settings(), config | {"model.attributes": run.settings.model.attributes})
        Run(scratch, settings, run.data, {}).save()


def train_recipe(name: str, runs: Path, scale: float, cpu: bool) -> dict[str, Any]:
    """Train whatever is not yet finished in `runs / name`, and return the settings of its model and stages."""
    recipe, folder = RECIPES[name], runs / name
    config = config_of(name, scale)
    if recipe.start and not folder.exists():
        fork(runs / recipe.start, folder, config)
    for stage in recipe.stages:
        train(stage, folder, settings=config, cpu=cpu)
    run = Run.open(folder)
    settings = asdict(run.settings)
    del settings["model"]["attributes"]
    kept = {part: settings[part] for part in ("seed", "shapes", "model", *recipe.stages)}
    return {"start": recipe.start, "stages": recipe.stages, "data": run.data["fingerprint"], "settings": kept}
