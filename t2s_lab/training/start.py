"""Beginning a run in a folder, or finding the one that is there. Nothing that was trained is ever replaced."""

import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from t2s_lab.config import ModelConfig
from t2s_lab.data.dataset import Dataset
from t2s_lab.data.furniture.corpus import furniture, open_dataset
from t2s_lab.errors import InputError
from t2s_lab.storage.files import PathLike, new_folder
from t2s_lab.storage.model_folder import find_model, read_config, read_origins
from t2s_lab.training.added import ORIGINS
from t2s_lab.training.fine_tuning import SMALL, WithReplay, small_set_recipe, with_frozen_encoder
from t2s_lab.training.order import GAN
from t2s_lab.training.overrides import override, preset
from t2s_lab.training.presets import WITHOUT_LABELS
from t2s_lab.training.run import Run
from t2s_lab.training.settings import Settings
from t2s_lab.training.stages.describer import can_describe

NOT_SIZES = (
    "prior",
    "flow_steps",
    "stochasticity",
    "guidance",
    "color_guidance",
    "min_p",
    "least_familiarity",
    "tune_bert",
    "gan_stage",
    "word_reach",
)


def choose_settings(
    base: Settings, preset_name: str | None, start: Path | None, changes: Mapping[str, Any]
) -> Settings:
    settings = replace(preset(preset_name), added=base.added) if preset_name else base
    if start is None:
        return override(settings, changes)
    model, stored = read_config(start)
    corpus = stored.get("settings", {}).get("corpus", Settings.corpus)  # what it knows, and what its palette fits
    unused = [] if (start / "embedding.safetensors").exists() else [name for name in vars(model) if "gan_" in name]
    model = replace(model, **{name: getattr(settings.model, name) for name in unused})
    settings = override(replace(settings, model=model, corpus=corpus), changes)
    free = {name: getattr(model, name) for name in (*NOT_SIZES, *unused)}
    if replace(settings.model, **free) != model:
        raise InputError("a model that is fine-tuned keeps its sizes: leave the model.* settings alone")
    return settings


def load_data(data: PathLike | None, settings: Settings) -> Dataset:
    """The one place where training chooses the built-in furniture, if it is given no other data."""
    dataset = furniture(settings.shapes, settings.corpus) if data is None else open_dataset(data)
    if not dataset.split("train"):
        raise InputError(f"the data set in {dataset.folder} has no training shapes")
    sets = [dataset, furniture(settings.replay, settings.corpus)] if settings.replay else [dataset]
    own, *replay = sets if settings.labels else [each.unlabeled() for each in sets]
    return WithReplay(own, *replay) if replay else own


def with_labels_of(dataset: Dataset, model: ModelConfig) -> ModelConfig:
    """The config with the attributes and the parts that a model learns from this data."""
    records, sized = dataset.records, any(record.physical for record in dataset.records)
    attributes = {attribute for record in records for caption in record.captions for attribute in caption.attributes}
    if model.completion_width or sized:  # so it also learns those that no caption states
        attributes.update(attribute for record in records for attribute in record.attributes)
    return replace(model, attributes=tuple(sorted(attributes)), parts=tuple(dataset.parts) if sized else ())


def trains_encoder(settings: Settings) -> bool:
    return bool(settings.autoencoder.steps or settings.autoencoder.epochs or settings.joint.train_encoders)


def fine_tuning_settings(stage: str, start: Path, data: PathLike, changes: Mapping[str, Any]) -> Settings:
    """The default for fine-tuning on a data set, which depends on its size."""
    shapes, (model, stored) = len(open_dataset(data).split("train")), read_config(start)
    if shapes > SMALL or stage in (*GAN, "gan"):
        return choose_settings(Settings(), None, start, changes)
    recipe = small_set_recipe(shapes, stored)
    frozen = choose_settings(Settings(), None, start, recipe | with_frozen_encoder(model.prior) | dict(changes))
    if stage == "all" and not trains_encoder(frozen):
        return frozen
    return choose_settings(Settings(), None, start, recipe | dict(changes))


def open_run(
    folder: Path,
    preset_name: str | None,
    data: PathLike | None,
    fine_tune: PathLike | None,
    changes: Mapping[str, Any],
    stage: str = "all",
) -> tuple[Run, Dataset]:
    start = None if fine_tune is None else find_model(fine_tune)
    if (folder / "config.json").exists():
        run = Run.open(folder)
        if start and str(fine_tune) != run.data.get("fine_tune"):
            raise InputError(f"{folder} holds a run that did not start from {fine_tune}: choose another folder")
        dataset = load_data(data or run.data.get("folder"), run.settings)
        # A run remembers its recipe, and "default" may have stood for another one on this data.
        named = None if preset_name == "default" and "folder" in run.data else preset_name
        run.change_settings(choose_settings(run.settings, named, start and folder, changes))
        if dataset.fingerprint != run.data["fingerprint"]:
            raise InputError(f"{folder} holds a run on other data ({run.data['name']}): choose another folder")
        return run, dataset

    if start and data and preset_name in (None, "default"):
        settings = fine_tuning_settings(stage, start, data, changes)
    else:
        settings = choose_settings(Settings(), preset_name, start, changes)
    with new_folder(folder) as scratch:
        dataset = load_data(data, settings)
        if not start and preset_name in (None, "default") and not dataset.has_labels:  # which that recipe leans on
            settings = override(Settings(), WITHOUT_LABELS | dict(changes))
        source = {"name": dataset.name, "fingerprint": dataset.fingerprint}
        source |= {"folder": str(dataset.folder.resolve())} if data else {}
        if start:
            source["fine_tune"] = str(fine_tune)
            # A new encoder leaves the editor and the describer behind, unless the data can bring them up to date.
            new_encoder = stage in ("all", "autoencoder", "joint") and trains_encoder(settings)
            outdated = {
                "editor": new_encoder and not dataset.edit_pairs,
                "describer": new_encoder and not can_describe(dataset, settings),
                "scope": data or settings.model.tune_bert,  # it would refuse new kinds, and misread a new BERT
            }
            for weights in start.glob("*.safetensors"):
                if not outdated.get(weights.stem):
                    shutil.copyfile(weights, scratch / weights.name)
        else:
            settings = replace(settings, model=with_labels_of(dataset, settings.model))
        origins = {name: ORIGINS[name] for name in settings.added if name in ORIGINS}
        Run(scratch, settings, source, {}, (read_origins(start) if start else {}) | origins).save()
    return Run.open(folder), dataset
