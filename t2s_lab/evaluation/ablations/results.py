"""A results folder: `results.json`, and a strip of pictures for each row. Reading one needs no torch."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from t2s_lab.errors import InputError
from t2s_lab.evaluation.ablations.bootstrap import Score, unpacked
from t2s_lab.evaluation.ablations.tables import COLUMNS, layout_of
from t2s_lab.storage.files import PathLike, check_format, write_whole

FORMAT = 2
SHIPPED = Path(__file__).parent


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

    def __init__(
        self, folder: Path, budget: dict[str, Any], runs: dict[str, Any], rows: dict[str, Any], version: int = FORMAT
    ) -> None:
        self.folder, self.budget, self.runs, self.rows, self.version = folder, budget, runs, rows, version

    def has(self, row: str, metric: str) -> bool:
        return row in self.rows and metric in self.rows[row]["scores"]

    def row(self, name: str) -> dict[str, Any]:
        if name not in self.rows:
            raise InputError(f"there is no row called {name!r} in these results: choose from {', '.join(self.rows)}")
        return self.rows[name]

    def score(self, row: str, metric: str) -> Score:
        scores = self.row(row)["scores"]
        if metric not in scores:
            raise InputError(f"the row {row} has no metric called {metric!r}: choose from {', '.join(scores)}")
        return unpacked(scores[metric])

    def difference(self, first: str, second: str, metric: str) -> Score:
        """The first row's score minus the second's, with a paired interval."""
        if self.row(first)["task"] != self.row(second)["task"]:
            raise InputError(f"{first} and {second} were scored on different cases, so they cannot be paired")
        return self.score(first, metric) - self.score(second, metric)

    def cells(self, table: str) -> list[list[str]]:
        """A label and each score with its 95% interval, for those of the table's rows that have been scored."""
        _, metrics, labels, *_ = layout_of(table)
        return [
            [label, *(str(self.score(row, metric)) if self.has(row, metric) else "n/a" for metric in metrics)]
            for row, label in labels.items()
            if row in self.rows
        ]

    def table(self, name: str) -> Markdown:
        return markdown_table(["", *map(heading, layout_of(name).metrics)], self.cells(name))

    def sheet_path(self, row: str) -> Path:
        return self.folder / "sheets" / f"{row}.webp"

    def sheet(self, row: str) -> Image.Image:
        """A row's shapes, side by side. The rows of a table all show the same captions and seeds."""
        self.row(row)
        with Image.open(self.sheet_path(row)) as picture:
            return picture.convert("RGB")

    def save(self) -> None:
        stored = {"format": self.version, "budget": self.budget, "rows": self.rows, "runs": self.runs}
        write_whole(self.folder / "results.json", json.dumps(stored, indent=1).encode() + b"\n")


def read_results(folder: PathLike = SHIPPED) -> Results:
    """The shipped results, or those that `t2s-lab ablate` wrote to a folder."""
    path = Path(folder).expanduser() / "results.json"
    if not path.is_file():
        raise InputError(f"{folder} has no results.json: run t2s-lab ablate -o {folder}")
    try:
        stored = json.loads(path.read_bytes())
        check_format(stored.get("format"), FORMAT, path)
        budget, runs, rows = (dict(stored[part].items()) for part in ("budget", "runs", "rows"))
        return Results(path.parent, budget, runs, rows, stored["format"])
    except (json.JSONDecodeError, UnicodeDecodeError, AttributeError, KeyError) as error:
        raise InputError(f"{path} is damaged ({error})") from error
