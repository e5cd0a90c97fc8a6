"""The study's own measurements, on shapes whose answers are known."""

from types import SimpleNamespace

import numpy as np
import pytest

from t2s_lab.attributes import parse_attributes
from t2s_lab.data.dataset import Caption, Record
from t2s_lab.evaluation.ablations.editing import EditTest, color_change
from t2s_lab.evaluation.ablations.generation import GenerationTest, most_colorful, true_claims
from t2s_lab.evaluation.ablations.rows import ROWS
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.evaluation.judges.loading import load_judges
from t2s_lab.evaluation.judges.views import skin_of
from t2s_lab.evaluation.metrics.retrieval import retrieval_chances

BLACK, WHITE = (0, 0, 0, 255), (255, 255, 255, 255)


def table(top=WHITE, legs=BLACK, height=32):
    grid = np.zeros((64, 64, 64, 4), np.uint8)
    for x, z in np.ndindex(2, 2):
        grid[8 + 44 * x : 12 + 44 * x, :height, 8 + 44 * z : 12 + 44 * z] = legs
    grid[8:56, height - 4 : height, 8:56] = top
    return grid


def as_shape(grid):
    return SimpleNamespace(voxels=lambda: grid)


def test_claims_come_from_the_most_colourful_caption_and_must_be_true_of_the_real_shape():
    plain = Caption("a white table", parse_attributes(["color=white"]))
    stated = parse_attributes(["legs color=black", "top color=red", "shelf color=white"])
    colorful = Caption("a square table with a shelf", stated)
    assert most_colorful(Record("0", "test", [plain, colorful, colorful._replace(text="later")])) == colorful
    found = {claim[:3] for claim in true_claims(colorful, Solid(table()))}
    assert found == {("part colour", "black", "legs"), ("kind", "table", ""), ("outline", "square", "")}


def test_colour_change_looks_past_a_surface_that_moved():
    white = skin_of(table(WHITE, WHITE))
    assert color_change(white, skin_of(table(WHITE, WHITE, height=40))) == 0
    assert color_change(white, skin_of(table(BLACK, BLACK))) == pytest.approx(1)
    assert color_change(white, skin_of(0 * table())) == 1


def test_queries_may_share_a_key():
    assert retrieval_chances(np.eye(3)[[0, 0, 2]], np.eye(3), np.array([0, 0, 1])).tolist() == [1, 1, 0]


@pytest.mark.filterwarnings("ignore:12 shapes are too few")
def test_wrong_colours_lose_part_colour_and_nothing_of_shape():
    test = GenerationTest(12)
    nameless = np.uint8([128, 64, 64, 0])  # too dull for red, and too dark for pink
    painted = [np.where(np.arange(4) < 3, nameless, grid) for grid in test.benchmark.grids()]
    model = SimpleNamespace(generate=lambda text, seed, **_: as_shape(painted[seed]))
    real, made = (test.summary(each, ROWS["wlst"])(np.arange(12)) for each in (None, model))
    assert [real[name] for name in ("part_color", "shape_claims", "iou")] == [1, 1, 1]
    assert [made[name] for name in ("part_color", "shape_claims", "iou")] == [0, 1, 1]


def test_a_resample_scores_as_those_cases_alone():
    def edit(shape, text, change, as_published, **_):
        assert as_published
        return as_shape(table(WHITE, WHITE, 28) if change == "color" else table(BLACK, BLACK))

    original, changed = table(WHITE, WHITE), table(WHITE, WHITE, 28)
    model = SimpleNamespace(generate=lambda *_, **__: as_shape(original), edit=edit)
    test = EditTest(model, "imle", load_judges(), 4)
    same, other = test.summary(ROWS["edit_none"])(np.arange(4)), test.summary(ROWS["edit_cyclic"])
    assert (same["geometry_kept"], same["color_change"]) == (1, 0)
    recolored, reshaped = other(np.array([0, 0, 2])), other(np.array([1, 3]))
    overlap = (original & changed)[..., 3].sum() / (original | changed)[..., 3].sum()
    assert (recolored["geometry_kept"], recolored["color_change"]) == (pytest.approx(overlap), None)
    assert (reshaped["geometry_kept"], reshaped["color_change"]) == (None, pytest.approx(1))
