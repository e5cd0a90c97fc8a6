"""A shape: a latent and its caption, which can be meshed, painted, shown and saved."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL.Image import Image

from t2s_lab.errors import InputError
from t2s_lab.geometry.export import mesh_bytes
from t2s_lab.geometry.grid import DATA_RESOLUTION, check_resolution
from t2s_lab.geometry.heat import heat_colors
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.geometry.surface import Surface
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.description import Attributes, Description, describe, stated_attributes
from t2s_lab.inference.kept import DecodedVoxels, recolor, reshape
from t2s_lab.inference.pipeline import Pipeline
from t2s_lab.layers.latent import Latent
from t2s_lab.storage.destinations import check_destination, check_suffix
from t2s_lab.storage.files import PathLike, write_whole
from t2s_lab.storage.shape_file import Stored, shape_bytes

if TYPE_CHECKING:
    from trimesh import Trimesh

RESOLUTION = 128
Geometry = dict[int, tuple[np.ndarray, np.ndarray]]  # the last vertices and faces, by their resolution


class Shape:
    """Made by a model's `generate`, `sample`, `edit`, `encode` or `open`. It never changes.

    Attributes:
        latent: the shape vector followed by the colour vector, which `shape_latent` and `color_latent` give apart.
        split_latent: the same as a `Latent`, which is what the networks take.
        wlst: whether the decoders read the words.
        shape_caption: the words that the shape decoder reads. A colour edit leaves them, and so the surface, alone.
        kept: the voxels of a mesh, or of a shape that other weights made, which it shows in place of its latent's.
        from_mesh: whether those began as a mesh file.
    """

    def __init__(
        self,
        model: Pipeline,
        latent: Latent,
        caption: str,
        seed: int,
        prior: str,
        shape_caption: str | None = None,
        wlst: bool = True,
    ) -> None:
        self.model, self.caption, self.seed, self.prior, self.wlst = model, caption, seed, prior, wlst
        self.shape_caption = shape_caption or caption
        self.split_latent = latent.map(lambda part: part.detach().cpu().clone())
        self.shape_latent, self.color_latent = self.split_latent.shape, self.split_latent.color
        self.latent = self.split_latent.vector()
        self.geometry: Geometry = {}  # shared with shapes that differ from this one in colour alone
        self.kept: Voxels | None = None
        self.from_mesh = False

    @cached_property
    def decoded(self) -> Decoded:
        return DecodedVoxels(self.kept, self.predicted, self.from_mesh) if self.kept else self.predicted

    @cached_property
    def predicted(self) -> Decoded:
        """What the decoders make of the latent."""
        captions = (self.shape_caption, self.caption) if self.wlst else ()
        return self.model.decode(self.split_latent, *captions)

    def inherit(self, source: "Shape", recolored: bool = True) -> None:
        """Take over any kept voxels of the shape that this one was made from, changed as its latent was."""
        self.kept, self.from_mesh = source.kept, source.from_mesh
        if self.kept and recolored:  # on the old geometry, so that a part which has moved is not taken for repainted
            captions = (source.shape_caption, self.caption) if self.wlst else ()
            repainted = self.model.decode(Latent(source.shape_latent, self.color_latent), *captions)
            self.kept = recolor(self.kept, source.predicted, repainted)
        if self.kept and self.geometry is not source.geometry:
            self.kept = reshape(self.kept, source.predicted, self.predicted)

    @cached_property
    def description(self) -> Description:
        texts = map(self.model.encode_text, (self.caption, self.shape_caption))
        return describe(self.model.networks, self.split_latent, *texts)

    @property
    def kind(self) -> str:
        """What the geometry is: "seat", "table", "bed", "cabinet", "shelves", "lamp" or "vase".

        This, `size` and `materials` raise `InputError` unless the model has a describer. No shipped model has one.
        """
        return self.description.kind

    @cached_property
    def size(self) -> tuple[float, float, float]:
        """Its width, height and depth in metres. `mesh` and `voxels` stay in the unit cube."""
        metres, (vertices, _) = self.description.metres, self.decoded.geometry(DATA_RESOLUTION)
        if not len(vertices):
            raise InputError(f"{self!r} is empty, so it has no size. Try another seed or caption")
        extents = np.ptp(vertices, axis=0).astype(float)
        return tuple((metres * extents / extents.max()).round(3).tolist())

    @property
    def materials(self) -> dict[str, str]:
        """The material of each of its parts, such as {"legs": "metal", "top": "glass"}."""
        return dict(self.description.materials)

    @property
    def attributes(self) -> Attributes:
        """What the model `read` from the caption, and what it has `chosen` itself, if it has a describer."""
        read = stated_attributes(self.model.config, self.model.encode_text(self.caption))
        if not self.model.networks.path("describer"):
            return Attributes(read, [])
        settled = {attribute.name for attribute in read if attribute.is_geometry}
        return Attributes(read, [each for each in self.description.attributes if each.name not in settled])

    def vertices_and_faces(self, resolution: int) -> tuple[np.ndarray, np.ndarray]:
        arrays = self.geometry.get(check_resolution(resolution))
        if arrays is None:
            arrays = self.decoded.geometry(resolution)
            for array in arrays:
                array.flags.writeable = False
            self.geometry.clear()
            self.geometry[resolution] = arrays
        return arrays

    def surface(self, resolution: int = RESOLUTION) -> Surface:
        """The mesh as three plain arrays: vertices, faces and sRGB colours."""
        vertices, faces = self.vertices_and_faces(resolution)
        return Surface(vertices, faces, self.decoded.colors(vertices))

    def mesh(self, resolution: int = RESOLUTION) -> "Trimesh":
        """A watertight mesh with sRGB vertex colours. Specks under 0.5% of the volume are left out."""
        return self.surface(resolution).trimesh()

    def voxels(self, resolution: int = DATA_RESOLUTION) -> np.ndarray:
        """The field as it is, in a uint8 grid (R, R, R, 4): axes x, y, z, then RGBA."""
        return self.decoded.grid(resolution)

    def attention(self, word: str, resolution: int = RESOLUTION) -> np.ndarray:
        """How much each vertex of `mesh(resolution)` attends to a word, or to a run of words, from 0 to 1."""
        pattern = r"\s+".join(map(re.escape, str(word).split()))
        spans = [match.span() for match in re.finditer(rf"(?<!\w){pattern}(?!\w)", self.caption, re.IGNORECASE)]
        tokens = self.model.networks.bert.tokens_within(self.caption, spans)
        if not tokens:
            raise InputError(f"{word!r} is not a word of the caption {self.caption!r}")
        return self.decoded.attention(self.vertices_and_faces(resolution)[0], tokens)

    def highlight(self, word: str, resolution: int = RESOLUTION) -> Surface:
        """The mesh, painted brighter where it attends to a word. A notebook shows it as it does a shape."""
        weights = self.attention(word, resolution)
        return Surface(*self.vertices_and_faces(resolution), heat_colors(weights / max(weights.max(initial=0), 0.1)))

    def to_bytes(self, suffix: str, resolution: int = RESOLUTION) -> bytes:
        """What `save` would write to a file with this suffix."""
        suffix, resolution = check_suffix(suffix), check_resolution(resolution)
        empty = InputError(f"there is nothing to save: {self!r} is empty. Try another seed or caption")
        if suffix == ".t2s":
            voxels = self.decoded.soft_voxels()
            if not (voxels.alpha > 127).any():
                raise empty
            notes = self.caption, self.shape_caption, self.seed, self.prior
            flags = self.wlst, bool(self.kept), self.from_mesh
            return shape_bytes(Stored(self.latent, *notes, self.model.latent_space, voxels, *flags))
        surface = self.surface(resolution)
        if not len(surface.faces):
            raise empty
        if suffix == ".html":
            from t2s_lab.geometry.viewer import html_page  # k3d is slow to import

            return html_page(surface, self.caption).encode()
        return mesh_bytes(surface, suffix)

    def save(self, path: PathLike, resolution: int = RESOLUTION) -> Path:
        """Write a .glb, .ply, .obj, .stl, .png or .html file, or a .t2s file, which `model.open` can edit again."""
        file = check_destination(path)
        write_whole(file, self.to_bytes(file.suffix, resolution))
        return file

    def __repr__(self) -> str:
        return f"Shape({self.caption!r}, seed={self.seed})"


def gallery(shapes: Iterable[Shape], labels: Iterable[str] | None = None, columns: int = 4, size: int = 224) -> Image:
    """One picture of many shapes, labelled with their captions unless other labels are given."""
    shapes = list(shapes)
    surfaces = (shape.surface(96 if size > 200 else DATA_RESOLUTION) for shape in shapes)
    return contact_sheet(surfaces, [shape.caption for shape in shapes] if labels is None else labels, columns, size)
