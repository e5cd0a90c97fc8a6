"""Still pictures for a notebook, which show to a reader who has no kernel."""

import io
from collections.abc import Sequence

from matplotlib import pyplot
from matplotlib.figure import Figure
from PIL import Image

from t2s_lab.geometry.sheet import png_bytes


def as_image(picture: Figure | Image.Image) -> Image.Image:
    if isinstance(picture, Image.Image):
        return picture
    buffer = io.BytesIO()
    picture.savefig(buffer, format="png")
    pyplot.close(picture)  # or the notebook would show it a second time
    return Image.open(buffer).convert("RGB")


def stacked(images: Sequence[Image.Image]) -> Image.Image:
    sheet = Image.new("RGB", (max(image.width for image in images), sum(image.height for image in images)), "white")
    top = 0
    for image in images:
        sheet.paste(image, (0, top))
        top += image.height
    return sheet


class Picture:
    """Shows as a PNG alone. A PIL image would be saved twice, as a JPEG too."""

    def __init__(self, picture: Figure | Image.Image) -> None:
        self.image = as_image(picture)

    def _repr_png_(self) -> bytes:
        return png_bytes(self.image)

    def __repr__(self) -> str:
        return "Picture"
