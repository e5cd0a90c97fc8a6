"""Still pictures for a notebook, which show to a reader who has no kernel."""

import base64
import io
from collections.abc import Sequence

from matplotlib import pyplot
from matplotlib.figure import Figure
from PIL import Image, ImageDraw

from t2s_lab.geometry.sheet import INK, label_font, png_bytes, wrap


def as_image(picture: "Figure | Image.Image | Picture") -> Image.Image:
    if isinstance(picture, Picture):
        return picture.image
    if isinstance(picture, Image.Image):
        return picture
    buffer = io.BytesIO()
    picture.savefig(buffer, format="png")
    pyplot.close(picture)  # or the notebook would show it a second time
    return Image.open(buffer).convert("RGB")


def png_base64(picture: Image.Image) -> str:
    return base64.b64encode(png_bytes(picture)).decode()


def stacked(images: Sequence[Image.Image]) -> Image.Image:
    sheet = Image.new("RGB", (max(image.width for image in images), sum(image.height for image in images)), "white")
    top = 0
    for image in images:
        sheet.paste(image, (0, top))
        top += image.height
    return sheet


def written(text: str, width: int) -> Image.Image:
    """Text as a picture."""
    font = label_font(13)
    lines = [line for paragraph in text.splitlines() for line in wrap(paragraph, font, width - 8)]
    picture = Image.new("RGB", (width, 19 * len(lines) + 8), "white")
    for number, line in enumerate(lines):
        ImageDraw.Draw(picture).text((4, 2 + 19 * number), line, INK, font)
    return picture


class Picture:
    """Shows as a PNG alone. A PIL image would be saved twice, as a JPEG too."""

    def __init__(self, picture: "Figure | Image.Image | Picture") -> None:
        self.image: Image.Image = as_image(picture)

    def _repr_png_(self) -> bytes:
        return png_bytes(self.image)

    def __repr__(self) -> str:
        return "Picture"


def compact(image: Image.Image) -> Picture:
    """In 256 colours, which takes a third of the space in a saved notebook."""
    return Picture(image.quantize(method=Image.Quantize.FASTOCTREE))
