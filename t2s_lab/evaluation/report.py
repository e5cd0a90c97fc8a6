"""The metrics' names, and scores as a plain table."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Metric(NamedTuple):
    label: str
    higher_is_better: bool


METRICS = {
    "iou": Metric("IoU", True),
    "emd": Metric("Colour EMD", False),
    "inception_score": Metric("Inception score", True),
    "accuracy": Metric("Accuracy", True),
    "error": Metric("Error", False),
    "ps": Metric("PS", True),
    "fpd": Metric("FPD", False),
    "r_precision": Metric("R-precision", True),
    "embedding_mse": Metric("Embedding MSE", False),
    "whole": Metric("Whole", True),
    "faithfulness": Metric("Faithfulness", True),
}


def table(rows: Sequence[Sequence[str | float | None]]) -> str:
    """Names to the left and figures to the right, in ASCII so that any terminal can print it."""
    cells = [
        [f"{cell:.3f}" if isinstance(cell, float) else "n/a" if cell is None else cell for cell in row] for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]).rstrip() for name, *figures in cells
    )


def score_table(columns: Mapping[str, Mapping[str, Any]]) -> str:
    """A column for each named set of scores: every metric, and then faithfulness by attribute."""
    sets = list(columns.values())
    rows: list[list[Any]] = [["", "Better", *columns]]
    for name, (label, higher_is_better) in METRICS.items():
        rows.append([label, "higher" if higher_is_better else "lower", *(scores[name] for scores in sets)])
    for attribute in sets[0]["attributes"]:
        rows.append([f"  {attribute}", "", *(scores["attributes"][attribute] for scores in sets)])
    return table(rows)


def caption_table(scores: Mapping[str, Any]) -> str:
    rows = [
        ["Faithfulness", scores["faithfulness"]],
        *([f"  {name}", score] for name, score in scores["groups"].items()),
    ]
    rows += [["With shuffled captions", scores["shuffled"]], ["Whole", scores["whole"]], ["Variety", scores["variety"]]]
    return table(rows)
