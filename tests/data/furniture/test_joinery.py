"""Beds, cabinets and shelves: whole, of real sizes, and truthfully described."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy import ndimage

from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.checks import check_design, check_families
from t2s_lab.data.furniture.corpus import design_at, record_at
from t2s_lab.data.furniture.design import SIZE, draw_design, labels_of
from t2s_lab.data.furniture.edits.reshape import reshaped
from t2s_lab.data.furniture.families.beds import Bed
from t2s_lab.data.furniture.families.cabinets import SORTS, Cabinet
from t2s_lab.data.furniture.families.shelves import Shelves

FAMILIES = [Bed, Cabinet, Shelves]
STYLES = [(family, style) for family in FAMILIES for style in family.styles]


@cache
def pieces(family, style, count=3):
    """Drawn designs, and an edit of each."""
    rng = Chance(style)
    designs = [draw_design(rng, [family], style) for _ in range(count)]
    return [(design, build(design)) for design in designs + [reshaped(rng, design)[0] for design in designs]]


def size_of(design):
    bounds = np.array([solid.bounds() for solid in design.solids()])
    extent = bounds[:, 1].max(0) - bounds[:, 0].min(0)
    return extent * design.metres() / extent.max(), extent.max()


def count_parts(design, voxels, part):
    labels = np.zeros(voxels.alpha.shape, np.uint8)
    labels[voxels.alpha > 0] = voxels.parts
    return ndimage.label((labels == labels_of([type(design)]).index(part) + 1) & (voxels.alpha > 127))[1]


def test_the_families_pass_the_checks_for_ones_own():
    check_families(FAMILIES)


@pytest.mark.parametrize(("family", "style"), STYLES)
def test_a_piece_is_one_body_at_the_scale_of_the_grid(family, style):
    for design, voxels in pieces(family, style):
        check_design(design)
        assert ndimage.label(voxels.alpha > 127)[1] == 1, design
        assert size_of(design)[1] == pytest.approx(SIZE, rel=0.1), design


@pytest.mark.parametrize(("family", "style"), STYLES)
def test_captions_state_only_what_is_true(family, style):
    for index, (design, voxels) in enumerate(pieces(family, style)):
        record = record_at(index, design, voxels)
        for stated in (attribute for caption in record.captions for attribute in caption.attributes):
            if stated.is_finish:
                parts = [stated.part] if stated.part else record.physical.materials
                true = [getattr(design.finishes[part], stated.name) for part in parts]
                denied = stated.value.startswith("not ")
                assert any((value == stated.value.removeprefix("not ")) != denied for value in true)
            elif not stated.value.startswith("not "):
                assert stated in record.attributes


@pytest.mark.parametrize(("family", "style"), STYLES)
def test_the_parts_that_attributes_promise_are_in_the_grid(family, style):
    for design, voxels in pieces(family, style):
        said = design.describe()
        for part in {"doors", "drawers", "mattress", "blanket"} & said.keys():
            assert bool(count_parts(design, voxels, part)) == (said[part] == "yes"), (part, design)
        if family is Cabinet:
            assert count_parts(design, voxels, "drawers") == int(said.get("drawer count", 0)), design
            assert bool(count_parts(design, voxels, "glass")) == (design.glazed or design.mirror != "none"), design


def test_a_cabinets_attributes_tell_its_layout():
    for style, sort in SORTS.items():
        layouts = defaultdict(set)
        for layout in (option.partition(":")[0] for option in sort.layouts.split("|")):
            layouts[frozenset(Cabinet(0, style, layout=layout).attributes())].add(layout)
        assert max(map(len, layouts.values())) == 1, layouts


@pytest.mark.parametrize(
    ("family", "style", "low", "high"),
    [
        (Bed, "panel bed", (0.8, 0.6, 1.4), (2.2, 1.55, 2.45)),
        (Bed, "bunk bed", (1.9, 1.5, 1.0), (2.6, 1.9, 1.65)),
        (Bed, "crib", (1.3, 0.85, 0.7), (1.55, 1.1, 0.95)),
        (Cabinet, "nightstand", (0.33, 0.35, 0.33), (0.68, 0.75, 0.48)),
        (Cabinet, "wardrobe", (0.5, 1.65, 0.5), (2.5, 2.3, 0.7)),
        (Cabinet, "tv stand", (0.9, 0.35, 0.35), (2.1, 0.7, 0.52)),
        (Shelves, "bookcase", (0.45, 0.65, 0.28), (2.7, 2.6, 0.5)),
        (Shelves, "shoe rack", (0.4, 0.25, 0.25), (1.2, 1.05, 0.35)),
    ],
)
def test_sizes_are_those_of_real_furniture(family, style, low, high):
    rng = Chance(0)
    sizes = np.array([size_of(draw_design(rng, [family], style))[0] for _ in range(40)])
    assert (sizes.min(0) >= low).all() and (sizes.max(0) <= high).all(), (sizes.min(0), sizes.max(0))


def test_sizes_follow_the_words():
    bed, cabinet = draw_design(Chance(0), [Bed], "panel bed"), design_at(0, [Cabinet])
    widths = [size_of(replace(bed, size=size, storage="none"))[0][0] for size in ("twin", "full", "queen", "king")]
    assert widths == pytest.approx([1.1, 1.48, 1.66, 2.06], abs=0.08)
    for axis, name, values in (0, "width", ("narrow", "medium", "wide")), (1, "height", ("low", "medium", "tall")):
        assert (np.diff([size_of(replace(cabinet, **{name: value}))[0][axis] for value in values]) > 0.03).all()
