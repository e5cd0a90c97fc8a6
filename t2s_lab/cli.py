"""The `t2s-lab` command. Each subcommand imports what it needs when it runs, so that `--help` is instant."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from t2s_lab.errors import InputError, LabError
from t2s_lab.saving import SUFFIXES, check_destination


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def check_output(args: argparse.Namespace) -> Path:
    """Refuse what can be refused before torch is imported."""
    from t2s_lab.geometry.grid import check_resolution

    check_resolution(args.resolution)
    return check_destination(args.output)


def generate(args: argparse.Namespace) -> None:
    output = check_output(args)
    from t2s_lab.model import load

    shapes = load(args.model, args.device).sample(args.text, args.count, args.seed, prior=args.prior)
    while shapes:  # each is dropped once saved, with its mesh
        shape = shapes.pop(0)
        print(
            shape.save(output if args.count == 1 else output.with_stem(f"{output.stem}-{shape.seed}"), args.resolution)
        )


def edit(args: argparse.Namespace) -> None:
    output = check_output(args)
    from t2s_lab.model import load

    model = load(args.model, args.device)
    shape = model.open(args.text) if args.text.lower().endswith(".t2s") else model.generate(args.text, args.seed)
    print(model.edit(shape, args.edited, change=args.change, method=args.method).save(output, args.resolution))


def prepare(args: argparse.Namespace) -> None:
    from t2s_lab.data.prepare import prepare

    options = {name: getattr(args, name) for name in ("captions", "seed", "splits", "up", "front")}
    print(prepare(args.source, args.output, **options))


def train(args: argparse.Namespace) -> None:
    for setting in args.set:
        if "=" not in setting:
            raise InputError(f"--set takes NAME=VALUE, such as flow.steps=100, not {setting!r}")
    from t2s_lab.training.train import train

    settings = dict(setting.split("=", 1) for setting in args.set)
    train(
        args.stage,
        args.output,
        preset=args.preset,
        data=args.data,
        fine_tune=args.fine_tune,
        settings=settings,
        cpu=args.cpu,
    )


def make_parser() -> Parser:
    parser = Parser(prog="t2s-lab", description="Turn a sentence into a coloured 3D chair or table.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    making = Parser(add_help=False)
    making.add_argument("-o", "--output", metavar="FILE", required=True, help=", ".join(SUFFIXES))
    making.add_argument("--seed", metavar="N", type=int, default=0, help="which of the possible shapes (default: 0)")
    making.add_argument("--resolution", metavar="R", type=int, default=128, help="from 16 to 512 (default: 128)")
    making.add_argument("--model", metavar="M", default="default", help="a run's folder (default: the shipped weights)")
    making.add_argument("--device", help="such as cpu or cuda:1 (default: CUDA if there is any)")

    command = commands.add_parser("generate", parents=[making], help="make shapes from a sentence")
    command.set_defaults(run=generate)
    command.add_argument("text", metavar="TEXT", help='such as "a red office chair with arms"')
    command.add_argument("--count", metavar="N", type=int, default=1, help="over 1, each file's name ends in its seed")
    command.add_argument("--prior", help="flow, imle or regression (default: the model's own)")

    command = commands.add_parser("edit", parents=[making], help="change a shape by changing its sentence")
    command.set_defaults(run=edit)
    command.add_argument("text", metavar="TEXT", help="the original sentence, or a saved .t2s file")
    command.add_argument("edited", metavar="EDITED", help="the sentence as you want it")
    command.add_argument("--change", default="auto", help="color, shape or both (default: worked out from the words)")
    command.add_argument("--method", help="paired, cyclic, baseline1, baseline2 or baseline3 (default: the best)")

    command = commands.add_parser("prepare", help="make a data set from Text2Shape or from your own meshes")
    command.set_defaults(run=prepare)
    command.add_argument("source", metavar="SOURCE", help="the Text2Shape download, or a folder of meshes with a CSV")
    command.add_argument("-o", "--output", metavar="DIR", required=True, help="a new folder")
    command.add_argument("--captions", metavar="CSV", help="if it is not the one CSV in SOURCE")
    command.add_argument("--seed", metavar="N", type=int, default=0, help="for the 80/10/10 split (default: 0)")
    command.add_argument("--splits", metavar="DIR", help="lists of ids: train.txt, validation.txt and test.txt")
    command.add_argument("--up", metavar="AXIS", default="y", help="the meshes' up axis (default: y)")
    command.add_argument("--front", metavar="AXIS", default="z", help="their front, such as --front=-y (default: z)")

    command = commands.add_parser("train", help="train a model, or go on with a run that stopped")
    command.set_defaults(run=train)
    command.add_argument(
        "stage", metavar="STAGE", help="all, or one of autoencoder, text, joint, imle, flow, manipulation, editor"
    )
    command.add_argument("-o", "--output", metavar="RUN", required=True, help="the run's folder")
    command.add_argument("--preset", metavar="P", help="tiny, default or paper")
    command.add_argument("--data", metavar="DIR", help="a prepared data set (default: the built-in furniture)")
    command.add_argument(
        "--fine-tune", metavar="M", nargs="?", const="default", help="start from the shipped weights, or from M"
    )
    command.add_argument(
        "--set", metavar="NAME=VALUE", nargs="+", action="extend", default=[], help="override settings"
    )
    command.add_argument("--cpu", action="store_true", help="leave any GPU alone")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = make_parser().parse_args(argv)
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(f"t2s-lab: warning: {message}", file=sys.stderr)
        try:
            args.run(args)
        except (LabError, OSError) as error:
            print(f"t2s-lab: error: {error}", file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            print("t2s-lab: interrupted", file=sys.stderr)
            return 130
    return 0
