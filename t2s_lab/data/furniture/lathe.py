"""Solids of revolution, and the profiles that they are turned from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import pchip_interpolate
from scipy.ndimage import map_coordinates

from t2s_lab.data.furniture.solids import Bounds, Point

STEPS = 64  # along the longer side of a table of distances


def profile_distance(profile: np.ndarray, r: np.ndarray, h: np.ndarray) -> np.ndarray:
    """The signed distance from points (r, h) to a profile, with inside told by the even-odd rule."""
    (r0, h0), (dr, dh) = profile[:-1].T, np.diff(profile, axis=0).T
    u, v = r[..., None] - r0, h[..., None] - h0  # (..., segments)
    along = np.clip((u * dr + v * dh) / (dr**2 + dh**2 + 1e-12), 0, 1)
    nearest = np.sqrt(((u - along * dr) ** 2 + (v - along * dh) ** 2).min(-1))
    crossed = ((v >= 0) != (h[..., None] >= profile[1:, 1])) & ((v * dr - u * dh) * dh > 0)
    return np.where(crossed.sum(-1) % 2, -nearest, nearest)


@dataclass(frozen=True)
class Lathe:
    """A profile swept round an axis: a vase, a lamp's body or its shade."""

    part: str
    profile: np.ndarray  # (n, 2): radius and height. It starts and ends on the axis
    origin: Point = (0, 0, 0)
    outline: str = "round"  # or "square" or "hexagonal", with flat sides where the circle would be
    tilt: float = 0  # of the axis from upright towards -X, in radians

    def bounds(self) -> Bounds:
        (r, h), cos, sin = self.profile.T, np.cos(self.tilt), np.sin(self.tilt)
        wide = r * (2 / 3**0.5 if self.outline == "hexagonal" else 1)
        rims = [np.stack([way * wide * cos - h * sin, way * wide * sin + h * cos, way * r], 1) for way in (-1, 1)]
        points = np.concatenate(rims) + self.origin
        return points.min(0), points.max(0)

    def distance(self, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
        x, y, z = (p - float(start) for p, start in zip((x, y, z), self.origin))
        if self.tilt:
            cos, sin = float(np.cos(self.tilt)), float(np.sin(self.tilt))
            x, y = x * cos + y * sin, y * cos - x * sin
        match self.outline:
            case "square":
                r = np.maximum(abs(x), abs(z))
            case "hexagonal":
                r = np.maximum(0.75**0.5 * abs(x) + 0.5 * abs(z), abs(z))
            case _:
                r = np.sqrt(x**2 + z**2)
        # The distance depends on (r, y) alone, so it is interpolated from a small table.
        lowest, step = float(y.min()), float(max(np.ptp(y), r.max(), 1e-3)) / STEPS
        radii, heights = (np.arange(0, most + 2 * step, step, dtype=np.float32) for most in (r.max(), np.ptp(y)))
        table = profile_distance(self.profile.astype(np.float32), radii[:, None], lowest + heights[None])
        return map_coordinates(table, np.broadcast_arrays(r / step, (y - lowest) / step), np.float32, order=1)


def curve(knots: Sequence[tuple[float, float]], radius: float, height: float) -> np.ndarray:
    """(n, 2): a smooth side through knots of (share of the height, share of the radius), from the bottom up."""
    ups, outs = np.array(knots).T
    along = np.interp(np.arange(3 * len(ups) - 2) / 3, np.arange(len(ups)), ups)
    return np.stack([radius * pchip_interpolate(ups, outs, along), height * along], 1)


def filled(side: np.ndarray) -> np.ndarray:
    """The profile of the solid that has this side."""
    return np.array([(0, side[0, 1]), *side, (0, side[-1, 1])])


def hollowed(side: np.ndarray, wall: float, floor: float) -> np.ndarray:
    """The profile of a vessel that has this side, and is open from its last point to `floor` above its first.

    The hollow is nowhere wider than the way into it, so a bottle has a plain bore and no hidden cavity.
    """
    dr, dh = np.gradient(side, axis=0).T
    inner = side[:, 0] - wall * np.minimum(np.hypot(dr, dh) / abs(dh), 2.5)  # a sloping wall is wider in a level cut
    inner = np.minimum.accumulate(inner[::-1])[::-1]
    depths = abs(side[:, 1] - side[0, 1])
    end = max(floor, np.interp(0.5 * wall, inner, depths))
    bottom = np.interp(end, depths, side[:, 1])
    inside = [*np.stack([inner, side[:, 1]], 1)[depths > end][::-1], (np.interp(end, depths, inner), bottom)]
    return np.array([(0, side[0, 1]), *side, *inside, (0, bottom)])
