"""The files that a mesh refers to: materials, textures and buffers."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PureWindowsPath
from urllib.parse import unquote

import numpy as np
from PIL import Image

from t2s_lab.data.formats.files import File
from t2s_lab.data.formats.reading import reading
from t2s_lab.errors import InputError

MAX_TEXTURE_SIDE = 8192
KEPT_TEXTURE_SIDE = 1024  # ample for any grid
IMAGE_FORMATS = "PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "DDS", "PPM", "PSD", "TGA", "AVIF"


class Assets:
    """Finds files by the names that a mesh gives them, and notes the colours that could not be read.

    The names were often written on another computer, so backslashes, letter case and leading folders are forgiven:
    `C:\\Users\\Ann\\Maps\\Oak.JPG` finds `maps/oak.jpg` or `oak.jpg` beside the mesh.
    """

    def __init__(self, mesh: File) -> None:
        self.mesh = mesh
        self.notes: set[str] = set()

    def find(self, name: str) -> File | None:
        for spelling in name, unquote(name):
            path = PureWindowsPath(spelling.strip().strip('"'))
            steps = path.parts[1:] if path.anchor else path.parts
            for skipped in range(len(steps)):
                with suppress(OSError):  # such as a name that this system does not allow
                    if file := self.mesh.follow(steps[skipped:]):
                        return file
        return None

    def get(self, name: str) -> bytes:
        """The content of a file, or of a `data:` URI."""
        if name.startswith("data:"):
            return base64.b64decode(name.partition(",")[2])
        file = self.find(name)
        if file is None:
            raise InputError("it is not in the mesh's folder")
        return file.read()

    @contextmanager
    def optional(self, name: str) -> Iterator[None]:
        """For reading paint. The mesh is of use without it, so a failure only ends the block and is noted."""
        try:
            with reading(name):
                yield
        except InputError as error:
            self.notes.add(str(error))

    def texture(self, name: str) -> np.ndarray | None:
        with self.optional(name):
            return texture_pixels(self.get(name))
        return None


def texture_pixels(content: bytes, opaque: bool = False) -> np.ndarray:
    """The (height, width, 4) pixels of an image file."""
    if content.startswith(b"\xabKTX"):
        raise InputError("it is a KTX2 texture (KHR_texture_basisu), which is not supported: export PNG or JPEG")
    try:
        image: Image.Image = Image.open(io.BytesIO(content), formats=IMAGE_FORMATS)
    except Image.UnidentifiedImageError as error:
        raise InputError("the texture is damaged, or in a format that is not supported") from error
    if max(image.size) > MAX_TEXTURE_SIDE:
        raise InputError(f"the texture is {max(image.size):,} pixels across, over the limit of {MAX_TEXTURE_SIDE:,}")
    if image.mode.startswith("I;16"):  # Pillow would clip 16-bit greys to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA")
    if opaque:
        image.putalpha(255)
    return np.asarray(image.reduce(-(-max(image.size) // KEPT_TEXTURE_SIDE)))
