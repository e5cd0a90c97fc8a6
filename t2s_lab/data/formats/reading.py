"""What the readers of users' files share: limits on size, text, forgiving names, and one line for what goes wrong."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from bs4 import UnicodeDammit

from t2s_lab.errors import InputError

MAX_FILE_BYTES = 256 * 2**20
MAX_TRIANGLES = 2_000_000
ENCODINGS = "utf-8", "windows-1252", "latin-1"  # the last has a character for every byte


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise InputError(f"the file has {size / 2**20:,.0f} MiB, over the limit of {limit // 2**20} MiB")


def check_triangles(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise InputError(f"the mesh has more than the limit of {MAX_TRIANGLES:,} triangles: simplify it")


def decode(content: bytes) -> str:
    """Text in the encoding that its byte-order mark names, or else the first of `ENCODINGS` that fits."""
    if content.isascii():  # most lines of a mesh are, and this is far quicker
        return content.decode("ascii")
    return unicodedata.normalize("NFC", UnicodeDammit(content, user_encodings=ENCODINGS).unicode_markup or "")


def plain_name(name: str) -> str:
    """A file name in one spelling, since Windows ignores case and macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold()


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Turn any failure into an InputError that names the file. Parsers raise all sorts on a damaged one."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        if isinstance(error, InputError):
            cause = str(error)
        elif isinstance(error, OSError) and error.strerror:
            cause = error.strerror
        else:
            cause = f"it is damaged, or not in the format that its name says ({type(error).__name__}: {error})"
        raise InputError(f"cannot read {name}: {' '.join(cause.split())}") from error
