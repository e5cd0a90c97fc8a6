"""Rows of the ablation study in a lesson: their shapes one above another, and two rows' scores side by side."""

from collections.abc import Iterable, Mapping

from t2s_lab.evaluation.ablations.findings import verdict
from t2s_lab.evaluation.ablations.results import Markdown, Results, heading, markdown_table
from t2s_lab.evaluation.ablations.tables import COLUMNS
from t2s_lab.widgets.pictures import Picture, compact, stacked, written

OUTCOMES = {"holds": "better", "reversed": "worse", "not shown": "no clear change"}


def row_sheets(results: Results, titles: Mapping[str, str]) -> Picture:
    """Each row's first test shapes under its title. A column has one caption and one seed."""
    sheets = {title: results.sheet(row) for row, title in titles.items()}
    return compact(stacked([part for title, sheet in sheets.items() for part in (written(title, sheet.width), sheet)]))


def comparison(results: Results, off: str, on: str, metrics: Iterable[str]) -> Markdown:
    """The scores of a row without an idea and of a row with it, and the change with its paired 95% interval."""
    lines = []
    for metric in metrics:
        change = results.difference(on, off, metric)
        outcome = OUTCOMES[verdict(change, COLUMNS[metric].higher_is_better)]
        scores = (f"{results.score(row, metric).mean:.3f}" for row in (off, on))
        lines.append([heading(metric), *scores, str(change), outcome])
    return markdown_table(["", f"`{off}`", f"`{on}`", "Change", "Verdict"], lines)
