"""`t2s-lab generate` and `t2s-lab edit`."""

import argparse
import os
from pathlib import Path

from t2s_lab.errors import InputError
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
    shapes = model.sample(args.text, args.count, args.seed, prior=args.prior, wlst=args.wlst, force=args.force)
    while shapes:  # each is dropped once saved, with its mesh
        shape = shapes.pop(0)
        print(
            shape.save(output if args.count == 1 else output.with_stem(f"{output.stem}-{shape.seed}"), args.resolution)
        )


def edit(args: argparse.Namespace) -> None:
    output = check_output(args)
    from t2s_lab.data.formats.meshes import MESH_SUFFIXES
    from t2s_lab.zoo.loading import load

    suffix = Path(args.source).suffix.lower()
    is_file = os.path.isfile(args.source)  # noqa: PTH113 (Path's own raises on a long sentence)
    is_mesh = suffix in (*MESH_SUFFIXES, ".nrrd") or (is_file and suffix not in ("", ".t2s"))
    if not is_mesh and (args.caption, args.up, args.front) != (None, "y", "z"):
        raise InputError("--caption, --up and --front describe a mesh file, and SOURCE is not one")
    model = load(args.model, args.device)
    if is_mesh:
        shape = model.encode(args.source, args.caption, up=args.up, front=args.front)
    elif suffix == ".t2s":
        shape = model.open(args.source)
    else:
        shape = model.generate(args.source, args.seed, force=args.force)
    print(model.edit(shape, args.edited, change=args.change, method=args.method).save(output, args.resolution))


def add_commands(commands: argparse._SubParsersAction) -> None:
    making = argparse.ArgumentParser(add_help=False)
    making.add_argument("-o", "--output", metavar="FILE", required=True, help=", ".join(SUFFIXES))
    making.add_argument("--seed", metavar="N", type=int, default=0, help="which of the possible shapes (default: 0)")
    making.add_argument("--resolution", metavar="R", type=int, default=128, help="from 16 to 512 (default: 128)")
    making.add_argument(
        "--model", metavar="M", default="default", help="default, shape-imle, voxel-gan or a run's folder"
    )
    making.add_argument("--force", action="store_true", help="draw even what the model would refuse")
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
    command.add_argument("source", metavar="SOURCE", help="the original sentence, a saved .t2s file or a mesh file")
    command.add_argument("edited", metavar="EDITED", help="the sentence as you want it")
    command.add_argument("--caption", metavar="TEXT", help="what a mesh is now, such as 'a chair with arms'")
    command.add_argument("--up", metavar="AXIS", default="y", help="a mesh's axis that points up (default: y)")
    command.add_argument("--front", metavar="AXIS", default="z", help="the one that points to its front (default: z)")
    command.add_argument("--change", default="auto", help="color, shape or both (default: worked out from the words)")
    command.add_argument("--method", help="paired, cyclic, baseline1, baseline2 or baseline3 (default: the best)")
