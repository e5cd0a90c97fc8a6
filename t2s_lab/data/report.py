"""What went into a prepared data set, and everything that did not."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from t2s_lab.data.dataset import SPLITS

REPORT_FILE, PREVIEW_FILE = "report.txt", "preview.png"


class Problem(Enum):
    UNREADABLE = "Unreadable shapes"
    NO_SHAPE = "Captions without a shape"
    AMBIGUOUS = "Captions that match several shapes"
    EMPTY_CAPTION = "Empty captions"
    LONG_CAPTION = "Captions that are too long"
    NO_CAPTION = "Shapes without a caption"
    UNLISTED = "Shapes in no split's list"
    UNKNOWN_ID = "Listed ids that match no single shape"
    COLOR = "Colours that could not be read (the shapes were kept)"


@dataclass
class Report:
    """`str(report)` gives the counts, and `report.text()` names every case as well."""

    folder: Path
    shapes: Counter[str] = field(default_factory=Counter)  # by split
    captions: int = 0
    unused_columns: list[str] = field(default_factory=list)
    problems: dict[Problem, list[str]] = field(default_factory=lambda: {problem: [] for problem in Problem})

    def add(self, problem: Problem, case: str) -> None:
        self.problems[problem].append(case)

    def first_problem(self) -> str:
        return next((f"{problem.value}: {cases[0]}" for problem, cases in self._found()), "The CSV has no rows")

    def text(self) -> str:
        sections = ["\n  ".join([f"{problem.value}: {len(cases):,}", *cases]) for problem, cases in self._found()]
        return "\n\n".join([self._totals(), *sections]) + "\n"

    def __str__(self) -> str:
        counts = [f"{problem.value}: {len(cases):,}" for problem, cases in self._found()]
        return "\n".join([self._totals(), *counts, f"See {self.folder / REPORT_FILE} and {self.folder / PREVIEW_FILE}"])

    def _totals(self) -> str:
        splits = ", ".join(f"{self.shapes[split]:,} {split}" for split in SPLITS)
        lines = [f"Shapes prepared: {self.shapes.total():,} ({splits})", f"Captions prepared: {self.captions:,}"]
        if self.unused_columns:
            lines += ["Columns that were not used:", *(f"  {column}" for column in self.unused_columns)]
        return "\n".join(lines)

    def _found(self) -> list[tuple[Problem, list[str]]]:
        return [(problem, cases) for problem, cases in self.problems.items() if cases]
