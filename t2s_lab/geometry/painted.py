"""Triangles with their paint: the form that every mesh file is read into."""

from typing import NamedTuple

import numpy as np
from trimesh.triangles import points_to_barycentric
from trimesh.visual.color import linear_to_srgb, srgb_to_linear

UNPAINTED = (180 / 255,) * 3  # sRGB, for a file that gives no colour


class Painted(NamedTuple):
    """Triangles of one material. As in glTF, the corners' colours multiply the texture, in linear light."""

    triangles: np.ndarray  # (n, 3 corners, 3)
    colors: np.ndarray  # (n, 3 corners, 3), sRGB from 0 to 1
    texture: np.ndarray | None = None  # (height, width, 4) uint8, sRGB and alpha
    uv: np.ndarray | None = None  # (n, 3 corners, 2), from the texture's bottom left; it repeats beyond 0 to 1

    def colors_at(self, points: np.ndarray, faces: np.ndarray) -> np.ndarray:
        """The (m, 4) sRGB and alpha, from 0 to 1, at (m, 3) points that lie on the given triangles."""
        with np.errstate(all="ignore"):  # a triangle with no area has no barycentric coordinates
            weights = points_to_barycentric(self.triangles[faces], points)
        weights[~np.isfinite(weights).all(axis=1)] = 1
        weights = weights.clip(0, 1) / weights.clip(0, 1).sum(axis=1, keepdims=True)
        colors = np.einsum("mc,mck->mk", weights, self.colors[faces])
        if self.texture is None or self.uv is None:
            return np.column_stack([colors, np.ones(len(colors))])
        uv = np.nan_to_num(np.einsum("mc,mck->mk", weights, self.uv[faces]))
        uv = np.where((uv < -1e-6) | (uv > 1 + 1e-6), uv % 1, uv).clip(0, 1 - 1e-6)  # 1 is still the far edge
        height, width, _ = self.texture.shape
        texels = self.texture[::-1][(uv[:, 1] * height).astype(int), (uv[:, 0] * width).astype(int)] / 255
        return np.column_stack([multiply(colors, texels[:, :3]), texels[:, 3]])


def multiply(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The product of two sRGB colours, taken in linear light."""
    return linear_to_srgb(srgb_to_linear(one) * srgb_to_linear(other))
