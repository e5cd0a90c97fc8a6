"""Shapes that a latent cannot hold: a user's own mesh, or one that other weights made.

Such a shape keeps its own voxels, and shows those. Its latent is only an approximation, which serves to find out what
an edit means: decode it before and after the edit, and copy to the voxels just what differs between the two.
"""

import numpy as np
import torch
from scipy import ndimage
from scipy.special import logit
from torch import Tensor

from t2s_lab.geometry.antialias import SURE, nearest, soft_voxels, spread_colors
from t2s_lab.geometry.field import sample_field
from t2s_lab.geometry.grid import DATA_RESOLUTION, centers
from t2s_lab.geometry.marching import march
from t2s_lab.geometry.meshing import drop_specks
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.geometry.weak_spots import MARGIN, weak_spots
from t2s_lab.inference.decoding import Decoded, DecodedGrid

TOUCHING = np.ones((3, 3, 3))
JITTER = 1.5  # in voxels: any edit shifts the decoder's whole surface by up to this much
LEAST_MOVE = 6  # voxels that have moved further, side by side. Fewer are noise
REACH = 3  # in voxels: a change takes in its surroundings, so that a new part meets the old surface
RECOLORED = 15, 45  # the decoder's colour takes over as its change grows between these distances in sRGB


def stored_logits(voxels: Voxels) -> Tensor:
    """(4, R, R, R). Empty voxels take the nearest colour, or interpolation would darken the surface."""
    grid = voxels.grid()
    grid[..., :3] = spread_colors(grid, voxels.alpha > 0)
    return (torch.from_numpy(grid).movedim(-1, 0) / 255).logit(1e-3)


class DecodedVoxels(DecodedGrid):
    """Kept voxels as fields. Attention comes from the decoder, which can be asked about any point."""

    def __init__(self, voxels: Voxels, predicted: Decoded, from_mesh: bool) -> None:
        logits = stored_logits(voxels)
        logits[3].clamp_(-SURE, SURE)  # `sample_field` doubts a logit this small, and so misses no thin part
        super().__init__(logits)
        self.voxels, self.predicted, self.from_mesh = voxels, predicted, from_mesh

    def geometry(self, resolution: int) -> tuple[np.ndarray, np.ndarray]:
        """A small loose piece is noise in a generated shape, but in a mesh it is a knob or a wheel, and stays."""
        values = sample_field(self.logits, resolution, self.dense)
        vertices, faces = march(values)
        return drop_specks(centers(vertices, len(values)), faces, only_cavities=self.from_mesh)

    def soft_voxels(self) -> Voxels:
        return self.voxels

    def attention(self, points: np.ndarray, tokens: list[int]) -> np.ndarray:
        return self.predicted.attention(points, tokens)


def recolor(voxels: Voxels, before: Decoded, after: Decoded) -> Voxels:
    """The voxels in the colours of `after`, wherever those differ from `before`'s. Elsewhere a texture stays."""
    points = centers(np.argwhere(voxels.alpha), DATA_RESOLUTION)
    old, new = (each.colors(points).astype(float) for each in (before, after))
    share = np.interp(np.linalg.norm(new - old, axis=1), RECOLORED, (0, 1))[:, None]
    return voxels._replace(colors=np.rint((1 - share) * voxels.colors + share * new).astype(np.uint8))


def reshape(voxels: Voxels, before: Decoded, after: Decoded) -> Voxels:
    """The voxels, less the parts that only `before` has, and with those that only `after` has."""
    old, new = (sample_field(each.logits, DATA_RESOLUTION, each.dense).clip(-SURE, SURE) for each in (before, after))
    own = logit(voxels.alpha / 255).clip(-SURE, SURE)
    removed, added = beyond(old > 0, new > 0), beyond(new > 0, old > 0)
    if not (removed.any() or added.any()):
        return voxels
    # The decoder's parts lie only near the real ones, so each voxel goes with the nearest that the decoder had.
    logits = np.where(removed[nearest(old > 0)], np.minimum(own, new), own)
    logits = joined(np.where(within(added, REACH), np.maximum(logits, new), logits), own > 0, new > 0)

    colors = spread_colors(voxels.grid(), voxels.alpha > 0)
    grown = (logits > -SURE) & ~within(logits.clip(max=own) > 0, 1)
    colors[grown] = after.colors(centers(np.argwhere(grown), DATA_RESOLUTION))
    return soft_voxels(logits, colors)


def within(marks: np.ndarray, distance: float) -> np.ndarray:
    """The voxels that are no further than this from a marked one."""
    offsets = np.indices((2 * int(distance) + 1,) * 3) - int(distance)
    return ndimage.binary_dilation(marks, np.linalg.norm(offsets, axis=0) <= distance)


def beyond(solid: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The parts of one solid that stand clear of the other, each from its tip down to where it meets the other."""
    pieces, _ = ndimage.label(solid & ~within(other, JITTER), TOUCHING)
    clear = (pieces > 0) & (np.bincount(pieces.ravel()) >= LEAST_MOVE)[pieces]
    return solid & ~other & within(clear, REACH)


def joined(logits: np.ndarray, own: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Edited logits with no more pieces than `own` had. A loose piece that the decoder also has is bridged, if the
    gap is short. Any other, such as a rung whose legs have gone, is removed."""
    pieces = loose_pieces(logits > 0, own)
    logits = np.where((pieces > 0) & ~np.isin(pieces, pieces[predicted]), -SURE, logits)
    changed = within((logits > 0) != own, REACH)
    passable = changed & (own | within(logits > 0, REACH))
    bridges, _ = weak_spots(np.where(passable, logits.clip(-MARGIN), logits))
    logits[*bridges[changed[*bridges.T]].T] = SURE
    return np.where(loose_pieces(logits > 0, own) > 0, -SURE, logits)


def loose_pieces(edited: np.ndarray, own: np.ndarray) -> np.ndarray:
    """A label for each new piece, and 0 elsewhere. A piece of `own` lives on in the largest one that it overlaps."""
    pieces, count = ndimage.label(edited, TOUCHING)
    sizes = np.bincount(pieces[edited], minlength=count + 1)
    bodies, number = ndimage.label(own, TOUCHING)
    overlaps = (np.unique(pieces[bodies == body]) for body in range(1, number + 1))
    heirs = [sizes.argmax(), *(labels[sizes[labels].argmax()] for labels in overlaps)]
    return np.where(np.isin(pieces, heirs), 0, pieces)
