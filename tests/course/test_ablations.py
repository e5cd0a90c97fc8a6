import pytest
from PIL import Image

from t2s_lab.course.ablations import comparison, row_sheets
from t2s_lab.evaluation.ablations.bootstrap import Score, packed
from t2s_lab.evaluation.ablations.results import Results


def row(**means):
    """The sign of a mean says which way its resamples lean, so two of one sign differ by a sure amount."""
    scores = {name: Score(abs(mean), [abs(mean) + 0.1 * mean, abs(mean) - 0.1 * mean]) for name, mean in means.items()}
    return {"task": "generation", "scores": {name: packed(score) for name, score in scores.items()}}


@pytest.fixture
def results(tmp_path):
    rows = {"off": row(iou=0.4, fpd=1.0, whole=0.8), "on": row(iou=0.5, fpd=1.5, whole=-0.82)}
    return Results(tmp_path, {}, {}, rows)


def test_a_comparison_knows_which_way_is_better_and_minds_the_interval(results):
    iou, fpd, whole = comparison(results, "off", "on", ["iou", "fpd", "whole"]).splitlines()[2:]
    assert iou.startswith("| IoU ↑ | 0.400 | 0.500 | 0.100 ± ") and iou.endswith("| better |")
    assert fpd.endswith("| worse |") and whole.endswith("| no clear change |")


def test_sheets_stand_in_the_order_asked_for(results):
    results.sheet_path("on").parent.mkdir()
    for name, color in ("off", "red"), ("on", "blue"):
        Image.new("RGB", (200, 100), color).save(results.sheet_path(name), lossless=True)
    picture = row_sheets(results, {"on": "with", "off": "without"}).image.convert("RGB")
    assert picture.getpixel((100, picture.height // 4)) == (0, 0, 255)
    assert picture.getpixel((100, picture.height - 1)) == (255, 0, 0)
