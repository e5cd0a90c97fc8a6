"""The files that a mesh refers to: materials, textures and buffers."""

import io
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

import numpy as np
from PIL import Image

from t2s_lab.data.formats.reading import check_size, plain_name, reading
from t2s_lab.errors import InputError

MAX_TEXTURE_SIDE = 8192
KEPT_TEXTURE_SIDE = 1024  # ample for any grid


class Assets:
    """Finds files by the names that a mesh gives them, but only in its folder or `root`, and notes any failure.

    The names were often written on another computer, so backslashes, letter case and leading folders are forgiven:
    `C:\\Users\\Ann\\Maps\\Oak.JPG` finds `maps/oak.jpg` or `oak.jpg` beside the mesh.
    """

    def __init__(self, mesh: Path, root: Path) -> None:
        self.folder, self.root = mesh.parent.resolve(), root.resolve()
        self.notes: set[str] = set()

    def find(self, name: str) -> Path | None:
        for spelling in name, unquote(name):
            steps = PureWindowsPath(spelling.strip().strip('"')).parts
            for skipped in range(len(steps)):
                path = self._follow(steps[skipped:])
                if path and path.is_file():
                    return path
        return None

    def get(self, name: str) -> bytes:
        """A file's content. trimesh asks by this method or by indexing, and may swallow the error: hence the note."""
        try:
            with reading(name):
                path = self.find(name)
                if path is None:
                    raise InputError("it is not in the mesh's folder")
                check_size(path.stat().st_size)
                return path.read_bytes()
        except InputError as error:
            self.notes.add(str(error))
            raise

    __getitem__ = get

    def texture(self, name: str) -> np.ndarray | None:
        """An image's pixels. Without them the mesh is still of use, so a failure is only noted."""
        try:
            content = self.get(name)
            with reading(name):
                return texture_pixels(Image.open(io.BytesIO(content)))
        except InputError as error:
            self.notes.add(str(error))
            return None

    def _follow(self, steps: tuple[str, ...]) -> Path | None:
        path = self.folder
        for step in steps:
            entries = {entry.name: entry for entry in path.iterdir()} if path.is_dir() else {}
            entries = {plain_name(name): entry for name, entry in entries.items()} | entries | {"..": path.parent}
            entry = entries.get(step) or entries.get(plain_name(step))
            if entry is None or not any(map(entry.resolve().is_relative_to, (self.folder, self.root))):
                return None
            path = entry
        return path


def texture_pixels(image: Image.Image) -> np.ndarray:
    """The (height, width, 4) pixels of an image that has been opened but not yet decoded."""
    if max(image.size) > MAX_TEXTURE_SIDE:
        raise InputError(f"a texture is {max(image.size):,} pixels across, over the limit of {MAX_TEXTURE_SIDE:,}")
    if image.mode.startswith("I;16"):  # Pillow would clip 16-bit greys to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.asarray(image.convert("RGBA").reduce(-(-max(image.size) // KEPT_TEXTURE_SIDE)))
