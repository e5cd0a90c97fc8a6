"""Copy the rows that `t2s-lab ablate -o DIR` scored into the package, and rewrite the tables of docs/results.md.

python scripts/ship_ablations.py DIR

Rows that DIR lacks are left as they are, so new shipped weights need only `t2s-lab ablate -o DIR --only shipped`.
"""

import shutil
import sys
from pathlib import Path

from t2s_lab.evaluation.ablations.page import refreshed
from t2s_lab.evaluation.ablations.results import SHIPPED, Results, read_results

PAGE = Path(__file__).parents[1] / "docs" / "results.md"

if __name__ == "__main__":
    new, shipped = read_results(sys.argv[1]), read_results()
    if new.version != shipped.version:
        raise SystemExit(f"{new.folder} holds results of format {new.version}: score them again in a new folder")
    if new.rows.keys() >= shipped.rows.keys():
        shipped = Results(SHIPPED, new.budget, {}, {})
    if shipped.budget != new.budget:
        raise SystemExit(f"the shipped rows have the budget {shipped.budget}: use the same, or score all of them")
    shipped.runs |= new.runs
    shipped.rows |= new.rows
    page = refreshed(PAGE.read_text(encoding="utf-8"), shipped)
    shutil.copytree(new.folder / "sheets", SHIPPED / "sheets", dirs_exist_ok=True)
    shipped.save()
    PAGE.write_text(page, encoding="utf-8")
