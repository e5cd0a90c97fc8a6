"""Copy a run's networks into the package as a shipped model, with their large matrices in 8 bits.

python scripts/ship_weights.py RUN shape-imle
python scripts/ship_weights.py RUN default --only scope    (one network, and the config stays as it is)
"""

import argparse

from t2s_lab.inference.networks import Networks
from t2s_lab.storage.model_folder import SHIPPED, find_model, read_config, write_config, write_weights
from t2s_lab.storage.quantize import quantized

NETWORKS = {
    "default": ["autoencoder", "text", "imle", "flow", "manipulation", "editor"],
    "shape-imle": ["autoencoder", "text", "imle", "manipulation"],
    "voxel-gan": ["embedding", "stage1", "v0", "v1", "stage1_critic"],  # the critic is for a lesson
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", type=find_model)
    parser.add_argument("model", choices=NETWORKS)
    parser.add_argument("--only", metavar="NETWORK")
    args = parser.parse_args()
    config, stored = read_config(args.run)
    networks, folder = Networks(config, args.run), SHIPPED / args.model
    names = [args.only] if args.only else NETWORKS[args.model]
    networks.require(*names)
    folder.mkdir(exist_ok=True)
    for name in names:
        write_weights(folder / f"{name}.safetensors", quantized(getattr(networks, name).state_dict()))
    if not args.only:
        data = {name: stored["data"][name] for name in ("name", "fingerprint")}
        write_config(folder, config, data=data, settings=stored["settings"])
