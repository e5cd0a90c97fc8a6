"""Run a notebook, and print the most memory that its kernel ever held. For Linux, where Binder allows 2 GB.

python benchmarks/memory.py notebooks/00_quickstart.ipynb
"""

import argparse
import resource
from pathlib import Path

import nbformat
from nbclient import NotebookClient

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", type=Path)
    path = parser.parse_args().notebook
    NotebookClient(nbformat.read(path, 4), resources={"metadata": {"path": path.parent}}).execute()
    kibibytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss  # the kernel has ended, so it is counted
    print(f"{kibibytes * 1024 / 1e6:.0f} MB")
