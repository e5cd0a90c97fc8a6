"""One latent's fields, on numpy arrays: the bridge from the decoders to grids and meshes."""

from collections.abc import Callable

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.errors import InputError
from t2s_lab.geometry.antialias import soft_alpha
from t2s_lab.geometry.field import field_grid, painted_grid, sample_field
from t2s_lab.geometry.grid import DATA_RESOLUTION, centers
from t2s_lab.geometry.meshing import logits_mesh
from t2s_lab.geometry.surface import Surface
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.implicit.autoencoders.base import AutoEncoder, Fields, Paint
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens


def as_bytes(colors: Tensor) -> Tensor:
    return (255 * colors + 0.5).clamp(0, 255).byte()


class Decoded:
    fields: Fields

    def __init__(
        self, autoencoder: AutoEncoder, latent: Latent, words: Tokens | None = None, color_words: Tokens | None = None
    ) -> None:
        self.device, self.dense = next(autoencoder.parameters()).device, not autoencoder.smooth
        with torch.inference_mode():
            self.fields = autoencoder.decode(latent[None].to(self.device), words, color_words)

    @torch.inference_mode()
    def in_chunks(self, function: Callable[[Tensor], Tensor], rows: Tensor) -> np.ndarray:
        """As many rows at a time as a CPU's cache or a small GPU holds."""
        on_cpu = 4096 if self.dense else 8192  # the paper's decoders are far wider
        chunks = rows.to(self.device).split(on_cpu if self.device.type == "cpu" else 65536)
        return torch.cat([function(chunk) for chunk in chunks]).cpu().numpy()

    def ask(self, question: Callable[[Tensor], Tensor], points: np.ndarray) -> np.ndarray:
        """Put the points (n, 3) to a field."""
        return self.in_chunks(lambda chunk: question(chunk[None])[0], torch.tensor(points, dtype=torch.float32))

    def logits(self, points: np.ndarray) -> np.ndarray:
        return self.ask(lambda chunk: self.fields.occupancy(chunk).float(), points)

    def values(self, resolution: int) -> np.ndarray:
        """(R, R, R) logits at the voxel centres: exact beside the surface, and of the right sign elsewhere."""
        return sample_field(self.logits, resolution, self.dense)

    def colors(self, points: np.ndarray) -> np.ndarray:
        """(n, 3) uint8 sRGB."""
        if not len(points):
            return np.zeros((0, 3), np.uint8)
        return self.ask(lambda chunk: as_bytes(self.fields.paint(chunk).colors), points)

    def attention(self, points: np.ndarray, tokens: list[int]) -> np.ndarray:
        """(n,): the share of each point's attention that these tokens get."""

        def share(chunk: Tensor) -> Tensor:
            attention = self.fields.paint(chunk).attention
            if attention is None:
                raise InputError("this decoder reads no words, so it has no attention to show")
            return attention[..., tokens].sum(-1).clamp(max=1)

        return self.ask(share, points) if len(points) else np.zeros(0, np.float32)

    def grid(self, resolution: int) -> np.ndarray:
        return painted_grid(self.values(resolution) > 0, self.colors)

    def soft_voxels(self) -> Voxels:
        """The field as a data set would store it, with the surface placed more finely than one voxel."""
        alpha = soft_alpha(self.values(DATA_RESOLUTION))
        colors = self.colors(centers(np.argwhere(alpha), DATA_RESOLUTION))
        return Voxels(alpha, colors, np.zeros(len(colors), np.uint8))

    def geometry(self, resolution: int) -> tuple[np.ndarray, np.ndarray]:
        return logits_mesh(self.values(resolution))

    def surface(self, resolution: int) -> Surface:
        vertices, faces = self.geometry(resolution)
        return Surface(vertices, faces, self.colors(vertices))


class GridFields:
    """The logits of an RGBA grid (4, R, R, R) as fields, by trilinear interpolation."""

    def __init__(self, logits: Tensor) -> None:
        self.colors, self.alpha = logits[None].float().split([3, 1], 1)

    def look_up(self, grid: Tensor, points: Tensor) -> Tensor:
        places = 2 * points.flip(-1)[:, None, None]  # torch wants z, y, x, from −1 to 1
        return F.grid_sample(grid, places, padding_mode="border", align_corners=False).flatten(2).mT

    def occupancy(self, points: Tensor) -> Tensor:
        return self.look_up(self.alpha, points)[..., 0]

    def paint(self, points: Tensor) -> Paint:
        return Paint(self.look_up(self.colors, points).sigmoid())


class DecodedGrid(Decoded):
    def __init__(self, logits: Tensor) -> None:
        self.device, self.dense, self.fields = logits.device, False, GridFields(logits)

    def grid(self, resolution: int) -> np.ndarray:
        """A generator's stray voxels give no warning, so each of its own voxels is asked."""
        return field_grid(self.logits, self.colors, resolution, dense=resolution <= DATA_RESOLUTION)
