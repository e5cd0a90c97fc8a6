"""`t2s-lab prepare` and `t2s-lab train`."""

import argparse

from t2s_lab.errors import InputError


def prepare(args: argparse.Namespace) -> None:
    from t2s_lab.data.prepare import prepare

    options = {name: getattr(args, name) for name in ("captions", "seed", "splits", "up", "front")}
    print(prepare(args.source, args.output, **options))


def train(args: argparse.Namespace) -> None:
    for setting in args.set:
        if "=" not in setting:
            raise InputError(f"--set takes NAME=VALUE, such as flow.steps=100, not {setting!r}")
    from t2s_lab.layers.devices import default_device, device_name
    from t2s_lab.training.train import train

    settings = dict(setting.split("=", 1) for setting in args.set)
    print(f"Training on {'the CPU' if args.cpu else device_name(default_device())}.", flush=True)
    train(
        args.stage,
        args.output,
        preset=args.preset,
        data=args.data,
        fine_tune=args.fine_tune,
        settings=settings,
        cpu=args.cpu,
    )


def add_commands(commands: argparse._SubParsersAction) -> None:
    command = commands.add_parser("prepare", help="make a data set from Text2Shape or from your own meshes")
    command.set_defaults(run=prepare)
    command.add_argument("source", metavar="SOURCE", help="the Text2Shape download, or a folder of meshes with a CSV")
    command.add_argument("-o", "--output", metavar="DIR", required=True, help="a new folder")
    command.add_argument("--captions", metavar="CSV", help="if it is not the one CSV in SOURCE")
    command.add_argument("--seed", metavar="N", type=int, default=0, help="for the 80/10/10 split (default: 0)")
    command.add_argument("--splits", metavar="DIR", help="a folder with train.txt and so on, or a data set to follow")
    command.add_argument("--up", metavar="AXIS", default="y", help="the meshes' up axis (default: y)")
    command.add_argument("--front", metavar="AXIS", help="their front, such as --front=-y (default: z, or ShapeNet's)")

    command = commands.add_parser("train", help="train a model, or go on with a run that stopped")
    command.set_defaults(run=train)
    command.add_argument(
        "stage", metavar="STAGE", help="all (the implicit model), gan, or one stage of either, such as flow"
    )
    command.add_argument("-o", "--output", metavar="RUN", required=True, help="the run's folder")
    command.add_argument("--preset", metavar="P", help="tiny, default, all-kinds, shape-imle or paper")
    command.add_argument("--data", metavar="DIR", help="a prepared data set (default: the built-in furniture)")
    command.add_argument(
        "--fine-tune", metavar="M", nargs="?", const="default", help="start from the shipped weights, or from M"
    )
    command.add_argument(
        "--set", metavar="NAME=VALUE", nargs="+", action="extend", default=[], help="override settings"
    )
    command.add_argument("--cpu", action="store_true", help="leave any GPU alone")
