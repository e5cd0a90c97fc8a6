"""The `t2s-lab` command: it gathers the subcommands, and turns errors into one line each."""

import argparse
import io
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from t2s_lab.commands import ablations, classroom, evaluation, making, setup, training
from t2s_lab.errors import LabError


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def make_parser() -> Parser:
    parser = Parser(prog="t2s-lab", description="Turn a sentence into a coloured 3D chair or table.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for group in setup, making, training, evaluation, ablations, classroom:
        group.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(
        sys.stdout, io.TextIOWrapper
    ):  # sent to a file on Windows, it has a code page that lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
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
