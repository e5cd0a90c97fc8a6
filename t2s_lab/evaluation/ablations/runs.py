"""Training a recipe in its own run folder, from the networks of the run that it starts from."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

from t2s_lab.errors import InputError
from t2s_lab.evaluation.ablations.recipes import RECIPES, config_of
from t2s_lab.storage.files import new_folder
from t2s_lab.training.run import Run
from t2s_lab.training.start import open_run
from t2s_lab.training.train import is_skipped, train


def begin(name: str, runs: Path, scale: float) -> None:
    """Make a run's folder, with the networks that it inherits and the latents that were worked out with them."""
    recipe, config = RECIPES[name], config_of(name, scale)
    if recipe.start is None:
        open_run(runs / name, None, None, None, config)
        return
    start = Run.open(runs / recipe.start)
    with new_folder(runs / name) as scratch:
        run, _ = open_run(scratch, None, start.data.get("folder"), None, config | {"shapes": start.settings.shapes})
        if run.data["fingerprint"] != start.data["fingerprint"]:
            raise InputError(f"the data that {start.folder} was trained on has changed: choose another folder")
        networks = (start.folder / f"{network}.safetensors" for network in recipe.inherits)
        (scratch / "cache").mkdir()
        for path in *networks, *start.folder.glob("cache/*.safetensors"):
            shutil.copyfile(path, scratch / path.relative_to(start.folder))


def stages_left(name: str, runs: Path) -> list[str]:
    if not (runs / name).exists():
        return list(RECIPES[name].stages)
    run = Run.open(runs / name)
    stages = (stage for stage in RECIPES[name].stages if not is_skipped(run.settings, stage))
    return [stage for stage in stages if run.stages.get(stage) != "finished"]


def train_recipe(name: str, runs: Path, scale: float, cpu: bool) -> None:
    """Train whatever is not yet finished in `runs / name`. A run that has begun keeps its own settings."""
    if not (runs / name).exists():
        begin(name, runs, scale)
    for stage in stages_left(name, runs):
        train(stage, runs / name, cpu=cpu)


def run_record(name: str, runs: Path) -> dict[str, Any]:
    """What a run's own config.json says of its model, and of the stages that it has finished."""
    run = Run.open(runs / name)
    settings, stages = asdict(run.settings), [stage for stage, state in run.stages.items() if state == "finished"]
    del settings["model"]["attributes"]
    kept = {part: settings[part] for part in ("seed", "shapes", "labels", "model", *stages)}
    return {"start": RECIPES[name].start, "stages": stages, "data": run.data["fingerprint"], "settings": kept}
