"""`t2s-lab evaluate`."""

import argparse
import json
from typing import TYPE_CHECKING

from t2s_lab.errors import InputError

if TYPE_CHECKING:
    import numpy as np

    from t2s_lab.evaluation.claims.faithfulness import Generate


def given(args: argparse.Namespace, *names: str) -> dict:
    """The options that the user set. The rest are left out, since not every model takes them."""
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def generator(args: argparse.Namespace) -> tuple["Generate", str]:
    """A function that draws from any model through the public interface, and the corpus to score it on."""
    from t2s_lab.evaluation.held_out import corpus_of
    from t2s_lab.zoo.loading import load

    model = load(args.model, **given(args, "device", "stage"))

    def generate(text: str, seed: int) -> "np.ndarray":
        try:
            return model.generate(text, seed, force=True, **given(args, "prior")).voxels()
        except InputError as error:
            raise InputError(f"{error} (the caption was {text[:60]!r})") from error

    generate("a chair", 0)  # a wrong --prior fails here, and not after the judges have been trained
    return generate, args.corpus or corpus_of(model.config)


def evaluate_on_data(args: argparse.Namespace) -> tuple[dict, str]:
    from t2s_lab.data.dataset import Dataset

    dataset = None if args.data is None else Dataset(args.data)
    from t2s_lab.evaluation.report import score_table
    from t2s_lab.evaluation.scoring import evaluate

    generate, corpus = generator(args)
    scores = evaluate(generate, dataset, corpus=corpus, **given(args, "limit", "seed"))
    heading = f"{args.model} on {scores['shapes']:,} held-out captions of {scores['data_set']}"
    return scores, f"{heading}\n\n{score_table({'Model': scores, 'Real shapes': scores['data']})}"


def evaluate_on_captions(args: argparse.Namespace) -> tuple[dict, str]:
    from t2s_lab.evaluation.claims.caption_check import check_captions, choose_captions
    from t2s_lab.evaluation.claims.caption_file import read_caption_file
    from t2s_lab.evaluation.report import caption_table

    written = read_caption_file(args.captions)
    generate, corpus = generator(args)
    captions = choose_captions(written, args.limit, corpus)
    first = (args.seed or 0) * len(captions)
    scores = check_captions(lambda text, seed: generate(text, first + seed), captions, corpus)
    return scores, f"{args.model} on {len(captions):,} draws from {args.captions}\n\n{caption_table(scores)}"


def evaluate(args: argparse.Namespace) -> None:
    for name, least in ("limit", 2), ("seed", 0):
        if given(args, name).get(name, least) < least:
            raise InputError(f"--{name} must be at least {least}, not {getattr(args, name)}")
    scores, text = (evaluate_on_data if args.captions is None else evaluate_on_captions)(args)
    print(json.dumps(scores | given(args, "model", "stage", "prior"), indent=2) if args.json else text)


def add_commands(commands: argparse._SubParsersAction) -> None:
    command = commands.add_parser("evaluate", help="score a model with both papers' metrics, or on your captions")
    command.set_defaults(run=evaluate)
    command.add_argument(
        "--model", metavar="M", default="default", help="default, shape-imle, voxel-gan or a run's folder"
    )
    command.add_argument("--stage", help="of the voxel GAN: stage1, v0 or v1 (default: the model's own)")
    command.add_argument("--prior", help="flow, imle or regression (default: the model's own)")
    command.add_argument(
        "--corpus", choices=("all-kinds", "seats-and-tables"), help="the kinds to score (default: those that it makes)"
    )
    source = command.add_mutually_exclusive_group()
    source.add_argument("--data", metavar="DIR", help="a prepared data set (default: the built-in furniture)")
    source.add_argument("--captions", metavar="CSV", help="check shapes against these captions' claims instead")
    command.add_argument(
        "--limit", metavar="N", type=int, help="shapes to make (default: 500, or 40 a claimed value with --captions)"
    )
    command.add_argument("--seed", metavar="N", type=int, help="for sampling (default: 0)")
    command.add_argument("--device", help="the model's, such as cpu or cuda:1 (default: CUDA if there is any)")
    command.add_argument("--json", action="store_true", help="print one JSON object, not a table")
