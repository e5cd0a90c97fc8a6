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
from t2s_lab.evaluation.ablations.bootstrap import RESAMPLES, bootstrap, packed
from t2s_lab.evaluation.ablations.editing import EditTest
from t2s_lab.evaluation.ablations.generation import GenerationTest
from t2s_lab.evaluation.ablations.recipes import RECIPES, lineage
from t2s_lab.evaluation.ablations.results import FORMAT, Results, read_results
from t2s_lab.evaluation.ablations.rows import ROWS
from t2s_lab.evaluation.ablations.runs import run_record, stages_left, train_recipe
from t2s_lab.evaluation.ablations.tables import TABLES
from t2s_lab.evaluation.judges.loading import load_judges
from t2s_lab.evaluation.scoring import LIMIT
from t2s_lab.layers.devices import default_device, device_name
from t2s_lab.model import Model
from t2s_lab.storage.files import PathLike, new_folder, write_whole
from t2s_lab.storage.model_folder import find_model, read_config
from t2s_lab.text.bert import Bert
from t2s_lab.text.tokens import Tokens
from t2s_lab.zoo.loading import load

LEAST_LIMIT = 4
GROUPS = {name: list(table.rows) for name, table in TABLES.items()} | {
    "shipped": [name for name, row in ROWS.items() if row.model and row.model not in RECIPES]
}


def weights_checksum(folder: Path) -> str:
    """Of all the networks in a model's folder but the scope classifier, which has no part in any shape."""
    files = sorted(path for path in folder.glob("*.safetensors") if path.stem != "scope")
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]


def model_checksums(folder: Path) -> dict[str, str]:
    """Of all that decides a model's shapes. Its config holds the truncation and the guidance."""
    config = repr(read_config(folder)[0]).encode()
    return {"weights": weights_checksum(folder), "config": hashlib.sha256(config).hexdigest()[:16]}


def hardware(cpu: bool) -> str:
    processor = f"{platform.machine()} CPU, {torch.get_num_threads()} thread(s)"
    device = processor if cpu else device_name(default_device())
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
        self.judges, self.count = load_judges(), results.budget["limit"]
        self.model, self.edit_test = lru_cache(1)(self.load), lru_cache(1)(EditTest)  # neighbouring rows share them
        self.bert = lru_cache(1)(RememberingBert)

    @cached_property
    def generation_test(self) -> GenerationTest:
        return GenerationTest(self.count)

    def load(self, folder: Path, stage: str | None) -> Model:
        model = load(folder, "cpu" if self.cpu else None, stage=stage)
        model.networks.bert = self.bert(model.config.bert, model.config.bert_revision).to(model.device).eval()
        return model

    def cost(self, start: float) -> dict[str, Any]:
        """What was spent before an interruption is not counted."""
        return {"cpu_seconds": round(time.process_time() - start, 1), "hardware": hardware(self.cpu)}

    def trained(self, name: str) -> Path:
        """The folder of a shipped model or of a recipe, which is trained first unless a finished run is there."""
        if name not in RECIPES:
            return find_model(name)
        if not (self.runs / name).exists() and (start := RECIPES[name].start):
            self.trained(start)
        if stages_left(name, self.runs):
            print(f"Training {name}", flush=True)
            began = time.process_time()
            train_recipe(name, self.runs, self.results.budget["scale"], self.cpu)
            self.record(name, self.cost(began))
        for each in lineage(name):
            if not stages_left(each, self.runs):
                self.record(each, {})
        return self.runs / name

    def record(self, name: str, cost: dict[str, Any]) -> None:
        """Note how a run was trained, unless that is known. One that was trained elsewhere has no cost."""
        checksums = model_checksums(self.runs / name)
        if cost or self.results.runs.get(name, {}).get("checksums") != checksums:
            self.results.runs[name] = run_record(name, self.runs) | {"checksums": checksums} | cost
            self.results.save()

    def score(self, name: str) -> None:
        """Score a row, unless the same judges have already scored the same model."""
        row, results = ROWS[name], self.results
        folder = self.trained(row.model) if row.model else None
        checksums = (model_checksums(folder) if folder else {}) | {"judges": self.judges.checksum}
        if results.rows.get(name, {}).get("checksums") == checksums and results.sheet_path(name).exists():
            return
        print(f"Scoring {name}", flush=True)
        start, picture = time.process_time(), io.BytesIO()
        model = self.model(folder, row.stage) if folder else None
        with warnings.catch_warnings(action="ignore", category=UnfamiliarTextWarning):
            if row.task == "editing":
                edits = self.edit_test(model, row.prior, self.judges, self.count)
                summary, sheet = edits.summary(row), edits.sheet(row)
            else:
                summary, sheet = self.generation_test.summary(model, row), self.generation_test.sheet(model, row)
        scores = {metric: packed(score) for metric, score in bootstrap(summary, self.count).items()}
        sheet.save(picture, "WEBP", quality=85)
        results.sheet_path(name).parent.mkdir(exist_ok=True)
        write_whole(results.sheet_path(name), picture.getvalue())
        results.rows[name] = row._asdict() | {"checksums": checksums, **self.cost(start), "scores": scores}
        results.save()


def chosen_rows(only: Sequence[str]) -> list[str]:
    for name in only:
        if name not in GROUPS and name not in ROWS:
            raise InputError(f"there is no table or row called {name!r}: choose from {', '.join([*GROUPS, *ROWS])}")
    wanted = {row for name in only for row in GROUPS.get(name, [name])}
    return [row for row in ROWS if row in wanted or not only]


def open_results(folder: Path, scale: float | None, limit: int | None) -> Results:
    """The results in a folder, or new ones if it holds nothing but runs. It keeps the budget that it began with."""
    if scale is not None and not 0 < scale < math.inf:
        raise InputError(f"scale must be a number above 0, not {scale}")
    if limit is not None and limit < LEAST_LIMIT:
        raise InputError(f"limit must be at least {LEAST_LIMIT}, not {limit}")
    budget = {"scale": scale or 1, "limit": limit or LIMIT, "resamples": RESAMPLES}
    if [path.name for path in folder.glob("*")] == ["runs"]:
        Results(folder, budget, {}, {}).save()
    elif not (folder / "results.json").exists():
        with new_folder(folder) as scratch:
            Results(scratch, budget, {}, {}).save()
    results = read_results(folder)
    if results.version != FORMAT:
        raise InputError(
            f"{folder} holds a study of release 0.3, whose runs and test cases are not today's: "
            "read_results still opens it, but choose another folder to train and score in"
        )
    for name, value in ("scale", scale), ("limit", limit):
        if value not in (None, results.budget[name]):
            raise InputError(f"{folder} holds results with {name} {results.budget[name]}: choose another folder")
    return results


def ablate(
    output: PathLike, scale: float | None = None, limit: int | None = None, only: Sequence[str] = (), cpu: bool = False
) -> Results:
    """Train and score the ablations in the folder `output`.

    Args:
        scale: multiplies the steps of every stage. Under 1, it shrinks the corpus too.
        limit: how many test shapes, or edits, each row is scored on.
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
