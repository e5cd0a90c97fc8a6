"""Ways to look at a field: on a grid, as an unpainted surface, and in a slice."""

from collections.abc import Callable

import numpy as np
import torch
from matplotlib.figure import Figure
from scipy.special import expit
from torch import Tensor

from t2s_lab.geometry.field import sample_field
from t2s_lab.geometry.grid import DATA_RESOLUTION, centers
from t2s_lab.geometry.marching import march
from t2s_lab.geometry.surface import Surface
from t2s_lab.inference.decoding import Decoded

CLAY = (196, 164, 132)
SLICE_SIDE = 160


@torch.no_grad()
def grid_logits(field: Callable[[Tensor], Tensor], device: torch.device) -> np.ndarray:
    """(64, 64, 64) logits of one shape's field, which takes points (1, n, 3) to logits (1, n)."""

    def ask(points: np.ndarray) -> np.ndarray:
        chunks = torch.from_numpy(points).to(device).split(4096)
        return torch.cat([field(chunk[None])[0] for chunk in chunks]).cpu().numpy()

    return sample_field(ask, DATA_RESOLUTION)


def clay(logits: np.ndarray) -> Surface:
    """The surface of a grid of logits, in one colour. Loose pieces are kept, so that faults show."""
    vertices, faces = march(logits)
    return Surface(centers(vertices, len(logits)), faces, np.full((len(vertices), 3), CLAY, np.uint8))


def slice_points(height: float) -> np.ndarray:
    """(SLICE_SIDE², 3): a level plane as a picture's pixels, row by row. It is seen from above, with the front last."""
    z, x = centers(np.indices((SLICE_SIDE, SLICE_SIDE)).reshape(2, -1), SLICE_SIDE)
    return np.stack([x, np.full_like(x, height), z], 1)


def slice_figure(decoded: Decoded, height: float) -> Figure:
    """A level cut through both fields, with the surface as a black line."""
    points, pixels = slice_points(height), (SLICE_SIDE, SLICE_SIDE)
    logits, colors = decoded.logits(points).reshape(pixels), decoded.colors(points).reshape(*pixels, 3)
    figure, extent = Figure(figsize=(8, 2.9)), (-0.5, 0.5, 0.5, -0.5)
    panels = figure.subplots(1, 3, sharey=True)
    figure.colorbar(panels[0].imshow(logits, extent=extent, cmap="RdBu_r", vmin=-8, vmax=8), shrink=0.8)
    panels[1].imshow(expit(logits), extent=extent, cmap="Greys", vmin=0, vmax=1)
    panels[2].imshow(colors, extent=extent)
    for panel, title in zip(panels, ["logit", "occupancy", "colour"]):
        panel.set(title=title, xlabel="x", xticks=[-0.5, 0, 0.5], yticks=[-0.5, 0, 0.5])
        if logits.min() < 0 < logits.max():
            panel.contour(logits, [0], colors="black", linewidths=0.8, extent=extent, origin="upper")
    panels[0].set_ylabel("z")
    return figure
