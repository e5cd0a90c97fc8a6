"""A picture of a surface, drawn without OpenGL, so that it works on a server and in a saved notebook."""

import numpy as np
from PIL import Image, ImageFilter

from t2s_lab.geometry.raster import rasterize
from t2s_lab.geometry.srgb import from_linear, to_linear
from t2s_lab.geometry.surface import Surface

BACKGROUND = (229, 233, 239)
AZIMUTH, ELEVATION = 35.0, 22.0  # degrees: the front three-quarter view
DISTANCE = 4.0  # from the camera to the origin
HALF_VIEW = 0.72  # half the picture's width at the origin, which leaves room for a shape that fills the cube
SUPERSAMPLE = 2
SHADOW_SIZE, SHADOW_COLOR = 96, (40, 44, 56)

# Lights move with the camera: x is right, y is up and z points at the viewer. They are white, so hues stay true.
KEY = np.array([-0.45, 0.70, 0.55], np.float32)
FILL_LIGHT = np.array([0.85, 0.05, 0.52], np.float32)


def render(surface: Surface, size: int = 384, azimuth: float = AZIMUTH, elevation: float = ELEVATION) -> Image.Image:
    """A square RGB picture. The camera frames the unit cube, not the shape, so that sizes can be compared.

    Args:
        azimuth: degrees around the vertical, from the front (+Z) towards +X.
        elevation: degrees above the horizon.
    """
    picture = Image.new("RGB", (size, size), BACKGROUND)
    if len(surface.faces) == 0:
        return picture
    axes = camera_axes(azimuth, elevation)
    picture.paste(SHADOW_COLOR, mask=_shadow(surface, axes).resize(picture.size, Image.Resampling.BICUBIC))

    colors = _shade(surface.colors, surface.normals() @ axes.T).astype(np.float32)
    rgb, drawn = rasterize(_project(surface.vertices, axes), surface.faces, colors, size * SUPERSAMPLE)
    shape = Image.fromarray((rgb + 0.5).astype(np.uint8))
    shape.putalpha(Image.fromarray(drawn))
    shape = shape.reduce(SUPERSAMPLE)
    halo = shape.getchannel("A").filter(ImageFilter.GaussianBlur(size / 256)).point(lambda alpha: alpha // 4)
    picture.paste(SHADOW_COLOR, mask=halo)  # outlines pale furniture against the pale background
    picture.paste(shape, mask=shape)
    return picture


def camera_axes(azimuth: float, elevation: float) -> np.ndarray:
    """(3, 3): the directions of the picture's right, of its top, and from the origin to the camera."""
    turn, tilt = np.radians([azimuth, elevation])
    right = np.array([np.cos(turn), 0, -np.sin(turn)])
    back = np.array([np.sin(turn) * np.cos(tilt), np.sin(tilt), np.cos(turn) * np.cos(tilt)])
    return np.array([right, np.cross(back, right), back], np.float32)


def _project(vertices: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """Points in space to places in the picture, in perspective. Only 1 / distance is linear across the picture."""
    x, y, z = axes @ vertices.T
    scale = DISTANCE / (DISTANCE - z) / (2 * HALF_VIEW)
    return np.stack([0.5 + x * scale, 0.465 - y * scale, -scale], 1)


def _shade(colors: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """Light each vertex. Matte shading cannot show the form of something black, so a faint sheen is added."""
    key, fill = (normals @ KEY).clip(min=0), (normals @ FILL_LIGHT).clip(min=0)
    matte = 0.24 + 0.76 * key + 0.16 * fill
    sheen = 0.022 * key**2 + 0.004 * fill
    return from_linear(to_linear(colors) * matte[:, None] + sheen[:, None])


def _shadow(surface: Surface, axes: np.ndarray) -> Image.Image:
    """How dark the floor is: softly so beneath the whole shape, and more sharply where the shape comes close."""
    floor = surface.vertices[:, 1].min()
    heights = surface.vertices[:, 1] - floor
    flattened = surface.vertices.copy()
    flattened[:, 1] = floor
    points = _project(flattened, axes)
    points[:, 2] = heights  # so the lowest part wins; and reversing the faces draws the undersides
    closeness, covered = rasterize(points, surface.faces[:, ::-1], np.exp(-heights / 0.05)[:, None], SHADOW_SIZE)

    def blurred(darkness: np.ndarray, radius: float) -> np.ndarray:
        return np.asarray(Image.fromarray(darkness.astype(np.uint8)).filter(ImageFilter.GaussianBlur(radius)))

    return Image.fromarray(blurred(covered * 52, 3.0) + blurred(closeness[..., 0] * 120, 1.0))
