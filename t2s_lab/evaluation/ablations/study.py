"""`ablate`: train what each row needs, score it, and save. Stopped at any point, it goes on from there."""

import hashlib
import io
import math
import platform
import time
import warnings
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout

from t2s_lab.errors import InputError, UnfamiliarTextWarning
from t2s_lab.evaluation.ablations import attention, editing, generation
from t2s_lab.evaluation.ablations.recipes import RECIPES, lineage
from t2s_lab.evaluation.ablations.results import Results, read_results
from t2s_lab.evaluation.ablations.rows import ROWS, SHIPPED_MODELS
from t2s_lab.evaluation.ablations.runs import train_recipe
from t2s_lab.evaluation.ablations.tables import TABLES
from t2s_lab.evaluation.scoring import Benchmark
from t2s_lab.layers.devices import default_device
from t2s_lab.model import Model
from t2s_lab.storage.files import PathLike, new_folder, write_whole
from t2s_lab.storage.model_folder import find_model
from t2s_lab.text.bert import Bert
from t2s_lab.text.tokens import Tokens
from t2s_lab.zoo.loading import load

SEEDS = (0, 1, 2)
LIMIT, LEAST_LIMIT = 50, 4
TASKS: dict[str, Any] = {"generation": generation, "editing": editing, "attention": attention}
GROUPS = {name: list(table.rows) for name, table in TABLES.items()} | {
    "shipped": [name for name, row in ROWS.items() if row.model in SHIPPED_MODELS]
}


def weights_checksum(folder: Path) -> str:
    """Of all the networks in a model's folder."""
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(folder.glob("*.safetensors"))))).hexdigest()[:16]


def hardware(cpu: bool) -> str:
    device = f"{platform.machine()} CPU, {torch.get_num_threads()} thread(s)" if cpu else torch.cuda.get_device_name()
    return f"{device}, {platform.system()}, torch {torch.__version__}"


class RememberingBert(Bert):
    """No row's model tunes BERT, and all of them read the same captions, so each caption is read once."""

    def __init__(self, name: str, revision: str) -> None:
        super().__init__(name, revision)
        self.remembered = cache(super().forward)

    def forward(self, texts: Sequence[str]) -> Tokens:
        return self.remembered(tuple(texts))


class Study:
    def __init__(self, results: Results, cpu: bool) -> None:
        self.results, self.cpu, self.runs = results, cpu, results.folder / "runs"
        self.model = lru_cache(1)(self.load)  # neighbouring rows often ask one model
        self.bert = lru_cache(1)(RememberingBert)

    @cached_property
    def benchmarks(self) -> list[Benchmark]:
        """One for each seed."""
        benchmark = Benchmark(limit=self.results.budget["limit"])
        return [generation.with_caption(benchmark, seed) for seed in SEEDS]

    def load(self, folder: Path, stage: str | None) -> Model:
        model = load(folder, "cpu" if self.cpu else "cuda", stage=stage)
        model.networks.bert = self.bert(model.config.bert, model.config.bert_revision).to(model.device).eval()
        return model

    def cost(self, start: float) -> dict[str, Any]:
        """What was spent before an interruption is not counted."""
        return {"cpu_seconds": round(time.process_time() - start, 1), "hardware": hardware(self.cpu)}

    def trained(self, model: str) -> Path:
        """The folder of a shipped model or of a recipe, which is trained first if need be."""
        if model not in RECIPES:
            return find_model(model)
        for name in lineage(model):
            if name not in self.results.runs or not (self.runs / name).exists():
                print(f"Training {name}", flush=True)
                start = time.process_time()
                self.results.runs.pop(name, None)
                self.results.save()
                record = train_recipe(name, self.runs, self.results.budget["scale"], self.cpu)
                self.results.runs[name] = record | self.cost(start)
                self.results.save()
        return self.runs / model

    def score(self, name: str) -> None:
        """Score a row, unless the same judges have already scored the same weights."""
        row, results = ROWS[name], self.results
        folder = self.trained(row.model) if row.model else None
        checksums = {"weights": folder and weights_checksum(folder), "judges": self.benchmarks[0].judges.checksum}
        if results.rows.get(name, {}).get("checksums") == checksums and results.sheet_path(name).exists():
            return
        print(f"Scoring {name}", flush=True)
        start, task, picture = time.process_time(), TASKS[row.task], io.BytesIO()
        model = self.model(folder, row.stage) if folder else None
        with warnings.catch_warnings(action="ignore", category=UnfamiliarTextWarning):
            by_seed = [task.scores(model, row, benchmark, seed) for seed, benchmark in zip(SEEDS, self.benchmarks)]
            task.sheet(model, row, self.benchmarks[0]).save(picture, "WEBP", quality=85)
        results.sheet_path(name).parent.mkdir(exist_ok=True)
        write_whole(results.sheet_path(name), picture.getvalue())
        scores = {metric: [round(each[metric], 5) for each in by_seed] for metric in by_seed[0]}
        results.rows[name] = row._asdict() | {"checksums": checksums, **self.cost(start), "scores": scores}
        results.save()


def chosen_rows(only: Sequence[str]) -> list[str]:
    for name in only:
        if name not in GROUPS and name not in ROWS:
            raise InputError(f"there is no table or row called {name!r}: choose from {', '.join([*GROUPS, *ROWS])}")
    wanted = {row for name in only for row in GROUPS.get(name, [name])}
    return [row for row in ROWS if row in wanted or not only]


def open_results(folder: Path, scale: float | None, limit: int | None) -> Results:
    """The results in a folder, or new ones if it is empty. A folder keeps the budget that it began with."""
    if scale is not None and not 0 < scale < math.inf:
        raise InputError(f"scale must be a number above 0, not {scale}")
    if limit is not None and limit < LEAST_LIMIT:
        raise InputError(f"limit must be at least {LEAST_LIMIT}, not {limit}")
    if not (folder / "results.json").exists():
        with new_folder(folder) as scratch:
            Results(scratch, {"scale": scale or 1, "limit": limit or LIMIT, "seeds": SEEDS}, {}, {}).save()
    results = read_results(folder)
    for name, value in ("scale", scale), ("limit", limit):
        if value not in (None, results.budget[name]):
            raise InputError(f"{folder} holds results with {name} {results.budget[name]}: choose another folder")
    return results


def ablate(
    output: PathLike, scale: float | None = None, limit: int | None = None, only: Sequence[str] = (), cpu: bool = False
) -> Results:
    """Train and score the ablations in the folder `output`.

    Args:
        scale: multiplies the steps of every stage, and the size of the corpus.
        limit: how many test shapes each seed is scored on.
        only: tables, rows or "shipped", in place of everything.
        cpu: leave any GPU alone.
    """
    folder, rows = Path(output).expanduser(), chosen_rows(only)
    open_results(folder, scale, limit)
    try:
        with FileLock(folder / ".lock", timeout=0):
            study = Study(read_results(folder), cpu or default_device().type == "cpu")
            for name in rows:
                study.score(name)
    except Timeout as error:
        raise InputError(f"another process is running the ablations in {folder}") from error
    return study.results
