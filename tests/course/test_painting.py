import re

import pytest
import torch

from t2s_lab.course.painting import COLORS, PaintingTask


@pytest.fixture(scope="module")
def task():
    return PaintingTask(torch.device("cpu"))


def test_every_caption_states_its_palette(task):
    for caption, palette in zip(task.captions, task.palettes, strict=True):
        named = [re.search(rf"(\w+) {part}", caption)[1] for part in task.part_names]
        assert torch.equal(torch.tensor([COLORS[name] for name in named]), palette)


def test_no_test_palette_is_trained_on_and_word_order_gives_nothing_away(task):
    assert len(task.palettes.unique(dim=0)) == len(task.train) + len(task.test) == 8 * 7 * 6
    assert not set(task.train.tolist()) & set(task.test.tolist())
    assert len({tuple(re.findall("seat|back|legs", caption)) for caption in task.captions}) == 6


def test_the_back_is_above_the_seat_and_the_seat_above_the_legs(task):
    seat, back, legs = (task.points[task.parts == part, 1].mean() for part in range(3))
    assert back > seat > legs


def test_colors_out_of_range_are_clipped(task):
    colors = torch.tensor([1.2, -0.1, 0.2]).expand(len(task.points), 3)
    assert (task.painted(colors).colors == (255, 0, 51)).all()
