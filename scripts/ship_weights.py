"""Copy a run's networks into the package, in half precision, as the shipped weights.

python scripts/ship_weights.py RUN
"""

import sys

import torch

from t2s_lab.inference.networks import Networks
from t2s_lab.storage.model_folder import SHIPPED, find_model, read_config, write_config

NETWORKS = {
    "default": ["autoencoder", "text", "imle", "flow", "manipulation", "editor"],
    "voxel-gan": ["embedding", "stage1", "v0", "v1", "stage1_critic"],  # the critic is for a lesson
}

if __name__ == "__main__":
    run = find_model(sys.argv[1])
    config, stored = read_config(run)
    networks = Networks(config, run)
    model = "voxel-gan" if networks.path("embedding") else "default"
    networks.require(*NETWORKS[model])
    (SHIPPED / model).mkdir(exist_ok=True)
    for name in NETWORKS[model]:
        networks.save(name, SHIPPED / model, torch.float16)
    data = {name: stored["data"][name] for name in ("name", "fingerprint")}
    write_config(SHIPPED / model, config, data=data, settings=stored["settings"])
