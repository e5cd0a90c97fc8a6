"""Find the shapes and the captions in a folder or a zip."""

import glob
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from t2s_lab.data.formats.files import DiskFile, File, ZippedFile, zipped_files
from t2s_lab.data.formats.meshes import MESH_SUFFIXES
from t2s_lab.data.formats.reading import plain_name, reading
from t2s_lab.errors import InputError

TEXT2SHAPE_CSV = "captions.tablechair.csv"
SIZE_PREFERENCE = {"64": 0, "128": 1}  # for a download that holds a shape at several resolutions
# The paths that hold a model id, and the axis that the shapes there face once they are read.
MODEL_LAYOUTS = {
    re.compile(r"/([^/]+)/\1\.(?i:nrrd)$"): "z",  # Text2Shape
    re.compile(r"/([^/]+)/models/model_normalized\.\w+$"): "-z",  # ShapeNetCore v2
    re.compile(r"/\d{8}(?:\.zip)?/([^/]+)/model\.obj$"): "x",  # ShapeNetCore v1, in a category's folder
}
NAMELESS = "model", "scene"  # such a file goes by its folder's name too


class Source:
    """The shape files in a folder or a zip, by id. Zips stay open until `stack` is closed.

    A shape's id is its model id in Text2Shape's and ShapeNet's layouts, and otherwise its path.
    """

    def __init__(self, path: Path, stack: ExitStack) -> None:
        if not path.is_dir() and not (path.is_file() and path.suffix.lower() == ".zip"):
            raise InputError(f"{path} is not a folder or a zip" if path.exists() else f"{path} does not exist")
        self.path = path
        files = sorted(_files(path, stack), key=_preference)
        self.tables = [file for file in files if file.suffix == ".csv"]
        self.shapes: dict[str, File] = {}
        self.fronts: dict[str, str] = {}
        self._ids: dict[str, set[str]] = defaultdict(set)
        for file in files:
            if file.suffix in (".nrrd", *MESH_SUFFIXES):
                self._add(file)
        if not self.shapes:
            raise InputError(f"{path} holds no .nrrd file and no mesh ({', '.join(MESH_SUFFIXES)})")

    def _add(self, file: File) -> None:
        whole = PurePosixPath(self.path.absolute().as_posix(), file.name)
        model = next((found for layout in MODEL_LAYOUTS if (found := layout.search(str(whole)))), None)
        shape_id = model[1] if model else str(file.name)
        self.shapes.setdefault(shape_id, file)
        self.fronts.setdefault(shape_id, MODEL_LAYOUTS[model.re] if model else "z")
        self._ids[plain_name(shape_id)].add(shape_id)
        for spelling in whole, whole.with_suffix(""), *([whole.parent] if whole.stem.lower() in NAMELESS else []):
            steps = _steps(str(spelling))
            for skipped in range(len(steps)):
                self._ids["/".join(steps[skipped:])].add(shape_id)

    def matches(self, name: str) -> set[str]:
        """The ids that a name may mean: it can leave out the suffix and leading folders, and be in any case.

        A download often lies beside its unpacked copy, so files on the disk hide those in zips.
        """
        ids = {name} if name in self.shapes else self._ids.get("/".join(_steps(name)), set())
        return {each for each in ids if isinstance(self.shapes[each], DiskFile)} or ids

    def captions(self) -> File:
        """The only CSV, or the only one whose name starts with `captions`, or else Text2Shape's beside the source."""
        tables = [file for file in self.tables if file.name.name.lower().startswith("captions")] or self.tables
        if len(tables) > 1:
            names = ", ".join(str(file.name) for file in tables[:3])
            raise InputError(f"{self.path} holds {len(tables)} CSV files ({names}): choose one with --captions")
        beside = self.path.absolute().parent / TEXT2SHAPE_CSV
        if not tables and not beside.is_file():
            raise InputError(f"{self.path} holds no CSV of captions: give one with --captions")
        return tables[0] if tables else DiskFile(PurePosixPath(beside.name), beside)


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
            yield DiskFile(name, path, source)
            continue
        with reading(path):
            archive = stack.enter_context(zipfile.ZipFile(path))
        yield from (file for file in zipped_files(archive, name) if not hidden(file.name))


def _preference(file: File) -> tuple[bool, int, bool, str]:
    """Of the files with one model id, the first is used."""
    size = re.search(r"div_(\d+)_solid", str(file.name))
    rank = SIZE_PREFERENCE.get(size[1] if size else "", 2)
    return file.suffix != ".nrrd", rank, isinstance(file, ZippedFile), str(file.name)


def _steps(name: str) -> tuple[str, ...]:
    """A path's parts, however its slashes, case and accents were typed."""
    return tuple(step for step in re.split(r"[/\\]", plain_name(name)) if step.strip("."))
