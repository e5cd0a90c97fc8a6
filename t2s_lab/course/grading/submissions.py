"""What a class handed in: notebooks under any name, in folders and in zip files. Only their code is read."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from t2s_lab.errors import InputError

LARGEST = 100_000_000  # bytes. Saved 3D views make a notebook large.
LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)  # a locked zip raises RuntimeError

File = Path | zipfile.Path


class Submission(NamedTuple):
    name: str  # its path in the folder of submissions
    cells: dict[int, str]  # the code, by the cell's place in the notebook
    fault: str = ""  # why there is nothing to grade


def code_cells(content: bytes) -> dict[int, str]:
    if not content.strip():
        raise InputError("the file is empty")
    if len(content) > LARGEST:
        raise InputError(f"the file is over {LARGEST // 10**6} MB: clear its outputs")
    try:
        cells = enumerate(json.loads(content)["cells"], 1)
        return {number: "".join(cell["source"]) for number, cell in cells if cell["cell_type"] == "code"}
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        if b'"cells"' in content[:1000]:
            raise InputError("the notebook is damaged or cut short: ask for it again") from error
        raise InputError("not a notebook: ask for the .ipynb file") from error


def read(file: File, name: str) -> Submission:
    try:
        with file.open("rb") as stream:
            return Submission(name, code_cells(stream.read(LARGEST + 1)))
    except InputError as error:
        return Submission(name, {}, str(error))


def children(folder: File) -> list[File]:
    kept = (child for child in folder.iterdir() if not child.name.startswith(".") and child.name not in LITTER)
    return sorted(kept, key=lambda child: child.name)


def is_zip(file: File) -> bool:
    return file.is_file() and file.name.lower().endswith(".zip")


def notebooks_in(entry: File, name: str, handed_in: bool, unzip: bool = True) -> Iterator[Submission]:
    """A file that was handed in by itself is read whatever its name. Within a folder, only notebooks are."""
    try:
        if isinstance(entry, Path) and entry.is_symlink():  # it could lead to the solution
            if handed_in or ".ipynb" in entry.name.lower():
                yield Submission(name, {}, "a link, which is not followed")
        elif entry.is_dir():
            for child in children(entry):
                yield from notebooks_in(child, f"{name}/{child.name}", False, unzip)
        elif unzip and is_zip(entry):
            with entry.open("rb") as stream, zipfile.ZipFile(stream) as archive:
                yield from notebooks_in(zipfile.Path(archive), name, False, unzip=False)
        elif entry.is_file() and (handed_in or ".ipynb" in entry.name.lower()):
            yield read(entry, name)
    except UNREADABLE as error:
        yield Submission(name, {}, f"cannot be opened ({error})")


def open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise InputError(f"{path} is damaged or is not a zip: download it again") from error


def at_least_one_each(entries: list[File]) -> list[Submission]:
    """So that nobody goes missing."""
    found = ((entry.name, list(notebooks_in(entry, entry.name, True))) for entry in entries)
    return [each for name, notebooks in found for each in notebooks or [Submission(name, {}, "holds no notebook")]]


def find_submissions(source: Path) -> list[Submission]:
    """From a class's folder, a zip of that folder, or a single file."""
    if not source.exists():
        raise InputError(f"there is no folder or file called {source}")
    if is_zip(source):
        with open_zip(source) as archive:
            entries = children(zipfile.Path(archive))
            wrapped = len(entries) == 1 and entries[0].is_dir()  # the folder was zipped, and not its contents
            submissions = at_least_one_each(children(entries[0]) if wrapped else entries)
    else:
        submissions = at_least_one_each(children(source) if source.is_dir() else [source])
    if not submissions:
        raise InputError(f"{source} holds no submissions")
    return submissions
