"""Measure how good a model's shapes are. Each check prints one line of JSON, or `ranking` a table.

python benchmarks/quality.py reconstruction attention legs held-out denials
python benchmarks/quality.py descriptions --model RUN                 (for a model with a describer)
python benchmarks/quality.py ranking judges                           (these test the metrics, not the model)
python benchmarks/quality.py captions refusals --captions FILE.csv    (with a "description" column)
python benchmarks/quality.py requests --requests FILE.csv             (with "text" and "kind", which may be "other")
python benchmarks/quality.py meshes --meshes FOLDER
python benchmarks/quality.py edits --pairs FILE.csv                   (with "original", "edited" and "keep")
"""

import argparse
import csv
import json
import warnings
from collections import defaultdict
from itertools import product
from pathlib import Path

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree
from scipy.stats import mannwhitneyu

import t2s_lab
from t2s_lab.attributes import Attribute, parse_attributes
from t2s_lab.data.dataset import part_areas
from t2s_lab.data.furniture import corpus
from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.design import PARTS
from t2s_lab.data.furniture.families import KINDS
from t2s_lab.evaluation import Benchmark
from t2s_lab.evaluation.claims.caption_file import read_caption_file
from t2s_lab.evaluation.claims.edits import verdict
from t2s_lab.evaluation.claims.faithfulness import Generate, balanced_sample, faithfulness, solid, variety
from t2s_lab.evaluation.claims.parsing import Claim, read_claims
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.evaluation.damage import damaged, noise
from t2s_lab.evaluation.metrics.retrieval import r_precision
from t2s_lab.evaluation.report import score_table
from t2s_lab.evaluation.scoring import opinions
from t2s_lab.geometry.grid import centers, filled
from t2s_lab.geometry.overlap import agreement, iou, surface_f_score
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.inference.encoding import encode_voxels

TEST_SHAPES = range(9, 2000, 10)  # the first 200 of the corpus's test split
SCORED_PARTS = ("legs", "seat", "back", "arms", "top", "shelf")
NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine", 10: "ten"}
TABLES = ["a table with {} legs", "a round table with {} legs", "a rectangular wooden table with {} legs"]
DENIED = {
    "an office chair with no arms": Claim("arms", "yes"),
    "a coffee table without a shelf": Claim("shelf", "yes"),
    "a table that is not round": Claim("outline", "round"),
    "a chair that is not red": Claim("colour", "red"),
    "a table, not brown": Claim("colour", "brown"),
}


def needed(args: argparse.Namespace, option: str) -> Path:
    if getattr(args, option) is None:
        raise SystemExit(f"this check needs --{option}")
    return getattr(args, option)


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def generator(model: t2s_lab.Model, args: argparse.Namespace) -> Generate:
    return lambda caption, seed: model.generate(caption, seed, prior=args.prior, force=True).voxels()


def encoded_test_shapes(model: t2s_lab.Model):
    """Each held-out shape's voxels, and its latent as a shape with a caption that names its parts."""
    for index in TEST_SHAPES:
        design = corpus.design_at(index)
        voxels = build(design)
        named = [part for part in SCORED_PARTS if part_areas(voxels, PARTS)[part] > 0.01]
        (latent,) = encode_voxels(model.networks.autoencoder, [voxels])
        yield voxels, named, t2s_lab.Shape(model, latent, f"a {design.kind} with {', '.join(named)}", 0, "flow")


def reconstruction(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """IoU at 64³, and the mean error of a colour channel out of 255."""
    overlaps, errors = [], []
    for voxels, _, shape in encoded_test_shapes(model):
        ours, truth = shape.voxels(), voxels.grid()
        both = filled(ours) & filled(truth)
        overlaps.append(iou(filled(ours), filled(truth)))
        errors.append(abs(ours[both, :3].astype(int) - truth[both, :3]).mean())
    return {"iou": np.mean(overlaps), "color error": np.mean(errors)}


def attention(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """The chance that a vertex on a part attends more to that part's word than a vertex elsewhere does (AUC)."""
    areas = defaultdict(list)
    for voxels, named, shape in encoded_test_shapes(model):
        _, nearest = KDTree(centers(np.argwhere(voxels.alpha), 64)).query(shape.surface(64).vertices)
        for word in named:
            weights, on_part = shape.attention(word, 64), voxels.parts[nearest] == PARTS.index(word) + 1
            if on_part.any() and not on_part.all():
                wins = mannwhitneyu(weights[on_part], weights[~on_part]).statistic
                areas[word].append(wins / on_part.sum() / (~on_part).sum())
    by_word = {word: np.mean(values) for word, values in areas.items()}
    return {"auc": np.mean(list(by_word.values())), **by_word}


def legs(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """The share of 60 tables that have as many legs as were asked for."""
    generate, shares = generator(model, args), {}
    for count, word in NUMBERS.items():
        tables = (solid(generate(TABLES[seed % 3].format(word if seed % 2 else count), seed)) for seed in range(60))
        shares[str(count)] = np.mean([table is not None and table.legs() == count for table in tables])
    return shares


def held_out(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """For combinations that no training shape has, the share of 20 shapes that are whole and bear out every claim."""
    generate, shares = generator(model, args), {}
    for caption, attributes in corpus.HELD_OUT.items():
        claims = read_claims(caption) + [
            Claim("legs", each.value) for each in parse_attributes(attributes) if each.name == "legs"
        ]
        shapes = [solid(generate(caption, seed)) for seed in range(20)]
        shares[caption] = np.mean(
            [bool(shape and shape.whole() and all(map(shape.bears_out, claims))) for shape in shapes]
        )
    return {"mean": np.mean(list(shares.values())), **shares}


def descriptions(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """On test shapes of all kinds, each with a caption: the auto-encoder's IoU, and how right the describer is."""
    tally = defaultdict(list)
    for record, voxels in (corpus.shape_at(index, KINDS) for index in TEST_SHAPES):
        (latent,) = encode_voxels(model.networks.autoencoder, [voxels])
        shape, truth = t2s_lab.Shape(model, latent, record.captions[0].text, 0, "flow"), record.physical
        tally["iou"].append(iou(filled(shape.voxels()), voxels.alpha > 127))
        seen = shape.description.attributes
        tally["kind"].append(record.attributes[0] in seen)
        tally["attributes"] += [attribute in seen for attribute in record.attributes]
        tally["size error"].append(abs(max(shape.size) / truth.metres - 1))
        tally["materials"] += [shape.materials.get(part) == material for part, material in truth.materials.items()]
    return {name: np.mean(results) for name, results in tally.items()}


def denials(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """The share of 20 shapes that lack what a caption denies. Each would be common if nothing were said."""
    generate, shares = generator(model, args), {}
    for caption, denied in DENIED.items():
        shapes = (solid(generate(caption, seed)) for seed in range(20))
        shares[caption] = np.mean([bool(shape and not shape.bears_out(denied)) for shape in shapes])
    return shares


def captions(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    written = read_caption_file(needed(args, "captions"))
    sample, generate = balanced_sample(written, args.per_value), generator(model, args)
    return {"captions": len(sample), "variety": variety(generate), **faithfulness(generate, sample)}


def refusals(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """The shares of people's captions that are refused, and that get a warning about unused words."""
    verdicts = [model.understanding(text) for text in read_caption_file(needed(args, "captions"))]
    refused, warned = np.mean([(bool(each.objection), bool(each.unused)) for each in verdicts], 0)
    return {"refused": refused, "warned": warned}


def requests(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """The share of the requests for each kind that are refused."""
    tally = defaultdict(list)
    for row in rows_of(needed(args, "requests")):
        tally[row["kind"]].append(not model.understands(row["text"]))
    return {f"{kind} ({len(refused)})": np.mean(refused) for kind, refused in sorted(tally.items())}


def meshes(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """Real meshes through `model.encode` and a colour edit, and the surface F-score (at 2%) of their latents alone."""
    files, tally = needed(args, "meshes").rglob("*"), defaultdict(list)
    for path in sorted(path for path in files if path.suffix.lower() in (".glb", ".obj", ".ply", ".stl")):
        truth, shape = filled(t2s_lab.read_voxels(path)), model.encode(path)
        grid = model.edit(shape, "a blue piece of furniture").voxels()
        before, after = (ndimage.label(each, np.ones((3, 3, 3)))[1] for each in (truth, filled(grid)))
        tally["survives"].append(agreement(filled(grid), truth, slack=1) >= 0.98 and after <= before)
        tally["turns blue"].append(Solid(grid).share("blue") > 0.5)
        tally["latent f-score"].append(surface_f_score(filled(shape.predicted.grid(64)), truth))
    return {"meshes": len(tally["survives"])} | {name: np.mean(scores) for name, scores in tally.items()}


def edits(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """The share of edits that make their change and keep the rest, for two shapes a pair."""
    tally = defaultdict(list)
    for number, row in enumerate(rows_of(needed(args, "pairs"))):
        for seed in 2 * number, 2 * number + 1:
            shape = model.generate(row["original"], seed, prior=args.prior, force=True)
            made, kept = verdict(row, shape.voxels(), model.edit(shape, row["edited"], method=args.method).voxels())
            tally["colour edits" if row["keep"] == "geometry" else "shape edits"].append(made and kept)
            tally["made"].append(made)
            tally["kept"].append(kept)
    return {name: np.mean(results) for name, results in tally.items()}


def ranking(model: t2s_lab.Model, args: argparse.Namespace) -> str:
    """Every metric on real shapes, on damaged ones and on noise."""
    benchmark = Benchmark()
    columns = {"real": benchmark.data_scores}
    for spoil in damaged, noise:
        columns[spoil.__name__] = benchmark.score(map(spoil, benchmark.grids(), range(len(benchmark))))
    return score_table(columns)


def judges(model: t2s_lab.Model, args: argparse.Namespace) -> dict[str, float]:
    """The shipped classifiers' accuracy on test shapes: as they are, and remade by the model's auto-encoder."""
    benchmark, figures = Benchmark(), {}

    def remade(grid: np.ndarray) -> np.ndarray:
        (latent,) = encode_voxels(model.networks.autoencoder, [Voxels.from_grid(grid)])
        return t2s_lab.Shape(model, latent, "a piece of furniture", 0, "flow").voxels()

    forms = {"real": lambda grid: grid, "32": lambda grid: grid[::2, ::2, ::2], "remade": remade}
    for form, change in forms.items():
        seen = opinions(benchmark.judges, map(change, benchmark.grids()), len(benchmark))
        for network, attribute in product(("voxel", "point"), ("kind", "style")):
            guesses = np.take(benchmark.judges.choices[attribute], getattr(seen, network)[attribute].argmax(1))
            right = [
                Attribute(attribute, guess) in record.attributes for guess, record in zip(guesses, benchmark.records)
            ]
            figures[f"{network} {attribute}, {form}"] = np.mean(right)
        figures[f"r-precision, {form}"] = r_precision(seen.embeddings, benchmark.text_embeddings)
    return figures


CHECKS = {
    check.__name__: check for check in (reconstruction, attention, legs, captions, meshes, edits, ranking, judges)
}
CHECKS |= {check.__name__: check for check in (descriptions, denials, refusals, requests)} | {"held-out": held_out}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checks", nargs="+", choices=CHECKS)
    parser.add_argument("--model", default="default")
    parser.add_argument("--prior", help="flow, imle or regression")
    parser.add_argument("--method", help="for edits: paired, cyclic, baseline1, baseline2 or baseline3")
    parser.add_argument("--per-value", type=int, default=40, help="captions drawn for each claimed value")
    for name in "--captions", "--meshes", "--pairs", "--requests":
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", UserWarning)
    loaded = t2s_lab.load(arguments.model)
    for name in arguments.checks:
        figures = CHECKS[name](loaded, arguments)
        if isinstance(figures, str):
            print(figures, flush=True)
        else:
            print(name, json.dumps({key: round(float(figure), 3) for key, figure in figures.items()}), flush=True)
