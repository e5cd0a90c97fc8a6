"""Find the shapes and the captions in a folder or a zip. Nothing is ever unpacked onto the disk."""

import glob
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from t2s_lab.data.formats.meshes import MESH_SUFFIXES
from t2s_lab.data.formats.reading import MAX_FILE_BYTES, check_size, plain_name, reading
from t2s_lab.errors import InputError

TEXT2SHAPE_CSV = "captions.tablechair.csv"
SIZE_PREFERENCE = {"64": 0, "128": 1}  # for a download that holds a shape at several resolutions


class File(NamedTuple):
    """A file on the disk or in a zip."""

    name: PurePosixPath  # within the source; a zip counts as a folder
    size: int
    content: Callable[[], bytes]
    zipped: bool = False

    @classmethod
    def on_disk(cls, path: Path, name: PurePosixPath) -> "File":
        return cls(name, path.stat().st_size if path.is_file() else 0, path.read_bytes)

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        check_size(self.size, limit)
        return self.content()


class Source:
    """The shape files in a folder or a zip, by id. Zips stay open until `stack` is closed.

    A shape's id is Text2Shape's model id for a file laid out as `<id>/<id>.nrrd`, and otherwise its path.
    """

    def __init__(self, path: Path, stack: ExitStack) -> None:
        if not path.is_dir() and not (path.is_file() and path.suffix.lower() == ".zip"):
            raise InputError(f"{path} is not a folder or a zip" if path.exists() else f"{path} does not exist")
        self.path = path
        files = sorted(_files(path, stack), key=_preference)
        self.tables = [file for file in files if file.suffix == ".csv"]
        self.shapes: dict[str, File] = {}
        for file in files:
            if file.suffix == ".nrrd" and file.name.stem == file.name.parent.name:
                self.shapes.setdefault(file.name.stem, file)
            elif file.suffix == ".nrrd" or (file.suffix in MESH_SUFFIXES and not file.zipped):
                self.shapes[str(file.name)] = file
        if not self.shapes:
            raise InputError(
                f"{path} holds no .nrrd file and no mesh ({', '.join(MESH_SUFFIXES)}): unpack zipped meshes"
            )

        self._ids: dict[str, set[str]] = defaultdict(set)
        for shape_id, file in self.shapes.items():
            for spelling in file.name, file.name.with_suffix(""):
                steps = _steps(str(path.absolute() / spelling))
                for skipped in range(len(steps)):
                    self._ids["/".join(steps[skipped:])].add(shape_id)

    def matches(self, name: str) -> set[str]:
        """The ids that a name may mean: it can leave out the suffix and leading folders, and be in any case."""
        return {name} if name in self.shapes else self._ids.get("/".join(_steps(name)), set())

    def captions(self) -> File:
        """The only CSV, or the only one whose name starts with `captions`, or else Text2Shape's beside the source."""
        tables = [file for file in self.tables if file.name.name.lower().startswith("captions")] or self.tables
        if len(tables) > 1:
            names = ", ".join(str(file.name) for file in tables[:3])
            raise InputError(f"{self.path} holds {len(tables)} CSV files ({names}): choose one with --captions")
        beside = self.path.absolute().parent / TEXT2SHAPE_CSV
        if not tables and not beside.is_file():
            raise InputError(f"{self.path} holds no CSV of captions: give one with --captions")
        return tables[0] if tables else File.on_disk(beside, PurePosixPath(beside.name))


def _files(source: Path, stack: ExitStack) -> Iterator[File]:
    """All the files but hidden ones, such as the `._chair.glb` that macOS leaves, and Excel's `~$` locks."""

    def hidden(name: PurePosixPath) -> bool:
        return any(step.startswith((".", "~$")) and step != ".." for step in name.parts)

    found = glob.glob("**", root_dir=source, recursive=True)  # noqa: PTH207 (Path.rglob skips linked folders)
    for entry in found if source.is_dir() else [""]:
        path, name = source / entry, PurePosixPath(Path(entry).as_posix())
        if hidden(name) or path.is_dir():
            continue
        if path.suffix.lower() != ".zip":
            yield File.on_disk(path, name)
            continue
        with reading(path):
            archive = stack.enter_context(zipfile.ZipFile(path))
        for member in archive.infolist():
            inner = name / member.filename.replace("\\", "/")
            if not hidden(inner) and not member.is_dir():
                yield File(inner, member.file_size, partial(_unzip, archive, member), zipped=True)


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size)  # never more than the size that was checked


def _preference(file: File) -> tuple[int, bool, str]:
    size = re.search(r"div_(\d+)_solid", str(file.name))
    return SIZE_PREFERENCE.get(size[1] if size else "", 2), file.zipped, str(file.name)


def _steps(name: str) -> tuple[str, ...]:
    """A path's parts, however its slashes, case and accents were typed."""
    return tuple(step for step in re.split(r"[/\\]", plain_name(name)) if step.strip("."))
