"""Colours and materials."""

import colorsys
from typing import NamedTuple

from t2s_lab.data.furniture.chance import Chance

# For each colour and shade, the ranges of hue (degrees), saturation and value.
SHADES: dict[str, dict[str, tuple[float, ...]]] = {
    "brown": {
        "": (20, 31, 0.52, 0.7, 0.45, 0.62),
        "dark": (17, 27, 0.52, 0.68, 0.27, 0.37),
        "light": (28, 36, 0.4, 0.53, 0.72, 0.85),
    },
    "grey": {
        "": (210, 220, 0, 0.04, 0.48, 0.62),
        "dark": (210, 220, 0, 0.05, 0.32, 0.39),
        "light": (210, 220, 0, 0.04, 0.69, 0.76),
    },
    "black": {"": (210, 220, 0, 0.08, 0.08, 0.14)},
    "white": {"": (40, 50, 0, 0.03, 0.92, 0.97)},
    "beige": {"": (36, 43, 0.2, 0.3, 0.82, 0.9)},
    "red": {
        "": (-5, 3, 0.78, 0.88, 0.68, 0.82),
        "dark": (-12, -2, 0.75, 0.86, 0.4, 0.5),
        "light": (-2, 4, 0.76, 0.86, 0.9, 0.97),
    },
    "blue": {
        "": (212, 226, 0.65, 0.82, 0.62, 0.82),
        "dark": (218, 230, 0.62, 0.8, 0.33, 0.45),
        "light": (198, 210, 0.36, 0.5, 0.85, 0.95),
    },
    "green": {
        "": (108, 140, 0.58, 0.75, 0.52, 0.66),
        "dark": (115, 148, 0.55, 0.75, 0.28, 0.38),
        "light": (88, 110, 0.42, 0.6, 0.76, 0.87),
    },
    "olive": {"": (72, 82, 0.55, 0.7, 0.42, 0.54)},
    "teal": {"": (172, 186, 0.65, 0.82, 0.52, 0.72)},
    "yellow": {
        "": (49, 55, 0.72, 0.86, 0.88, 0.96),
        "dark": (47, 51, 0.75, 0.86, 0.72, 0.8),
        "light": (51, 57, 0.46, 0.56, 0.94, 0.98),
    },
    "gold": {"": (43, 47, 0.64, 0.74, 0.77, 0.84)},
    "orange": {"": (23, 31, 0.8, 0.92, 0.88, 0.97)},
    "purple": {
        "": (272, 290, 0.55, 0.72, 0.52, 0.68),
        "dark": (272, 295, 0.58, 0.72, 0.33, 0.42),
        "light": (266, 280, 0.28, 0.38, 0.8, 0.9),
    },
    "pink": {
        "": (328, 342, 0.38, 0.52, 0.9, 0.97),
        "dark": (322, 334, 0.66, 0.78, 0.8, 0.9),
        "light": (338, 348, 0.22, 0.3, 0.94, 0.98),
    },
    "clear": {"": (190, 203, 0.2, 0.28, 0.82, 0.9)},
}
ORDINARY = ("brown", "grey", "black", "white", "beige", "clear")
ANY_COLOR = "brown|grey|black|white|red|blue|green|yellow|orange|purple|pink|beige:0.4|teal:0.4|olive:0.25|gold:0.25"
VIVID = "red:5|blue:5|green:4|yellow:2|orange:2|purple:2|pink:2|teal|olive:0.6"
COLORS_OF = {
    "wood": "brown:80|black:5|white:5|grey:4|beige:2|vivid:6",
    "metal": "grey:58|black:28|white:6|gold:4|vivid:4",
    "plastic": "white:22|black:18|grey:15|beige:3|vivid:42",
    "fabric": "grey:20|black:10|beige:10|white:7|brown:8|vivid:45",
    "leather": "black:38|brown:32|white:9|beige:6|red:12|vivid:3",
    "glass": "clear:76|black:8|blue:7|grey:5|green:4",
    "stone": "white:40|grey:35|black:15|beige:10",
}


class Finish(NamedTuple):
    material: str
    color: str
    shade: str  # "dark", "light" or ""
    rgb: tuple[int, int, int]


def draw_finish(rng: Chance, materials: str, colors: str = "") -> Finish:
    material = rng.pick(materials)
    color = rng.pick(colors or COLORS_OF[material])
    color = rng.pick(VIVID) if color == "vivid" else color
    odds = ":1|dark:0.7|light:0.8" if color in ("brown", "grey") else ":3|dark|light"
    shade = rng.pick(odds) if len(SHADES[color]) > 1 else ""
    ranges = SHADES[color][shade]
    hue, saturation, value = (rng.uniform(low, high) for low, high in zip(ranges[::2], ranges[1::2]))
    red, green, blue = (round(255 * channel) for channel in colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value))
    return Finish(material, color, shade, (red, green, blue))
