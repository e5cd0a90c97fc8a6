"""`train`: the stages in order, in a run's folder."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, AutocastKwargs, DistributedDataParallelKwargs, PartialState
from accelerate.state import AcceleratorState
from filelock import FileLock, Timeout
from torch import Tensor, nn

from t2s_lab.data.dataset import Dataset
from t2s_lab.errors import InputError, TrainingError
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.devices import default_device
from t2s_lab.storage.files import PathLike
from t2s_lab.storage.model_folder import refuse_missing
from t2s_lab.training.added import LOSSES
from t2s_lab.training.loop import Loop, Watcher
from t2s_lab.training.order import GROUPS, STAGES, check_order
from t2s_lab.training.run import Run
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Stage
from t2s_lab.training.stages.describer import can_describe
from t2s_lab.training.stages.paired_edits import can_make_pairs
from t2s_lab.training.start import open_run


@contextmanager
def own_state(cpu: bool) -> Iterator[PartialState]:
    """Accelerate keeps its device and precision in globals. Left there, they would bind every later run in a
    notebook, and `notebook_launcher` would refuse to start."""
    AcceleratorState._reset_state(reset_partial_state=True)
    try:
        yield PartialState(cpu=cpu)
    finally:
        AcceleratorState._reset_state(reset_partial_state=True)


def best_precision() -> str:
    """For this GPU. An older one, such as Colab's T4, has only fp16, whose range is narrow: that must be asked for."""
    return "bf16" if torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False) else "no"


def make_accelerator(precision: str, cpu: bool) -> Accelerator:
    if precision == "auto":
        precision = "no" if cpu else best_precision()
    uncached = AutocastKwargs(cache_enabled=False)  # or a weight that is first used under no_grad gets no gradient
    unused = DistributedDataParallelKwargs(find_unused_parameters=True)  # the WLST, until the joint stage
    return Accelerator(cpu=cpu, mixed_precision=precision, kwargs_handlers=[uncached, unused])


def is_skipped(settings: Settings, name: str) -> bool:
    schedule = settings.of(name)
    return not (schedule.steps or schedule.epochs)


def lacks_labels(name: str, dataset: Dataset, settings: Settings) -> bool:
    """Whether the stage needs more than this data has, so that `train all` leaves it out."""
    if name == "editor":
        return not can_make_pairs(dataset, settings.model)
    if name == "scope":
        return not dataset.request_at
    return name == "describer" and not can_describe(dataset, settings)


def make_stage(name: str, run: Run, networks: Networks, dataset: Dataset) -> Stage:
    """The stage, with any added losses that the run gives a weight."""
    weights = {key: weight for key, weight in run.settings.added.items() if key.startswith(f"{name}.") and weight}
    for setting in weights.keys() - LOSSES.keys():
        refuse_missing(run.folder, setting)
    stage = STAGES[name][0](networks, dataset, run.settings)
    if not stage.trained or not hasattr(stage, "draw"):
        raise InputError(f"the {name} stage's __init__ must call self.will_train(...) and set self.draw")

    def add_losses(stage: nn.Module, inputs: tuple, losses: dict[str, Tensor]) -> dict[str, Tensor]:
        for setting in (setting for setting in weights if setting in LOSSES):
            label = setting.removeprefix(f"{name}.").removesuffix("_weight")
            losses[label] = losses.get(label, 0) + weights[setting] * LOSSES[setting](stage, inputs[0])
        return losses

    stage.register_forward_hook(add_losses)
    return stage


def train_stage(name: str, run: Run, dataset: Dataset, accelerator: Accelerator, watcher: Watcher | None) -> None:
    networks = Networks(run.settings.model, run.folder, accelerator.device)
    check_order(name, run, networks)
    torch.manual_seed(run.settings.seed)
    try:
        loop = Loop(name, make_stage(name, run, networks, dataset), run, accelerator, watcher)
        loop.train()
    except torch.OutOfMemoryError as error:
        size = run.settings.of(name).batch_size
        raise TrainingError(f"the GPU ran out of memory: lower {name}.batch_size (now {size})") from error
    if accelerator.is_main_process:
        loop.stage.finish()
        run.keep_model_before(name, loop.stage.trained)
        for network in loop.stage.trained:
            networks.save(network, run.folder)
        run.mark(name, "finished")
        run.checkpoint(name).unlink()
    run.stages[name] = "finished"
    accelerator.wait_for_everyone()


def train(
    stage: str,
    output: PathLike,
    *,
    preset: str | None = None,
    data: PathLike | None = None,
    fine_tune: PathLike | None = None,
    settings: Mapping[str, Any] | None = None,
    cpu: bool = False,
    watcher: Watcher | None = None,
) -> Path:
    """Train one stage, "all" of the implicit model or the whole "gan" into the folder `output`.

    Called again, it goes on from where it stopped.

    Args:
        preset: "tiny", "default", "all-kinds", "shape-imle" or "paper". A run that has begun remembers its own.
        data: a prepared data set. The built-in furniture is used if there is none.
        fine_tune: a model to start from: "default" for the shipped weights, or a run's folder. With a small
            data set, the default settings are then brief and gentle, and mix built-in shapes in.
        settings: overrides, such as {"autoencoder.steps": 500}.
        cpu: leave any GPU alone.
        watcher: is given each row of the log. In a notebook, the default shows live curves and samples.
    """
    if stage not in (*STAGES, *GROUPS):
        refuse_missing(Path(output).expanduser(), stage)
        raise InputError(f"there is no stage called {stage!r}: choose from {', '.join(STAGES)}, all or gan")
    folder, cpu = Path(output).expanduser(), cpu or default_device().type == "cpu"
    with own_state(cpu) as processes, ExitStack() as held:
        with processes.main_process_first():
            run, dataset = open_run(folder, preset, data, fine_tune, settings or {}, stage)
            if processes.is_main_process:
                try:
                    held.enter_context(FileLock(folder / ".lock", timeout=0))
                except Timeout as error:
                    raise InputError(f"another process is training in {folder}") from error
        for name in GROUPS.get(stage, [stage]):
            run.adopt(name)
        if stage in STAGES and is_skipped(run.settings, stage):
            raise InputError(f"the {stage} stage has no steps in this run: set {stage}.steps")
        accelerator = make_accelerator(run.settings.run.precision, cpu)
        for name in GROUPS.get(stage, [stage]):
            if run.stages.get(name) == "finished":
                accelerator.print(f"{name}: already trained in {folder}")
            elif stage == "all" and lacks_labels(name, dataset, run.settings):
                continue
            elif not is_skipped(run.settings, name):
                train_stage(name, run, dataset, accelerator, watcher)
        if stage in GROUPS and accelerator.is_main_process:
            shutil.rmtree(folder / "cache", ignore_errors=True)
    return folder
