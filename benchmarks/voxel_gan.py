"""Measure the voxel GAN, and print Markdown tables.

python benchmarks/voxel_gan.py stages [--model RUN] [--captions FILE.csv]
python benchmarks/voxel_gan.py swap [--model RUN]   gives Stage II a caption that differs from Stage I's
python benchmarks/voxel_gan.py repaint [-o RUN]     fine-tunes v1 on miscoloured grids, in about six minutes, and swaps
python benchmarks/voxel_gan.py drift                trains v0 twice more, in about five minutes
"""

import argparse
import shutil
import tempfile
import warnings
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
import torch

import t2s_lab
from t2s_lab.config import GAN_STAGES
from t2s_lab.evaluation import Benchmark
from t2s_lab.evaluation.claims.caption_check import check_captions, choose_captions
from t2s_lab.evaluation.claims.caption_file import read_caption_file
from t2s_lab.evaluation.claims.faithfulness import solid
from t2s_lab.evaluation.claims.parsing import Claim
from t2s_lab.gan.losses import color_moments
from t2s_lab.gan.stage2 import RefinerV1
from t2s_lab.storage.model_folder import find_model, read_config, read_weights, write_config, write_weights
from t2s_lab.training.presets import within

SCORES = "accuracy", "embedding_mse", "fpd", "whole"
# The paper's conditions: nothing but the critic holds the generator.
UNANCHORED = {"v0.steps": 120, "v0.batch_size": 4, "v0.reconstruction_weight": 0, "v0.generator_rate": 0.5}
MISCOLORED = {"shapes": 2000, "seed": 3, "v1_warm.steps": 800, "v1.steps": 60}
MISCOLORED |= within("v1_warm", "v1", miscolored=0.5, color_weight=1.0)
COLORS = "red", "green", "blue", "yellow", "black", "white"


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def header(*names: str) -> None:
    row(*names)
    row(*["---"] * len(names))


def stages(args: argparse.Namespace) -> None:
    """The judges' scores on held-out furniture and, given people's captions, how many of their claims hold."""
    benchmark = Benchmark(limit=args.limit)
    captions = choose_captions(read_caption_file(args.captions), args.limit) if args.captions else []
    header("", *SCORES, *["captions: faithfulness", "captions: whole"] * bool(captions))
    row("Real shapes", *(benchmark.data_scores[name] for name in SCORES))
    for stage in args.stages:
        model = t2s_lab.load(args.model, stage=stage)

        def generate(text: str, seed: int, model: t2s_lab.Model = model) -> np.ndarray:
            return model.generate(text, seed, force=True).voxels()

        scores, checked = benchmark.evaluate(generate), captions and check_captions(generate, captions)
        row(
            stage, *(scores[name] for name in SCORES), *(checked[name] for name in ("faithfulness", "whole") if checked)
        )


def swaps() -> dict[str, list[tuple[str, str, list[Claim]]]]:
    """For each kind of swap: Stage I's caption, Stage II's, and what must hold of a shape that follows the second."""
    whole, parts, shapes = [], [], []
    for old, new in permutations(COLORS, 2):
        for kind, part in ("chair", "seat"), ("table", "top"):
            whole.append((f"a {old} {kind}", f"a {new} {kind}", [Claim("colour", new, least=0.5)]))
            both = f"a {kind} with a {{}} {part} and {{}} legs"
            claims = [Claim("part colour", new, part, 0.5), Claim("part colour", old, "legs", 0.5)]
            parts.append((both.format(old, new), both.format(new, old), claims))
        shapes.append((f"a {old} chair with no arms", f"a {old} chair with arms", [Claim("arms", "yes")]))
        shapes.append((f"a square {old} table", f"a round {old} table", [Claim("outline", "round")]))
    return {"Another colour": whole, "Two parts' colours exchanged": parts, "Another shape": shapes}


def swap(args: argparse.Namespace) -> None:
    """How often the result follows Stage II's caption. The last row, where the stages agree, is the most to expect."""
    stage1, v0, v1 = (t2s_lab.load(args.model, stage=stage) for stage in GAN_STAGES)
    header("", *swaps())
    for label, refiner, agree in ("v0", v0, False), ("v1", v1, False), ("v1, with Stage I told too", v1, True):
        shares = []
        for cases in swaps().values():
            followed = []
            for seed, (old, new, claims) in enumerate(cases):
                made = solid(refiner.refine(stage1.generate(new if agree else old, seed, force=True), new).rgba())
                followed.append(made is not None and all(map(made.bears_out, claims)))
            shares.append(float(np.mean(followed)))
        row(label, *shares)


def repaint(args: argparse.Namespace) -> None:
    """Give v1 a gate that starts at zero, fine-tune it with `miscolor`, and measure the swaps again."""
    with tempfile.TemporaryDirectory() as folder:
        start = shutil.copytree(find_model(args.model), Path(folder) / "start")
        config = replace(read_config(start)[0], gan_repaints=True)
        weights, _ = read_weights(start / "v1.safetensors")
        write_weights(start / "v1.safetensors", RefinerV1(config).state_dict() | weights)
        write_config(start, config)
        t2s_lab.train("v1_warm", args.output, fine_tune=start, settings=MISCOLORED)
    swap(argparse.Namespace(model=t2s_lab.train("v1", args.output)))


def color_drift(name: str, stage: str, texts: list[str]) -> list[float]:
    """How far Stage II moves a shape's mean colour, and the spread of its colours, out of 255."""
    moments = []
    for model in t2s_lab.load(name, stage="stage1"), t2s_lab.load(name, stage=stage):
        grids = (model.generate(text, seed, force=True).logits.sigmoid()[None] for seed, text in enumerate(texts))
        means, variances = map(torch.cat, zip(*map(color_moments, grids)))
        moments.append(torch.stack([means, variances.sqrt()]))
    return (255 * (moments[0] - moments[1]).abs().mean((1, 2))).tolist()


def drift(args: argparse.Namespace) -> None:
    texts = Benchmark(limit=64).texts
    header("", "Mean", "Standard deviation")
    for stage in "v0", "v1":
        row(stage, *color_drift(args.model, stage, texts))
    for weight, label in (0, "without"), (1, "with"):
        with tempfile.TemporaryDirectory() as folder:
            settings = UNANCHORED | {"shapes": 1000, "v0.consistency_weight": weight}
            t2s_lab.train("v0", folder, fine_tune=args.model, settings=settings)
            row(f"v0 trained on by its critic alone, {label} the colour loss", *color_drift(folder, "v0", texts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=["stages", "swap", "repaint", "drift"])
    parser.add_argument("--model", default="voxel-gan")
    parser.add_argument("-o", "--output", default="runs/repainted", metavar="RUN", help="a new folder, for repaint")
    parser.add_argument("--stages", nargs="+", default=GAN_STAGES, choices=GAN_STAGES)
    parser.add_argument("--captions", metavar="CSV")
    parser.add_argument("--limit", type=int, default=300, help="shapes for each figure")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", t2s_lab.UnfamiliarTextWarning)
    {"stages": stages, "swap": swap, "repaint": repaint, "drift": drift}[arguments.table](arguments)
