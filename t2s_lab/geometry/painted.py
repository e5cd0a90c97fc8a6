"""Triangles with their paint: the form that every mesh file is read into."""

from typing import Literal, NamedTuple

import numpy as np
from trimesh.triangles import points_to_barycentric
from trimesh.visual.color import linear_to_srgb, srgb_to_linear

UNPAINTED = (180 / 255,) * 3  # sRGB, for a file that gives no colour
Wrap = Literal["repeat", "clamp", "mirror"]  # what a texture does beyond 0 to 1


class Painted(NamedTuple):
    """Triangles of one material. As in glTF, the corners' colours multiply the texture, in linear light."""

    triangles: np.ndarray  # (n, 3 corners, 3)
    colors: np.ndarray  # (n, 3 corners, 3), from 0 to 1
    texture: np.ndarray | None = None  # (height, width, 4) uint8, sRGB and alpha
    uv: np.ndarray | None = None  # (n, 3 corners, 2), from the texture's bottom left
    wrap: tuple[Wrap, Wrap] = ("repeat", "repeat")  # along u and v
    linear: bool = False  # whether `colors` are in linear light, and not in sRGB

    def colors_at(self, points: np.ndarray, faces: np.ndarray) -> np.ndarray:
        """The (m, 4) sRGB and alpha, from 0 to 1, at (m, 3) points that lie on the given triangles."""
        with np.errstate(all="ignore"):  # a triangle with no area has no barycentric coordinates
            weights = points_to_barycentric(self.triangles[faces], points)
        weights[~np.isfinite(weights).all(axis=1)] = 1
        weights = weights.clip(0, 1) / weights.clip(0, 1).sum(axis=1, keepdims=True)
        colors = np.einsum("mc,mck->mk", weights, self.colors[faces])
        if self.texture is None or self.uv is None:
            return np.column_stack([linear_to_srgb(colors) if self.linear else colors, np.ones(len(colors))])
        u, v = map(_wrapped, np.nan_to_num(np.einsum("mc,mck->km", weights, self.uv[faces])), self.wrap)
        height, width, _ = self.texture.shape
        texels = self.texture[::-1][(v * height).astype(int), (u * width).astype(int)] / 255
        light = (colors if self.linear else srgb_to_linear(colors)) * srgb_to_linear(texels[:, :3])
        return np.column_stack([linear_to_srgb(light), texels[:, 3]])


def _wrapped(coordinates: np.ndarray, wrap: Wrap) -> np.ndarray:
    """Texture coordinates, brought into [0, 1)."""
    if wrap == "mirror":
        coordinates = 1 - np.abs(coordinates % 2 - 1)
    elif wrap == "repeat":  # 1 is still the far edge
        coordinates = np.where((coordinates < -1e-6) | (coordinates > 1 + 1e-6), coordinates % 1, coordinates)
    return coordinates.clip(0, 1 - 1e-6)
