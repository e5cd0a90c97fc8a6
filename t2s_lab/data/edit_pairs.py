"""What a data set may offer the paired editor: true edits of its shapes, with the change in the caption for each."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from t2s_lab.attributes import Attribute
from t2s_lab.geometry.voxels import Voxels


class Repainting(NamedTuple):
    areas: np.ndarray  # (parts,): each part's share of the surface
    before: np.ndarray  # (parts, 3): their colours, from 0 to 1
    after: np.ndarray


class Edit(NamedTuple):
    """From a shape to its variant, back again, or to other colours. With none of these, nothing should change."""

    shape: int  # its index in the data set
    added: set[Attribute]  # what only the new caption states
    withdrawn: set[Attribute]  # what only the old one did
    from_variant: bool = False
    to_variant: bool = False
    repainting: Repainting | None = None


class EditPairs(Protocol):
    def variant(self, index: int) -> Voxels:
        """This shape with its geometry changed, in the same way every time."""

    def draw(self, index: int, recolorings: int) -> Iterator[Edit]:
        """The edits of this shape, with this many changes of colour. They are the same every time."""
