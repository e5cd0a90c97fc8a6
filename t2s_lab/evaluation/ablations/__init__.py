"""Both papers' ablations: `t2s-lab ablate` trains and scores them, and `read_results` reads what it wrote.

from t2s_lab.evaluation.ablations import read_results

results = read_results()            # the shipped copy, or a folder of your own
results.table("priors")             # shows as a table in a notebook
results.score("flow", "fpd").mean
results.difference("wlst", "decoupled", "part_color").interval
results.sheet("flow")               # a picture of that row's shapes
"""

from t2s_lab.evaluation.ablations.results import Results, read_results
from t2s_lab.evaluation.ablations.tables import TABLES

__all__ = ["TABLES", "Results", "read_results"]
