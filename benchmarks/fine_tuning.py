"""What fine-tuning on a few meshes gains, and what it forgets.

    t2s-lab prepare MESHES -o DATA
    python benchmarks/fine_tuning.py DATA RUN

It fine-tunes the default model into RUN with the default settings, unless that has been done, and scores both models.
`python benchmarks/quality.py captions --captions CSV --model RUN` measures what it has forgotten.
"""

import argparse
import json
import time

import numpy as np

import t2s_lab
from t2s_lab.data.dataset import Dataset
from t2s_lab.geometry.grid import DATA_RESOLUTION, filled
from t2s_lab.geometry.overlap import iou
from t2s_lab.inference.encoding import encode_shape


def overlaps(model: t2s_lab.Model, data: Dataset, shapes: list[int]) -> dict[str, float]:
    """The mean IoU with the meshes: of the auto-encoder's reconstruction, and of a caption's shape."""
    rows = []
    for index in shapes:
        voxels, autoencoder = data.voxels(index), model.networks.autoencoder
        grids = [model.decode(encode_shape(autoencoder, voxels)).grid(DATA_RESOLUTION)]
        grids.append(model.generate(data.records[index].captions[0].text, force=True).voxels(DATA_RESOLUTION))
        rows.append([iou(filled(grid), voxels.alpha > 127) for grid in grids])
    return dict(zip(("encoded", "generated"), np.mean(rows, 0).round(3).tolist()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data")
    parser.add_argument("run")
    args = parser.parse_args()
    start, data = time.process_time(), Dataset(args.data)
    t2s_lab.train("all", args.run, data=args.data, fine_tune="default", cpu=True)
    print(f"Training took {time.process_time() - start:.0f} s of CPU time", flush=True)
    splits = {"train": data.split("train"), "held out": data.split("validation") + data.split("test")}
    for name in "default", args.run:
        model = t2s_lab.load(name, "cpu")
        scores = {
            f"{split} ({len(shapes)})": overlaps(model, data, shapes) for split, shapes in splits.items() if shapes
        }
        print(name, json.dumps(scores), flush=True)


if __name__ == "__main__":
    main()
