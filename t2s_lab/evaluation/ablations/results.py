"""A results folder: `results.json`, and a strip of pictures for each row. Reading one needs no torch."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from PIL import Image

from t2s_lab.errors import InputError
from t2s_lab.evaluation.ablations.tables import COLUMNS, TABLES
from t2s_lab.storage.files import PathLike, check_format, write_whole

FORMAT = 1
SHIPPED = Path(__file__).parent


class Score(NamedTuple):
    values: Sequence[float]  # one for each sampling seed

    @property
    def mean(self) -> float:
        return fmean(self.values)

    @property
    def spread(self) -> float:
        """The sample standard deviation."""
        return stdev(self.values)

    def __str__(self) -> str:
        digits = 3 if self.mean < 2 else 2 if self.mean < 20 else 1
        return f"{self.mean:.{digits}f} ± {self.spread:.{digits}f}"


class Markdown(str):
    """Text that a notebook shows formatted."""

    def _repr_markdown_(self) -> str:
        return str(self)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Markdown:
    return Markdown("\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows)))


def heading(metric: str) -> str:
    return f"{COLUMNS[metric].label} {'↑' if COLUMNS[metric].higher_is_better else '↓'}"


class Results:
    """`budget` holds the options of the command, `runs` every setting that was trained with, and `rows` the scores."""

    def __init__(self, folder: Path, budget: dict[str, Any], runs: dict[str, Any], rows: dict[str, Any]) -> None:
        self.folder, self.budget, self.runs, self.rows = folder, budget, runs, rows

    def row(self, name: str) -> dict[str, Any]:
        if name not in self.rows:
            raise InputError(f"there is no row called {name!r} in these results: choose from {', '.join(self.rows)}")
        return self.rows[name]

    def score(self, row: str, metric: str) -> Score:
        scores = self.row(row)["scores"]
        if metric not in scores:
            raise InputError(f"the row {row} has no metric called {metric!r}: choose from {', '.join(scores)}")
        return Score(scores[metric])

    def cells(self, table: str) -> list[list[str]]:
        """A label and each mean ± spread, for those of the table's rows that have been scored."""
        if table not in TABLES:
            raise InputError(f"there is no table called {table!r}: choose from {', '.join(TABLES)}")
        _, metrics, labels, *_ = TABLES[table]
        rows = [row for row in labels if row in self.rows]
        return [[labels[row], *(str(self.score(row, metric)) for metric in metrics)] for row in rows]

    def table(self, name: str) -> Markdown:
        cells = self.cells(name)
        return markdown_table(["", *map(heading, TABLES[name].metrics)], cells)

    def sheet_path(self, row: str) -> Path:
        return self.folder / "sheets" / f"{row}.webp"

    def sheet(self, row: str) -> Image.Image:
        """A row's shapes, side by side. The rows of a table all show the same captions and seeds."""
        self.row(row)
        with Image.open(self.sheet_path(row)) as picture:
            return picture.convert("RGB")

    def save(self) -> None:
        stored = {"format": FORMAT, "budget": self.budget, "rows": self.rows, "runs": self.runs}
        write_whole(self.folder / "results.json", json.dumps(stored, indent=1).encode() + b"\n")


def read_results(folder: PathLike = SHIPPED) -> Results:
    """The shipped results, or those that `t2s-lab ablate` wrote to a folder."""
    path = Path(folder).expanduser() / "results.json"
    if not path.is_file():
        raise InputError(f"{folder} has no results.json: run t2s-lab ablate -o {folder}")
    try:
        stored = json.loads(path.read_bytes())
        check_format(stored.get("format"), FORMAT, path)
        return Results(path.parent, *(dict(stored[part].items()) for part in ("budget", "runs", "rows")))
    except (json.JSONDecodeError, UnicodeDecodeError, AttributeError, KeyError) as error:
        raise InputError(f"{path} is damaged ({error})") from error
