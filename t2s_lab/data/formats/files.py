"""A user's file, on the disk or in a zip, and the files that it may refer to. Nothing is unpacked onto the disk."""

import posixpath
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from t2s_lab.data.formats.reading import MAX_FILE_BYTES, check_size, plain_name
from t2s_lab.storage.files import PathLike

TEXTURE_FOLDERS = "images", "textures", "maps"  # ShapeNet's models/model_normalized.obj uses ../images/texture0.jpg
IMAGE_SUFFIXES = ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".tga", ".dds"


@dataclass
class File(ABC):
    name: PurePosixPath  # for messages and ids; a zip counts as a folder

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    @abstractmethod
    def read(self, limit: int = MAX_FILE_BYTES) -> bytes: ...

    @abstractmethod
    def follow(self, steps: Sequence[str]) -> "File | None":
        """The file that a path leads to from this file's folder, in any letter case, if it is within bounds."""


@dataclass
class DiskFile(File):
    """It may refer to what lies in its own folder or in `root`, the folder that the user gave.

    A file that was given alone has no `root`, and may refer to images in the `TEXTURE_FOLDERS` beside its folder.
    """

    path: Path
    root: Path | None = None

    @classmethod
    def alone(cls, path: PathLike) -> "DiskFile":
        return cls(PurePosixPath(Path(path).as_posix()), Path(path).expanduser())

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        check_size(self.path.stat().st_size, limit)
        return self.path.read_bytes()

    def follow(self, steps: Sequence[str]) -> File | None:
        path = self.path.parent.resolve()
        for step in steps:
            if not path.is_dir():
                return None
            if not (path / step).exists():
                step = next((each.name for each in path.iterdir() if plain_name(each.name) == plain_name(step)), step)
            path = (path / step).resolve()
        return DiskFile(PurePosixPath(*steps), path, self.root) if self._may_read(path) and path.is_file() else None

    def _may_read(self, path: Path) -> bool:
        folder = self.path.parent.resolve()
        if path.is_relative_to(folder):
            return True
        if self.root is not None:
            return path.is_relative_to(self.root.resolve())
        beside = path.is_relative_to(folder.parent) and path.relative_to(folder.parent).parts[:1]
        return bool(beside and beside[0].lower() in TEXTURE_FOLDERS and path.suffix.lower() in IMAGE_SUFFIXES)


@dataclass
class ZippedFile(File):
    """It may refer to the other members of its zip."""

    archive: zipfile.ZipFile
    member: zipfile.ZipInfo
    members: Mapping[str, File]  # by plain name

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        check_size(self.member.file_size, limit)
        with self.archive.open(self.member) as file:
            return file.read(self.member.file_size)  # never more than the size that was checked

    def follow(self, steps: Sequence[str]) -> File | None:
        return self.members.get(plain_name(posixpath.normpath(self.name.parent.joinpath(*steps))))


def zipped_files(archive: zipfile.ZipFile, name: PurePosixPath) -> list[File]:
    """The files in a zip that is called `name`."""
    members: dict[str, File] = {}
    files: list[File] = [
        ZippedFile(name / member.filename.replace("\\", "/").lstrip("/"), archive, member, members)
        for member in archive.infolist()
        if not member.is_dir()
    ]
    members.update((plain_name(str(file.name)), file) for file in files)
    return files
