"""A run's folder: its config, finished networks, the checkpoint of the stage in hand, metrics and pictures."""

import filecmp
import json
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL.Image import Image

from t2s_lab.errors import InputError
from t2s_lab.geometry.sheet import png_bytes
from t2s_lab.storage.files import PathLike, new_folder, write_whole
from t2s_lab.storage.migrations import checkpoint_path, upgrade_metrics
from t2s_lab.storage.model_folder import read_config, write_config
from t2s_lab.training.added import DEFAULTS, LOSSES, ORIGINS
from t2s_lab.training.overrides import flatten, override
from t2s_lab.training.settings import Settings

FIXED = "seed", "corpus", "shapes", "replay", "labels", "model"  # once a run has begun


def read_metrics(folder: PathLike) -> list[dict[str, Any]]:
    """The rows of a run's log: a stage, a step, and its mean losses. A last line that a crash cut short is left out."""
    path = Path(folder).expanduser() / "metrics.jsonl"
    lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    return [upgrade_metrics(json.loads(line)) for line in lines]


class Run:
    def __init__(
        self,
        folder: Path,
        settings: Settings,
        data: Mapping[str, str],
        stages: Mapping[str, str],
        origins: Mapping[str, str] | None = None,
    ) -> None:
        self.folder, self.settings = folder, settings
        self.data = dict(data)  # the data set's name and fingerprint, and its folder unless it is built in
        self.stages = dict(stages)  # "started" or "finished", by name
        self.origins = dict(origins or {})  # where the user's own stages and losses were defined, for messages alone

    @classmethod
    def open(cls, folder: Path) -> "Run":
        model, stored = read_config(folder)
        try:
            settings = override(Settings(model=model, added=dict(stored.get("added", {}))), stored["settings"])
            return cls(folder, settings, stored["data"], stored["stages"], stored.get("origins"))
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{folder / 'config.json'} is damaged or is not a run's ({error})") from error

    def save(self) -> None:
        flat = flatten(replace(self.settings, added={}))
        settings = {name: value for name, value in flat.items() if not name.startswith("model.")}
        own = {"added": self.settings.added, "origins": self.origins}
        write_config(self.folder, self.settings.model, data=self.data, stages=self.stages, settings=settings, **own)

    def change_settings(self, settings: Settings) -> None:
        """Take new settings, unless they would rewrite something that has begun."""
        own = self.settings.model
        settings = replace(settings, model=replace(settings.model, attributes=own.attributes, parts=own.parts))
        old = DEFAULTS | flatten(self.settings)
        for name, value in flatten(settings).items():
            section = "embedding" if name.startswith("model.gan_") else name.partition(".")[0]  # the GAN's first stage
            if value != old[name] and section in (*FIXED, *self.stages):
                raise InputError(
                    f"{self.folder} holds a run with {name}={old[name]}, not {value}: choose another folder"
                )
        self.settings = settings

    def adopt(self, stage: str) -> None:
        """Take as the run's own the defaults that were added for a stage, so that later changes to them pass it by."""
        defaults = {name: value for name, value in DEFAULTS.items() if name.startswith(f"{stage}.")}
        added = {name: value for name, value in defaults.items() if name not in LOSSES} | dict(self.settings.added)
        self.settings = replace(self.settings, added=added)
        self.origins |= {name: ORIGINS[name] for name in (stage, *filter(added.get, added)) if name in ORIGINS}

    def mark(self, stage: str, state: str) -> None:
        self.stages[stage] = state
        self.save()

    def checkpoint(self, stage: str) -> Path:
        return checkpoint_path(self.folder, stage)

    def keep_model_before(self, stage: str, replaced: Iterable[str]) -> None:
        """Copy the run's model to `before-STAGE`, if the stage is about to replace the only copy of a network."""

        def is_only_copy(path: Path) -> bool:
            copies = self.folder.glob(f"before-*/{path.name}")
            return path.exists() and not any(filecmp.cmp(path, copy, shallow=False) for copy in copies)

        folder = self.folder / f"before-{stage}"
        if not folder.exists() and any(is_only_copy(self.folder / f"{name}.safetensors") for name in replaced):
            finished = {name: state for name, state in self.stages.items() if state == "finished"}
            with new_folder(folder) as scratch:
                for path in self.folder.glob("*.safetensors"):
                    shutil.copyfile(path, scratch / path.name)
                Run(scratch, self.settings, self.data, finished, self.origins).save()

    def metrics(self) -> list[dict[str, Any]]:
        return read_metrics(self.folder)

    def rewind_metrics(self, stage: str, step: int) -> None:
        """Forget what was logged after the checkpoint, as those steps will be taken again."""
        kept = [row for row in self.metrics() if row["stage"] != stage or row["step"] <= step]
        write_whole(self.folder / "metrics.jsonl", "".join(json.dumps(row) + "\n" for row in kept).encode())

    def log(self, row: Mapping[str, Any]) -> None:
        with (self.folder / "metrics.jsonl").open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")

    def save_picture(self, stage: str, step: int, picture: Image) -> None:
        (self.folder / "samples").mkdir(exist_ok=True)
        write_whole(self.folder / "samples" / f"{stage}-{step:07}.png", png_bytes(picture))
