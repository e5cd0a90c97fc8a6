"""Which files a shape can be saved as."""

from pathlib import Path

from t2s_lab.errors import InputError
from t2s_lab.storage.files import PathLike

SUFFIXES = (".glb", ".ply", ".obj", ".stl", ".png", ".html", ".t2s")


def check_suffix(suffix: str) -> str:
    if suffix.lower() not in SUFFIXES:
        raise InputError(f"cannot save with the suffix {suffix!r}: use one of {', '.join(SUFFIXES)}")
    return suffix.lower()


def check_destination(path: PathLike) -> Path:
    """Refuse a path that cannot be saved to, before any work is done for it."""
    file = Path(path).expanduser()
    check_suffix(file.suffix)
    if not file.parent.is_dir():
        raise InputError(f"cannot save {path}: there is no folder {file.parent}")
    return file
