"""Files and screens hold sRGB, which spends more of its 256 levels on dark shades. Light adds up in linear RGB."""

import numpy as np


def to_linear(colors: np.ndarray) -> np.ndarray:
    """uint8 sRGB to float32 amounts of light from 0 to 1."""
    levels = np.arange(256, dtype=np.float32) / 255
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)[colors]


def from_linear(light: np.ndarray) -> np.ndarray:
    """Amounts of light to uint8 sRGB. Anything over 1 is as bright as a screen goes."""
    light = light.clip(0, 1)
    levels = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return np.rint(levels * 255).astype(np.uint8)
