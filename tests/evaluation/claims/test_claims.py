from dataclasses import replace

import numpy as np

from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.design import PARTS
from t2s_lab.data.furniture.families.tables import Table
from t2s_lab.data.furniture.finishes import Finish
from t2s_lab.evaluation.claims.edits import verdict
from t2s_lab.evaluation.claims.faithfulness import faithfulness, variety
from t2s_lab.evaluation.claims.parsing import Claim, read_claims


def table(rgb=(200, 20, 20), **changes):
    finishes = dict.fromkeys(PARTS, Finish("wood", "", "", rgb))
    return build(replace(Table(0, "dining table", outline="round", finishes=finishes), **changes)).grid()


def test_claims_are_read_with_their_negations():
    assert Claim("arms", "no") in read_claims("a chair with out any armrests")
    assert read_claims("a dragon") == []


def test_a_true_shape_outscores_a_wrong_one_and_an_empty_one():
    caption = ["a red round table with three legs"]
    scores = [faithfulness(lambda *_, grid=grid: grid, caption) for grid in (table(legs=3), table(), 0 * table())]
    assert [score["faithfulness"] for score in scores] == [1, 0.75, 0]
    assert [score["whole"] for score in scores] == [1, 1, 0]


def test_one_shape_for_every_seed_has_no_variety():
    grids = [table(height=height) for height in np.linspace(0.3, 1.5, 6)]
    assert variety(lambda _, seed: grids[0]) == 0
    assert variety(lambda _, seed: grids[seed]) > 0.5


def test_an_edit_must_be_made_and_keep_the_rest():
    row = {"original": "a red table", "edited": "a blue table", "keep": "geometry"}
    assert verdict(row, table(), table((20, 50, 200))) == (True, True)
    assert verdict(row, table(), table()) == (False, True)
    assert verdict(row, table(), table((20, 50, 200), legs=6)) == (True, False)
