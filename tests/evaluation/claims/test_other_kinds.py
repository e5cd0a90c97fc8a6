from dataclasses import replace

import pytest

from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import draw_design
from t2s_lab.data.furniture.families import KINDS
from t2s_lab.evaluation.claims.faithfulness import faithfulness, is_whole
from t2s_lab.evaluation.claims.other_kinds import bears_out, read_any_claims
from t2s_lab.evaluation.claims.parsing import Claim, read_claims
from t2s_lab.evaluation.claims.solid import Solid


def piece(style, **changes):
    return build(replace(draw_design(Chance(0), list(KINDS), style), **changes)).grid()


@pytest.mark.parametrize(
    ("caption", "claims"),
    [
        ("a red table lamp for my desk", [("kind", "lamp"), ("colour", "red")]),
        ("twin bookcase bed, not blue", [("kind", "bed"), ("bed size", "twin")]),
        ("a bed with no headboard", [("kind", "bed"), ("headboard", "no")]),
        ("bunk beds", [("kind", "bed"), ("berths", "2")]),
        ("a 4 shelf bookcase", [("kind", "shelves"), ("tiers", "4")]),
        ("a bedside table", [("kind", "cabinet")]),
        ("a non white vase", [("kind", "vase")]),
        ("a cover for the bed", []),
    ],
)
def test_claims_are_read_from_the_noun_that_names_the_piece(caption, claims):
    assert [claim[:2] for claim in read_any_claims(caption)] == claims


def test_seats_and_tables_keep_their_claims():
    for caption in "a round table with a shelf and a vase on it", "a chair for the bed room with no arms":
        assert read_any_claims(caption) == read_claims(caption) != []


@pytest.mark.parametrize(
    ("claim", "true", "false"),
    [
        (("kind", "bed"), ("panel bed", {}), ("wardrobe", {})),
        (("kind", "cabinet"), ("dresser", {}), ("panel bed", {})),
        (("kind", "shelves"), ("bookcase", {}), ("chest of drawers", {})),
        (("kind", "lamp"), ("floor lamp", {}), ("bookcase", {"backed": True, "support": "plinth"})),
        (("kind", "vase"), ("planter", {}), ("nightstand", {})),
        (("proportion", "wide"), ("sideboard", {}), ("pantry", {})),
        (("berths", "2"), ("bunk bed", {}), ("loft bed", {"desk": False})),
        (("bed size", "king"), ("panel bed", {"size": "king"}), ("panel bed", {"size": "twin"})),
        (("headboard", "no"), ("platform bed", {"headboard": "none"}), ("platform bed", {"headboard": "panel"})),
        (("tiers", "3"), ("ladder shelf", {"tiers": 3}), ("ladder shelf", {"tiers": 5})),
    ],
)
def test_each_measurement_tells_a_true_piece_from_a_false_one(claim, true, false):
    verdicts = [bears_out(Solid(piece(style, **changes)), Claim(*claim)) for style, changes in (true, false)]
    assert verdicts == [True, False]


def test_a_planter_is_whole_though_it_has_no_raised_deck_but_not_when_cut_in_two():
    grid = piece("planter box")
    assert faithfulness(lambda *_: grid, ["a planter"], read_any_claims)["whole"] == 1
    grid[30:34] = 0
    assert not is_whole(grid, "vase")
