"""`t2s-lab generate` and `t2s-lab edit`."""

import argparse
from pathlib import Path

from t2s_lab.storage.destinations import SUFFIXES, check_destination


def check_output(args: argparse.Namespace) -> Path:
    """Refuse what can be refused before torch is imported."""
    from t2s_lab.geometry.grid import check_resolution

    check_resolution(args.resolution)
    return check_destination(args.output)


def generate(args: argparse.Namespace) -> None:
    output = check_output(args)
    from t2s_lab.zoo.loading import load

    model = load(args.model, args.device, stage=args.stage)
    shapes = model.sample(args.text, args.count, args.seed, prior=args.prior, wlst=args.wlst)
    while shapes:  # each is dropped once saved, with its mesh
        shape = shapes.pop(0)
        print(
            shape.save(output if args.count == 1 else output.with_stem(f"{output.stem}-{shape.seed}"), args.resolution)
        )


def edit(args: argparse.Namespace) -> None:
    output = check_output(args)
    from t2s_lab.zoo.loading import load

    model = load(args.model, args.device)
    shape = model.open(args.text) if args.text.lower().endswith(".t2s") else model.generate(args.text, args.seed)
    print(model.edit(shape, args.edited, change=args.change, method=args.method).save(output, args.resolution))


def add_commands(commands: argparse._SubParsersAction) -> None:
    making = argparse.ArgumentParser(add_help=False)
    making.add_argument("-o", "--output", metavar="FILE", required=True, help=", ".join(SUFFIXES))
    making.add_argument("--seed", metavar="N", type=int, default=0, help="which of the possible shapes (default: 0)")
    making.add_argument("--resolution", metavar="R", type=int, default=128, help="from 16 to 512 (default: 128)")
    making.add_argument(
        "--model", metavar="M", default="default", help="default, shape-imle, voxel-gan or a run's folder"
    )
    making.add_argument("--device", help="such as cpu or cuda:1 (default: CUDA if there is any)")

    command = commands.add_parser("generate", parents=[making], help="make shapes from a sentence")
    command.set_defaults(run=generate)
    command.add_argument("text", metavar="TEXT", help='such as "a red office chair with arms"')
    command.add_argument("--count", metavar="N", type=int, default=1, help="over 1, each file's name ends in its seed")
    command.add_argument("--prior", help="flow, imle or regression (default: the model's own)")
    command.add_argument("--no-wlst", dest="wlst", action="store_false", help="decode without reading the words")
    command.add_argument("--stage", help="of the voxel GAN: stage1, v0 or v1 (default: the best)")

    command = commands.add_parser("edit", parents=[making], help="change a shape by changing its sentence")
    command.set_defaults(run=edit)
    command.add_argument("text", metavar="TEXT", help="the original sentence, or a saved .t2s file")
    command.add_argument("edited", metavar="EDITED", help="the sentence as you want it")
    command.add_argument("--change", default="auto", help="color, shape or both (default: worked out from the words)")
    command.add_argument("--method", help="paired, cyclic, baseline1, baseline2 or baseline3 (default: the best)")
