"""The generated parts of docs/results.md. Each lies between `<!-- KIND NAME -->` and `<!-- end -->`."""

import re

from t2s_lab.evaluation.ablations.findings import findings_table
from t2s_lab.evaluation.ablations.results import Markdown, Results, heading, markdown_table
from t2s_lab.evaluation.ablations.rows import ROWS
from t2s_lab.evaluation.ablations.tables import layout_of


def printed_table(name: str) -> Markdown:
    """What the paper printed, under our labels for its rows."""
    layout = layout_of(name)
    rows = ([layout.rows[row], *figures.split()] for row, figures in layout.printed.items())
    return markdown_table(["As printed", *map(heading, layout.printed_metrics)], rows)


def budget_table(results: Results) -> Markdown:
    """The steps that each run really took, read from its record."""
    rows = []
    for name, run in results.runs.items():
        stages = ((stage, run["settings"][stage]) for stage in run["stages"])
        steps = ", ".join(f"{stage} {schedule['steps']} × {schedule['batch_size']}" for stage, schedule in stages)
        start = f"`{run['start']}`" if run["start"] else ""
        rows.append([f"`{name}`", start, f"{run['settings']['shapes']:,}", steps])
    return markdown_table(["Run", "Starts from", "Corpus", "Stages in its folder, as steps × batch size"], rows)


def summary(results: Results) -> str:
    hardware = "; ".join(sorted({row["hardware"] for row in results.rows.values()}))
    missing = ", ".join(f"`{row}`" for row in ROWS if row not in results.rows)
    scored = f"Each row was scored on {results.budget['limit']} test cases ({hardware})."
    return f"{scored} Rows that are defined but were not run: {missing}." if missing else scored


def refreshed(page: str, results: Results) -> str:
    blocks = {
        "ours": results.table,
        "printed": printed_table,
        "findings": lambda name: findings_table(results, name),
        "budget": lambda _: f"{summary(results)}\n\n{budget_table(results)}",
    }
    return re.sub(
        r"(<!-- (?!end)(\w+) ?(\w*) -->).*?<!-- end -->",
        lambda match: f"{match[1]}\n\n{blocks[match[2]](match[3])}\n\n<!-- end -->",
        page,
        flags=re.DOTALL,
    )
