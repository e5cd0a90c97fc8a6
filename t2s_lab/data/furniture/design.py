"""A piece of furniture as a list of attributes. `dataclasses.replace` changes one and leaves the rest alone."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

PARTS = (
    "legs", "frame", "seat", "back", "arms", "top", "shelf", "drawers", "stretchers", "wheels", "handles", "pockets",
)  # fmt: skip
SEATS = (
    "dining chair", "office chair", "shell chair", "armchair", "lounge chair", "folding chair", "rocking chair",
    "cantilever chair", "stool", "bench", "sofa",
)  # fmt: skip
TABLES = ("dining table", "coffee table", "side table", "console table", "bar table", "pool table", "desk")
SIZE = 60.0  # designs are built with their longest side about this long, so that a unit is about a voxel


class Finish(NamedTuple):
    material: str
    color: str
    shade: str  # "dark", "light" or ""
    rgb: tuple[int, int, int]


@dataclass(frozen=True)
class Design:
    seed: int  # fixes every proportion that has no attribute of its own
    style: str
    height: float  # a seat's height in metres, or a table's height over its length
    outline: str = "square"
    support: str = "legs"
    legs: int = 4
    leg_style: str = "straight"
    leg_thickness: str = "medium"
    round_legs: bool = False
    stretchers: str = "none"
    wheels: bool = False
    # Seats
    back: str = "none"
    back_height: str = "medium"
    curved_back: bool = False
    reclined: bool = False
    headrest: bool = False
    arms: str = "none"
    cushion: bool = False
    # Tables
    thick_top: bool = False
    rounded_corners: bool = False
    edge: str = "none"  # "apron" hangs under the top, and "rim" frames it
    shelves: int = 0
    drawers: str = "none"
    finishes: Mapping[str, Finish] = field(default_factory=dict)  # by part

    @property
    def kind(self) -> str:
        return "chair" if self.style in SEATS else "table"

    @property
    def upholstered(self) -> bool:
        return self.style in ("armchair", "sofa")

    def vary(self, name: str, low: float, high: float) -> float:
        """A proportion between two limits. It depends on its name and the seed alone, so edits do not disturb it."""
        digest = hashlib.blake2b(f"{self.seed} {name}".encode(), digest_size=4).digest()
        return low + (high - low) * int.from_bytes(digest) / 2**32
