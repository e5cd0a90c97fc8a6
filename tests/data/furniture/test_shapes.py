import hashlib
import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from t2s_lab.data.furniture import corpus
from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.captions.grammar import draw_caption
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import PARTS
from t2s_lab.data.furniture.edits.recolor import recolored
from t2s_lab.data.furniture.edits.reshape import caption_change, idle_change, reshaped
from t2s_lab.data.furniture.families import Seat, Table
from t2s_lab.data.furniture.solids import Rod, Slab, upright
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.geometry.overlap import iou

quick = settings(derandomize=True, deadline=None, max_examples=40)
indices = st.integers(0, 10**6)


@pytest.mark.parametrize(
    ("solid", "point", "distance"),
    [
        (Slab("top", (-2, 0, -2), (2, 1, 2)), (0, 3, 0), 2),
        (Slab("top", (-2, 0, -2), (2, 1, 2)), (0, 0.5, 0), -0.5),
        (Slab("top", (-2, 0, -2), (2, 4, 2), "round"), (3, 2, 4), 3),
        (Slab("frame", (-9, 0, -9), (9, 4, 9), wall=2), (0, 2, 0), 7),
        (Rod("legs", (0, 0, 0), (0, 5, 0), 1), (0, 8, 0), 2),
        (upright("legs", 1, 1, 0, 10, 2), (4, 5, 5), 3),
    ],
)
def test_solids_give_true_distances(solid, point, distance):
    assert solid.distance(*(np.array([float(value)]) for value in point)) == pytest.approx(distance, abs=1e-3)


@quick
@given(indices)
def test_every_shape_is_whole_centred_and_fills_the_frame(index):
    grid = build(corpus.design_at(index)).grid()
    assert Solid(grid).whole()
    places = np.argwhere(grid[..., 3] > 127)
    assert np.allclose((places.min(0) + places.max(0)) / 2, 31.5, atol=1.6)
    assert 57 <= np.ptp(places, axis=0).max() + 1 <= 60


@quick
@given(indices)
def test_attributes_can_be_measured_on_the_voxels(index):
    design = corpus.design_at(index)
    attributes, solid = design.describe(), Solid(build(design).grid())
    if design.support in ("legs", "pedestal") and "legs" in attributes:
        assert solid.legs() == int(attributes["legs"])
    if design.kind == "chair" and design.back != "none":
        assert solid.kind() == "chair"
        assert solid.has_arms() == (attributes["arms"] == "yes")
    if design.kind == "table" and design.outline in ("round", "oval", "square", "rectangular"):
        assert solid.outline() == design.outline


@quick
@given(indices)
def test_each_voxel_has_its_parts_colour(index):
    design = corpus.design_at(index)
    voxels = build(design)
    for label in np.unique(voxels.parts):
        assert (voxels.colors[voxels.parts == label] == design.finishes[PARTS[label - 1]].rgb).all()


def test_the_corpus_has_every_style_and_count_of_legs_but_no_held_out_combination():
    designs = [corpus.design_at(index) for index in range(1500)]
    assert {design.style for design in designs} == {*Seat.styles, *Table.styles}
    assert len(Seat.styles) == 11 and len(Table.styles) == 7
    assert {design.legs for design in designs} == set(range(3, 11))
    assert not any(design.outline == "oval" and design.describe().get("legs") == "8" for design in designs)


def test_adding_arms_changes_nothing_else():
    chair = next(d for d in map(corpus.design_at, range(99)) if d.style == "dining chair" and d.arms == "none")
    before, after = (build(design).alpha > 127 for design in (chair, replace(chair, arms="post")))
    assert not (before & ~after).any()
    assert 0.7 < iou(before, after) < 1


@quick
@given(indices)
def test_an_edited_caption_says_only_what_is_true(index):
    design, rng = corpus.design_at(index), Chance(index)
    variant, shown = reshaped(rng, design)
    added, withdrawn = caption_change(rng, design, variant, shown)
    assert added <= set(variant.attributes())
    assert withdrawn <= set(design.attributes()) - set(variant.attributes())


def test_the_corpus_and_its_edits_are_those_that_the_shipped_weights_learned_from():
    """Voxels and compressed bytes may differ a little between platforms, so this pins the words and the odds."""
    texts, areas = [], dict.fromkeys(PARTS, 0.0) | {"legs": 0.3}
    for index in range(400):
        design, rng = corpus.design_at(index), Chance(index)
        own = areas | ({"top": 0.7} if design.kind == "table" else {"seat": 0.7})
        variant, shown = reshaped(rng, design)
        edits = (
            *caption_change(rng, design, variant, shown),
            *recolored(rng, design, own)[1:],
            *idle_change(rng, design),
        )
        texts.append([design.attributes(), draw_caption(rng, design, own), [sorted(edit) for edit in edits]])
    assert hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16] == "3112b71dd07e5fc5"
    volumes = [build(corpus.design_at(index)).alpha.sum() / 255 for index in range(8)]
    assert volumes == pytest.approx([23746, 7749, 10411, 7720, 14327, 10424, 11861, 6745], abs=2)


def test_the_corpus_is_seeded_split_by_shape_and_cached(monkeypatch):
    small, large = corpus.furniture(10), corpus.furniture(30)
    assert small.records == large.records[:10]
    assert np.array_equal(small.grid(7), large.grid(7))
    assert Counter(record.split for record in large.records) == {"train": 24, "validation": 3, "test": 3}
    monkeypatch.setattr(corpus, "build", None)
    assert corpus.furniture(30).fingerprint == large.fingerprint
