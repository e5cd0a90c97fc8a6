"""The course's files, and how a student gets a copy of them to work in."""

from pathlib import Path

from t2s_lab.errors import InputError
from t2s_lab.storage.files import PathLike, write_whole

PACKAGE = Path(__file__).parents[1]
HOME = PACKAGE / "material" if (PACKAGE / "material").is_dir() else PACKAGE.parent  # in a wheel, or in a clone
PATTERNS = ["notebooks/*.ipynb", "notebooks/figures/*", "notebooks/assignments/*", "docs/*.md", "docs/images/*"]
QUICKSTART = "notebooks/00_quickstart.ipynb"


def course_files() -> list[Path]:
    """The lessons, the assignments and the manual, relative to `HOME`."""
    found = (path for pattern in PATTERNS for path in HOME.glob(pattern))
    return sorted(path.relative_to(HOME) for path in found if path.is_file() and not path.name.startswith("."))


def copy_course(folder: PathLike) -> tuple[list[Path], list[Path]]:
    """Add the course's files that `folder` lacks. Whatever is there already is left as it is.

    Returns:
        The files that were copied, and those that were kept although they differ from the course's.
    """
    root, names = Path(folder), course_files()
    for parent in sorted({parent for name in names for parent in (root / name).parents}):
        if parent.exists() and not parent.is_dir():
            raise InputError(f"cannot copy the course to {folder}: {parent} is a file, not a folder")
    copied, kept = [], []
    for name in names:
        target, content = root / name, (HOME / name).read_bytes()
        if not target.exists() and not target.is_symlink():
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, content)  # half a notebook would be kept as the student's own, next time
            copied.append(name)
        elif not target.is_file() or target.read_bytes() != content:
            kept.append(name)
    return copied, kept
