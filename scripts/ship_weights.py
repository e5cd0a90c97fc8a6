"""Copy a run's networks into the package, in half precision, as the shipped weights.

python scripts/ship_weights.py RUN
"""

import sys

import torch

from t2s_lab.networks import BUILDERS, SHIPPED, Networks, find_model, read_config, write_config

if __name__ == "__main__":
    run, folder = find_model(sys.argv[1]), SHIPPED / "default"
    config, stored = read_config(run)
    networks = Networks(config, run)
    folder.mkdir(parents=True, exist_ok=True)
    for name in filter(networks.path, BUILDERS):
        networks.save(name, folder, torch.float16)
    write_config(folder, config, data=stored["data"], settings=stored["settings"])
