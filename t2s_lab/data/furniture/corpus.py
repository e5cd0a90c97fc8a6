"""Families of furniture as a data set: drawn from a seed, and split 80/10/10 by shape."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from numbers import Integral
from typing import NamedTuple

from filelock import FileLock
from tqdm.auto import tqdm

from t2s_lab.attributes import Attribute
from t2s_lab.data.dataset import Dataset, Physical, Record, part_areas, write_dataset
from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.captions.grammar import draw_caption
from t2s_lab.data.furniture.captions.requests import draw_request
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.checks import check_design, check_families
from t2s_lab.data.furniture.design import Design, Families, draw_design, labels_of
from t2s_lab.data.furniture.edits.pairs import DesignEdits
from t2s_lab.data.furniture.families import FAMILIES, KINDS
from t2s_lab.data.furniture.scope.examples import example_at
from t2s_lab.errors import InputError
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.storage.files import PathLike, cache_dir, new_folder

EDITION = 1  # part of the cache's name: raise it with any change to the shapes or captions
SEED, CAPTIONS_PER_SHAPE = 0, 3
BUILT_IN = {*FAMILIES, *KINDS}


class Corpus(NamedTuple):
    name: str  # of its data sets
    folder: str  # what theirs begin with, in the cache
    families: Families
    denials: float = 0  # their share of its edits


CORPORA = {
    "seats-and-tables": Corpus("the built-in furniture", "furniture", FAMILIES),
    "all-kinds": Corpus("the built-in furniture of all kinds", "all-kinds", KINDS, 0.06),
}

# No built-in shape has all the attributes of any of these, so they test whether a model can combine what it knows.
HELD_OUT = {
    "an oval table with eight legs": {"outline=oval", "legs=8"},
    "a square table with six legs": {"kind=table", "outline=square", "legs=6"},
    "a round table with five legs and a shelf": {"outline=round", "legs=5", "shelf=yes"},
    "a purple sofa": {"style=sofa", "seat color=purple"},
    "an orange rocking chair": {"style=rocking chair", "back color=orange"},
    "a table with a pink top and green legs": {"kind=table", "top color=pink", "legs color=green"},
    "a chair with a yellow seat and blue legs": {"kind=chair", "seat color=yellow", "legs color=blue"},
}


def is_held_out(design: Design) -> bool:
    colors = (Attribute("color", finish.color, part) for part, finish in design.finishes.items())
    attributes = {*design.attributes(), *colors}
    return type(design) in BUILT_IN and any(combination <= attributes for combination in HELD_OUT.values())


def design_at(index: int, families: Families = FAMILIES) -> Design:
    """The design of the shape with this index, whatever the data set's size."""
    rng = Chance(f"design {SEED} {index}")
    if isinstance(families, Mapping):
        families = rng.choices(list(families), list(families.values()))
    while is_held_out(design := draw_design(rng, families)):
        pass
    return design


def physical_of(design: Design, areas: Mapping[str, float]) -> Physical | None:
    if not (metres := design.metres()):
        return None
    shown = {part: round(area, 5) for part, area in areas.items() if area}
    return Physical(round(metres, 3), {part: design.finishes[part].material for part in shown}, shown)


def record_at(index: int, design: Design, voxels: Voxels, parts: Sequence[str] = ()) -> Record:
    """The captions and labels of the shape that `build(design, parts)` gave."""
    rng, areas = Chance(f"captions {SEED} {index}"), part_areas(voxels, parts or labels_of([type(design)]))
    draw = draw_request if type(design) in KINDS else draw_caption
    captions = [draw(rng, design, areas) for _ in range(CAPTIONS_PER_SHAPE)]
    split = {8: "validation", 9: "test"}.get(index % 10, "train")
    return Record(f"{index:06}", split, captions, design.attributes(), physical_of(design, areas))


def shape_at(index: int, families: Families = FAMILIES) -> tuple[Record, Voxels]:
    design, parts = design_at(index, families), labels_of(families)
    if type(design) not in BUILT_IN:
        check_design(design)
    voxels = build(design, parts)
    if not (voxels.alpha > 127).any():
        raise InputError(f"the {design.kind} with index {index} is too thin to fill a voxel: thicken its solids")
    return record_at(index, design, voxels, parts), voxels


def shapes(count: int, families: Families = FAMILIES) -> Iterator[tuple[Record, Voxels]]:
    for index in tqdm(range(count), "building furniture", unit="shape", disable=count < 2000):
        yield shape_at(index, families)


def write_furniture(folder: PathLike, count: int, families: Families) -> Dataset:
    """Make a data set of `count` shapes in a new folder, for `train(data=folder)`.

    Args:
        families: subclasses of `Design`, such as `[Lamp]`, or `[Lamp, *FAMILIES]` to mix the built-in ones in.
    """
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"count must be a whole number of at least 1, not {count!r}")
    check_families(families)
    name = "procedural furniture: " + ", ".join(dict.fromkeys(family.kind for family in families))
    with new_folder(folder) as scratch:
        write_dataset(scratch, name, shapes(count, families), labels_of(families))
    return Dataset(folder)


def open_dataset(folder: PathLike) -> Dataset:
    """Any prepared data set. One that is the built-in corpus, wherever it was copied to, offers its edit pairs."""
    dataset = Dataset(folder)
    for corpus in CORPORA.values():
        if dataset.name == corpus.name:
            dataset.edit_pairs = DesignEdits(dataset, partial(design_at, families=corpus.families), corpus.denials)
    if dataset.name == CORPORA["all-kinds"].name:
        dataset.request_at = partial(example_at, design_at=partial(design_at, families=KINDS))
    return dataset


def furniture(count: int, corpus: str = "seats-and-tables") -> Dataset:
    """The first `count` shapes of a built-in corpus, "seats-and-tables" or "all-kinds", built on first use."""
    if corpus not in CORPORA:
        raise InputError(f"there is no corpus called {corpus!r}: choose from {', '.join(CORPORA)}")
    name, prefix, families, _ = CORPORA[corpus]
    folder = cache_dir() / f"{prefix}-{EDITION}-{count}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            with new_folder(folder) as scratch:
                write_dataset(scratch, name, shapes(count, families), labels_of(families))
    return open_dataset(folder)
