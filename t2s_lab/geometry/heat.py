"""Colours that show a number at each vertex."""

import numpy as np

HEAT = np.array([(58, 62, 110), (140, 50, 130), (220, 70, 75), (250, 155, 40), (252, 240, 130)])  # dim to bright


def heat_colors(weights: np.ndarray) -> np.ndarray:
    """Weights (n,) to uint8 colours (n, 3), from dim blue at 0 to bright yellow at 1. Nothing is rescaled."""
    stops = np.linspace(0, 1, len(HEAT))
    return np.stack([np.interp(weights, stops, channel) for channel in HEAT.T], -1).round().astype(np.uint8)
