"""`python -m t2s_lab.evaluation.judges [CORPUS]` trains the judges of a built-in corpus, in place of any it has."""

import argparse

from t2s_lab.data.furniture.corpus import CORPORA, furniture
from t2s_lab.evaluation.judges.loading import judges_file
from t2s_lab.evaluation.judges.training import train_judges
from t2s_lab.training.overrides import preset

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", choices=CORPORA, default="seats-and-tables")
    corpus = parser.parse_args().corpus
    shapes = preset("all-kinds" if corpus == "all-kinds" else "default").shapes  # as a run leaves it in the cache
    train_judges(furniture(shapes, corpus)).save(judges_file(corpus))
    print(judges_file(corpus))
