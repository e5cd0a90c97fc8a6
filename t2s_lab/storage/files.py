"""Where files go, and how they are written so that a failure loses nothing."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from t2s_lab.errors import InputError

PathLike = str | os.PathLike[str]


def cache_dir() -> Path:
    """The folder for what can be made again, such as the built-in corpus. `T2S_LAB_CACHE` moves it."""
    return Path(os.environ.get("T2S_LAB_CACHE") or platformdirs.user_cache_dir("t2s-lab"))


def scratch_beside(path: Path) -> Path:
    """An unused name on the same disk as `path`, so that renaming it to `path` is atomic."""
    return path.with_name(f".{uuid.uuid4().hex[:12]}.partial")


def is_read_only(file: Path) -> bool:
    """Renaming over a file needs no permission to write it, and root has every permission, so this must be asked."""
    return file.is_file() and not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK))


def write_whole(path: PathLike, content: bytes) -> None:
    """Write all of `content` or none of it: a file that is already there survives any failure."""
    target = Path(path).expanduser().resolve()
    if is_read_only(target):
        raise InputError(f"{path} is read-only: choose another name, or allow it to be written")
    scratch = scratch_beside(target)
    try:
        with scratch.open("wb") as file:
            if target.exists():
                shutil.copymode(target, scratch)  # a private file stays private
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # name the user's file, not the scratch
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def new_folder(folder: PathLike) -> Iterator[Path]:
    """A scratch folder that becomes `folder` once the block has finished, and vanishes if it fails."""
    target = Path(folder).expanduser().resolve()
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise InputError(f"{folder} already exists and is not an empty folder: choose another")
    scratch = scratch_beside(target)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        if target.exists():  # it may be someone's working directory, so it must stay the same folder
            for child in scratch.iterdir():
                shutil.move(child, target)
        else:
            scratch.rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def check_format(found: object, newest: int, path: PathLike) -> None:
    """Refuse a stored file whose format version this release cannot read."""
    if not isinstance(found, int) or found < 1:
        raise InputError(f"{path} is damaged or was not written by t2s-lab: it has no format version")
    if found > newest:
        raise InputError(f"{path} has format {found}, but this release reads up to {newest}: upgrade t2s-lab")
