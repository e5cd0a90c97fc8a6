"""`t2s-lab start` and `t2s-lab doctor`."""

import argparse
from pathlib import Path

from t2s_lab.course.material import QUICKSTART, copy_course
from t2s_lab.errors import LabError


def start(args: argparse.Namespace) -> None:
    folder = Path(args.folder).expanduser().resolve()
    copied, kept = copy_course(folder)
    print(f"The course is in {folder} (files added: {len(copied)}).")
    if kept:
        print("Your own versions of these were kept. For a fresh copy of one, rename yours and run this again.")
        print(*(f"  {name}" for name in kept), sep="\n")
    if not args.copy_only:
        from jupyterlab.labapp import LabApp

        options = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{QUICKSTART}", "--allow-root"]
        LabApp.launch_instance(options + ["--no-browser"] * args.no_browser)


def doctor(args: argparse.Namespace) -> None:
    if args.gpu:
        from t2s_lab.commands.doctor_gpu import examine
    else:
        from t2s_lab.commands.doctor import examine

    failed = []
    for name, text, remedy in examine():
        print(f"{'FAIL' if remedy else 'ok':6}{name:14}{text}", flush=True)
        if remedy:
            print(f"{'':20}To fix it: {remedy}")
            failed.append(name)
    if failed:
        raise LabError(f"not ready: start with the {failed[0]}, as one problem can cause the later ones")


def add_commands(commands: argparse._SubParsersAction) -> None:
    command = commands.add_parser("start", help="copy the course to a folder, keeping your work, and open it")
    command.set_defaults(run=start)
    command.add_argument("folder", metavar="DIR", nargs="?", default="t2s-course", help="(default: t2s-course)")
    command.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    command.add_argument("--no-browser", action="store_true", help="only print JupyterLab's address")

    command = commands.add_parser("doctor", help="check the installation, and download the text encoder if need be")
    command.set_defaults(run=doctor)
    command.add_argument("--gpu", action="store_true", help="check the GPU instead: every model and stage, with times")
