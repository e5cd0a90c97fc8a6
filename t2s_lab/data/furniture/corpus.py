"""The corpus as a data set: drawn from a seed, split 80/10/10 by shape, and cached."""

from collections.abc import Iterator

import numpy as np
from filelock import FileLock
from tqdm.auto import tqdm

from t2s_lab.attributes import Attribute
from t2s_lab.data.dataset import Dataset, Record, write_dataset
from t2s_lab.data.furniture.attributes import geometry_attributes
from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.captions import draw_caption
from t2s_lab.data.furniture.catalog import draw_design
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import PARTS, Design
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.storage.files import cache_dir, new_folder

NAME = "the built-in furniture"
EDITION = 1  # part of the cache's name: raise it with any change to the shapes or captions
SEED, CAPTIONS_PER_SHAPE = 0, 3

# No shape has all the attributes of any of these, so their captions test whether a model can combine what it knows.
HELD_OUT = {
    "an oval table with eight legs": {"outline=oval", "legs=8"},
    "a square table with six legs": {"kind=table", "outline=square", "legs=6"},
    "a round table with five legs and a shelf": {"outline=round", "legs=5", "shelf=yes"},
    "a purple sofa": {"style=sofa", "seat color=purple"},
    "an orange rocking chair": {"style=rocking chair", "back color=orange"},
    "a table with a pink top and green legs": {"kind=table", "top color=pink", "legs color=green"},
    "a chair with a yellow seat and blue legs": {"kind=chair", "seat color=yellow", "legs color=blue"},
}


def attributes_of(design: Design) -> list[Attribute]:
    return [Attribute(name, value) for name, value in geometry_attributes(design).items()]


def design_at(index: int) -> Design:
    """The design of the corpus's shape with this index, whatever the corpus's size."""
    rng = Chance(f"design {SEED} {index}")
    while True:
        design = draw_design(rng)
        attributes = {
            *attributes_of(design),
            *(Attribute("color", finish.color, part) for part, finish in design.finishes.items()),
        }
        if not any(combination <= attributes for combination in HELD_OUT.values()):
            return design


def part_areas(voxels: Voxels) -> dict[str, float]:
    """Each part's share of the surface."""
    skin = abs(voxels.alpha[voxels.alpha > 0].astype(np.int16) - 128) < 100
    counts = np.bincount(voxels.parts[skin], minlength=len(PARTS) + 1)[1:]
    return dict(zip(PARTS, (counts / counts.sum()).tolist()))


def record_at(index: int, design: Design, voxels: Voxels) -> Record:
    rng, areas = Chance(f"captions {SEED} {index}"), part_areas(voxels)
    captions = [draw_caption(rng, design, areas) for _ in range(CAPTIONS_PER_SHAPE)]
    split = {8: "validation", 9: "test"}.get(index % 10, "train")
    return Record(f"{index:06}", split, captions, attributes_of(design))


def shapes(count: int) -> Iterator[tuple[Record, Voxels]]:
    for index in tqdm(range(count), "building furniture", unit="shape", disable=count < 2000):
        design = design_at(index)
        voxels = build(design)
        yield record_at(index, design, voxels), voxels


def furniture(count: int) -> Dataset:
    """The first `count` shapes of the corpus, built on first use."""
    folder = cache_dir() / f"furniture-{EDITION}-{count}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            with new_folder(folder) as scratch:
                write_dataset(scratch, NAME, shapes(count), PARTS)
    return Dataset(folder)
