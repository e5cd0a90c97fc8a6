"""A family of one's own, as docs/data.md shows it."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import t2s_lab
from t2s_lab.data.furniture import FAMILIES, Design, Part, Rod, Slab, Wording, write_furniture
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.corpus import design_at, open_dataset
from t2s_lab.data.furniture.design import PARTS
from t2s_lab.data.furniture.edits.reshape import reshaped
from t2s_lab.data.furniture.supports import SUPPORTS, Space
from t2s_lab.evaluation.claims.solid import Solid


@pytest.fixture(scope="module")
def lamp():
    page = (Path(__file__).parents[3] / "docs" / "data.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"(from dataclasses import dataclass.*?)lamps = ", page, re.DOTALL)[1], names)
    return names["Lamp"]


def family(kind="crate", label="frame", **members):
    """One cube, unless `members` says otherwise."""
    cube = {"solids": lambda self: [Slab(label, (0, 0, 0), (60, 60, 60))]}
    return dataclass(frozen=True)(type("Crate", (Design,), {"kind": kind} | cube | members))


def test_the_documented_lamp_is_whole_and_its_captions_are_true(lamp, tmp_path):
    data = write_furniture(tmp_path / "lamps", 30, [lamp])
    stated = set()
    for index, record in enumerate(data.records):
        design, grid = design_at(index, [lamp]), data.grid(index)
        width = np.ptp(np.argwhere(grid[..., 3] > 127)[:, 0])
        assert Solid(grid).whole() and ("height=tall" in record.attributes) == (width < 26)
        for caption in record.captions:
            stated.update(caption.attributes)
            for each in caption.attributes:
                finishes = [design.finishes[part] for part in ([each.part] if each.part else ["legs", "top"])]
                true = [getattr(finish, each.name) for finish in finishes] if each.is_finish else []
                assert each in record.attributes or each.value in true
    assert {"kind=lamp", *lamp.wordings} <= stated and {each.part for each in stated} == {"", "legs", "top"}


def test_families_mix_in_equal_shares_and_only_the_corpus_has_edit_pairs(lamp, tmp_path):
    kinds = [design_at(index, [lamp, *FAMILIES]).kind for index in range(600)]
    assert [kinds.count(kind) for kind in ("lamp", "chair", "table")] == pytest.approx([200] * 3, abs=35)
    data = write_furniture(tmp_path / "mixed", 12, [lamp, *FAMILIES])
    assert [record.attributes[0].value for record in data.records] == kinds[:12]
    assert open_dataset(data.folder).edit_pairs is None


def test_new_parts_are_labelled_after_the_usual_ones_in_voxels_and_words(tmp_path):
    ball = family("ball", "skin", parts={"skin": Part()}, solids=lambda self: [Rod("skin", (0, 0, 0), (0, 0, 0), 30)])
    crate = family(
        label="lid",
        parts={"lid": Part()},
        describe=lambda self: {"slats": 3, "open": "no"},
        wordings={"slats=3": Wording(1, part="lid", adjective="slatted"), "open=no": Wording(1, lack="holes")},
    )
    data = write_furniture(tmp_path / "data", 8, [ball, crate])
    assert data.parts == [*PARTS, "skin", "lid"]
    marks = set()
    for index, record in enumerate(data.records):
        assert data.part_areas(index)["lid" if "kind=crate" in record.attributes else "skin"] == 1
        marks |= {pair for caption in record.captions for pair in zip(caption.text.split(), caption.word_parts)}
    assert {bits for word, bits in marks if word == "slatted"} == {1 << 13}


def test_a_family_needs_only_a_kind_and_solids_and_may_use_the_shared_supports(tmp_path):
    def solids(self):
        return [Slab("top", (-30, 20, -30), (30, 30, 30)), *SUPPORTS["legs"](self, Space(28, 28, 22))]

    bed = family("bed", solids=solids)
    data = write_furniture(tmp_path / "beds", 3, [bed])
    assert Solid(data.grid(0)).legs() == 4 and data.records[0].attributes == ["kind=bed"]
    assert reshaped(Chance(0), design_at(0, [bed])) == (design_at(0, [bed]), [])


def test_a_family_of_ones_own_may_have_a_held_out_combination():
    assert design_at(0, [family(describe=lambda self: {"outline": "oval", "legs": 8})]).kind == "crate"


class Undecorated(Design):
    kind = "crate"
    tall: bool = False

    def solids(self):
        return []


@pytest.mark.parametrize(
    ("count", "families", "message"),
    [
        (0, [family()], "count"),
        (2, [], "list of subclasses"),
        (2, family(), "list of subclasses"),
        (2, ["lamp"], "subclass of Design"),
        (2, [Design], "needs a kind and a solids"),
        (2, [Undecorated], "@dataclass"),
        (2, [family(label="lid")], "'lid': add that to Crate.parts"),
        (2, [family(solids=lambda self: [])], "no solids"),
        (2, [family(solids=lambda self: [Slab("top", (0, 9, 0), (9, 0, 9))])], "corners swapped"),
        (2, [family(solids=lambda self: [Rod("top", (0, 0, 0), (0, 60, 0), 0.01)])], "too thin"),
        (2, [family(describe=lambda self: {"lamp shade": "cone"})], "read as a finish"),
        (2, [family(wordings={"tall=yes": Wording(1)})], "no words"),
        (2, [family(wordings={"tall=yes": Wording(1, adjective="tall")})], "one of the family's parts"),
        (2, [family(parts={f"slat {number}": Part() for number in range(60)})], "at most 63"),
    ],
)
def test_a_slip_is_named_and_leaves_nothing(count, families, message, tmp_path):
    with pytest.raises(t2s_lab.InputError, match=message):
        write_furniture(tmp_path / "data", count, families)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_shipped_model_is_fine_tuned_on_new_families_and_parts(lamp, micro, tmp_path):
    data = write_furniture(tmp_path / "data", 12, [lamp, family(label="lid", parts={"lid": Part()}), *FAMILIES])
    steps = {name: min(value, 2) for name, value in micro.items() if name != "shapes"}
    run = t2s_lab.train(
        "all", tmp_path / "run", preset="tiny", data=data.folder, fine_tune="default", settings=steps, cpu=True
    )
    assert t2s_lab.load(run, device="cpu").generate("a tall lamp", force=True).voxels()[..., 3].any()
