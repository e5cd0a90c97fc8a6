"""Write `release-0.3.tar.xz`: one of each thing that release 0.3 stored, and what that release made of it.

    git worktree add ../release-0.3 f7c378c
    PYTHONPATH=../release-0.3 python tests/stored/make_release_0_3.py

The networks are as small as the settings allow. Each large tensor is then refilled with repeats of its first values,
by the release's own writer, so that the files compress. Everything in `expected.json` is worked out after that.
"""

import contextlib
import json
import shutil
import tarfile
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from t2s_lab.networks import Networks, write_config
from t2s_lab.tensor_files import read_tensors, write_tensors

import t2s_lab
from t2s_lab.data.dataset import Dataset, write_dataset
from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.evaluation.ablations.study import ablate
from t2s_lab.evaluation.judges.panel import Judges, read_judges
from t2s_lab.evaluation.scoring import opinions
from t2s_lab.training.run import Run
from t2s_lab.training.settings import Settings

ARCHIVE = Path(__file__).resolve().with_name("release-0.3.tar.xz")
CAPTION, EDITED = "a red chair with arms", "a blue chair with no arms"
SIZES = {"width": 8, "shape_dim": 8, "text_width": 8, "wlst_width": 4, "noise_dim": 4, "imle_width": 8, "gan_width": 4}
SIZES |= {"flow_width": 8, "flow_layers": 1, "editor_width": 8, "editor_layers": 1, "churn": 0.9}
STAGES = [name for name, value in vars(Settings()).items() if hasattr(value, "steps")]
SETTINGS = {f"model.{name}": value for name, value in SIZES.items()} | {"shapes": 10, "run.checkpoint_seconds": 0}
SETTINGS |= {f"{stage}.{name}": 2 for stage in STAGES for name in ("steps", "batch_size")}
STOPPED = {"run": ("text", "joint", "imle", "manipulation", "mend"), "gan": ("stage1", "v1_warm", "v1")}
SETTINGS |= {f"{stage}.steps": 12 for stages in STOPPED.values() for stage in stages}


def make_compressible(folder):
    for path in *folder.glob("*.safetensors"), *folder.glob("*.checkpoint"):
        tensors, notes = read_tensors(path, 1)
        for tensor in tensors.values():
            tensor.view(-1).copy_(tensor.flatten()[torch.arange(tensor.numel()) % 13])
        write_tensors(path, tensors, 1, **{name: notes[name] for name in notes.keys() - {"format", "checksum"}})
    for name in "samples", "cache":
        shutil.rmtree(folder / name, ignore_errors=True)


def stop(row, picture):
    if row["step"] == 12:  # the checkpoint is of step 10
        raise KeyboardInterrupt


def train(name, stages, data):
    """Train the stages in turn, keeping a copy of the run from within some, and their last rows once resumed."""
    folder, last_rows = Path(name), {}
    for stage in stages:
        options = {"preset": "tiny", "settings": SETTINGS, "data": data, "cpu": True}
        if stage in STOPPED[name]:
            with contextlib.suppress(KeyboardInterrupt):
                t2s_lab.train(stage, folder, watcher=stop, **options)
            make_compressible(folder)
            shutil.copytree(folder, f"stopped-{stage}")
        t2s_lab.train(stage, folder, **options)
        make_compressible(folder)
        if stage in STOPPED[name]:
            last_rows[stage] = Run.open(folder).metrics()[-1]
    return last_rows


def described(shape):
    points = torch.linspace(-0.4, 0.4, 15).view(1, 5, 3)
    with torch.no_grad():
        fields = shape.model.networks.autoencoder.decode(shape.latent[None], shape.model.read(CAPTION).words)
        values = shape.latent, fields.occupancy(points), fields.paint(points).colors
    return torch.cat([each.flatten() for each in values]).tolist()


def main():
    source = furniture(10)
    Path("data").mkdir()
    write_dataset(Path("data"), "ten", ((source.records[row], source.voxels(row)) for row in range(10)), source.parts)
    data = Dataset("data")
    expected = {"records": data.records, "grids": [int(data.grid(row).sum()) for row in range(10)]}

    stages = "autoencoder", "text", "joint", "imle", "flow", "manipulation", "editor", "latent_gan", "mend"
    expected["resumed"] = train("run", stages, None)
    stages = "embedding", "stage1_warm", "stage1", "v0_warm", "v0", "v1_warm", "v1"
    expected["resumed"] |= train("gan", stages, "data")

    model = t2s_lab.load("run", "cpu")
    priors = "flow", "imle", "regression", "latent_gan"
    expected["priors"] = {prior: described(model.generate(CAPTION, 3, prior=prior)) for prior in priors}
    shape = model.generate(CAPTION, 3)
    edits = {method: model.edit(shape, EDITED, change="both", method=method) for method in ("paired", "cyclic")}
    expected["edits"] = {method: described(edited) for method, edited in edits.items()}
    gans = {stage: t2s_lab.load("gan", "cpu", stage=stage) for stage in ("stage1", "v0", "v1")}
    expected["gan"] = {stage: gan.generate(CAPTION, 3).logits[:, 9, 9, :4].tolist() for stage, gan in gans.items()}

    paper = Path("paper")  # the other form of each network that has two, untrained
    networks = Networks(replace(model.config, form="mlp", imle_form="fc", gan_form="deconv", gan_critic="flat"))
    paper.mkdir()
    write_config(paper, networks.config)
    for network in "autoencoder", "imle", "manipulation", "stage1", "v1", "stage1_critic":
        networks.save(network, paper)
    make_compressible(paper)

    Path("judges").mkdir()
    Judges({"kind": ["chair", "table"], "style": ["bench", "sofa", "stool"]}).save(Path("judges/own.safetensors"))
    make_compressible(Path("judges"))
    judges = read_judges(Path("judges/own.safetensors"))
    seen = opinions(judges, [data.grid(0)], 1)
    values = seen.voxel["style"], seen.point["kind"], seen.embeddings[:, :4], judges.read([CAPTION])[:, :4]
    expected["judges"] = np.concatenate(values, 1)[0].tolist()

    results = ablate("ablations", scale=0.002, limit=4, only=["coupled"], cpu=True)
    make_compressible(Path("ablations/runs/coupled"))
    expected["ablations"] = results.rows["coupled"]["scores"]

    Path("expected.json").write_text(json.dumps(expected), encoding="utf-8")
    for config in Path().glob("**/config.json"):  # which name the data's folder in full
        config.write_text(config.read_text("utf-8").replace(str(Path("data").resolve()), "data"), encoding="utf-8")
    with tarfile.open(ARCHIVE, "w:xz", preset=9) as archive:
        for path in sorted(Path().glob("**/[!.]*.*"), key=lambda path: path.name):  # like beside like
            member = tarfile.TarInfo(path.as_posix())
            member.size = path.stat().st_size
            with path.open("rb") as file:
                archive.addfile(member, file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        torch.manual_seed(0)
        main()
