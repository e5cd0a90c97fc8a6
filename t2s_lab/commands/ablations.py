"""`t2s-lab ablate`."""

import argparse


def ablate(args: argparse.Namespace) -> None:
    from t2s_lab.evaluation.ablations.study import ablate
    from t2s_lab.evaluation.ablations.tables import COLUMNS, TABLES
    from t2s_lab.evaluation.report import table

    results = ablate(args.output, args.scale, args.limit, args.only, args.cpu)
    for name, layout in TABLES.items():
        if cells := [[cell.replace("±", "+-") for cell in row] for row in results.cells(name)]:
            header = ["", *(COLUMNS[metric].label for metric in layout.metrics)]
            print(f"\n{layout.title}\n\n{table([header, *cells])}")
    print(f"\nWrote {results.folder / 'results.json'}")


def add_commands(commands: argparse._SubParsersAction) -> None:
    command = commands.add_parser("ablate", help="train and score both papers' ablations, or go on with them")
    command.set_defaults(run=ablate)
    command.add_argument("-o", "--output", metavar="DIR", required=True, help="for the runs and results.json")
    command.add_argument(
        "--scale", metavar="X", type=float, help="multiplies the steps; under 1, the corpus too (default: 1)"
    )
    command.add_argument("--limit", metavar="N", type=int, help="test shapes, or edits, for each row (default: 500)")
    command.add_argument(
        "--only", metavar="NAME", nargs="+", default=[], help="tables or rows, such as priors, or shipped"
    )
    command.add_argument("--cpu", action="store_true", help="leave any GPU alone")
