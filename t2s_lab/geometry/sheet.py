"""Many shapes in one labelled picture. A page can hold only a few live 3D views, but any number of these."""

import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from t2s_lab.errors import InputError
from t2s_lab.geometry.render import BACKGROUND, render
from t2s_lab.geometry.surface import Surface

LABEL_LINES = 3
INK = (45, 50, 60)

Font = ImageFont.FreeTypeFont


@cache
def label_font(size: int) -> Font:
    """matplotlib's DejaVu Sans, which has the accents, signs, Greek and Cyrillic that Pillow's own font lacks."""
    import matplotlib  # slow to import, and only labels need it

    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), size)


def contact_sheet(
    surfaces: Iterable[Surface], labels: Iterable[str] | None = None, columns: int = 6, size: int = 192
) -> Image.Image:
    """Pictures `size` wide in rows of `columns`, each above its label. A generator holds one mesh at a time."""
    if columns < 1:
        raise InputError(f"columns must be at least 1, not {columns}")
    pictures = [render(surface, size) for surface in surfaces]
    texts = [""] * len(pictures) if labels is None else list(labels)
    if not pictures:
        raise InputError("a contact sheet needs at least one shape")
    if len(texts) != len(pictures):
        raise InputError(f"there are {len(pictures)} shapes but {len(texts)} labels")

    font_size = max(10, size // 18)
    font, leading = label_font(font_size), font_size + 4
    wrapped = [wrap(text, font, size - font_size) for text in texts]
    most_lines = max(map(len, wrapped))
    height = size + (most_lines * leading + leading // 2 if most_lines else 0)
    columns = min(columns, len(pictures))
    sheet = Image.new("RGB", (columns * size, -(-len(pictures) // columns) * height), BACKGROUND)

    draw = ImageDraw.Draw(sheet)
    for index, (picture, lines) in enumerate(zip(pictures, wrapped)):
        left, top = index % columns * size, index // columns * height
        sheet.paste(picture, (left, top))
        for number, line in enumerate(lines):
            draw.text((left + size / 2, top + size + number * leading), line, INK, font, anchor="ma")
    return sheet


def wrap(text: str, font: Font, width: float) -> list[str]:
    """Break `text` into lines at most `width` pixels wide. An ellipsis ends what is too long."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == LABEL_LINES or font.getlength(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [_shorten(line, font, width) for line in lines]


def _shorten(line: str, font: Font, width: float) -> str:
    if font.getlength(line) <= width:
        return line
    kept = 0
    while font.getlength(line[: kept + 1] + "…") <= width:
        kept += 1
    return line[:kept].rstrip() + "…"


def png_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()
