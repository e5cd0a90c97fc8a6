"""`python -m t2s_lab.evaluation.judges CORPUS` trains the shipped judges of a built-in corpus again."""

import argparse
from pathlib import Path

from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.evaluation.judges.panel import SHIPPED
from t2s_lab.evaluation.judges.training import Budget, train_judges

# For each corpus: its size in the shipped models' runs, which leave it in the cache, and the judges' training.
RECIPES = {"seats-and-tables": (50_000, Budget()), "all-kinds": (80_000, Budget(24_000, epochs=12, batch_size=192))}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=RECIPES)
    parser.add_argument("--shapes", type=int, help="the size of the corpus (default: that of the shipped models' runs)")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--workers", type=int, default=1, help="processes that read the shapes")
    parser.add_argument("-o", "--output", type=Path, help="the file to write (default: the shipped one)")
    args = parser.parse_args()
    shapes, budget = RECIPES[args.corpus]
    judges = train_judges(furniture(args.shapes or shapes, args.corpus), budget, args.device, args.workers)
    judges.save(path := args.output or SHIPPED[args.corpus], eight_bits=True)
    print(path)
