import json
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from t2s_lab import InputError
from t2s_lab.data.dataset import Caption, Dataset, Record, write_dataset
from t2s_lab.data.furniture import corpus
from t2s_lab.evaluation import Benchmark, evaluate
from t2s_lab.evaluation.damage import damaged, noise
from t2s_lab.evaluation.held_out import TEST_SHAPES, corpus_of
from t2s_lab.evaluation.judges import training
from t2s_lab.evaluation.judges.labels import kind_of
from t2s_lab.evaluation.judges.loading import judges_file, load_judges
from t2s_lab.evaluation.judges.panel import FORMAT, SHIPPED, read_judges
from t2s_lab.evaluation.judges.views import skin_of, views_of
from t2s_lab.evaluation.report import METRICS
from t2s_lab.evaluation.scoring import opinions, score_edits
from t2s_lab.storage.tensors import write_tensors
from t2s_lab.training.settings import Settings

EMPTY = np.zeros((64, 64, 64, 4), np.uint8)


@pytest.fixture(scope="module")
def benchmark():
    return Benchmark(limit=64)


@pytest.fixture(scope="module")
def spoiled(benchmark):
    return [benchmark.score(map(spoil, benchmark.grids(), range(64))) for spoil in (damaged, noise)]


def own_data(folder, splits, caption):
    """Shapes with captions and no labels, as `t2s-lab prepare` writes them."""
    shapes = [
        (Record(record.id, split, [Caption(caption(record))]), voxels)
        for (record, voxels), split in zip(corpus.shapes(len(splits)), splits)
    ]
    write_dataset(folder, "mine", shapes)
    return Dataset(folder)


@pytest.mark.slow
@pytest.mark.parametrize("name", METRICS)
def test_each_metric_ranks_real_shapes_above_damaged_ones_and_those_above_noise(benchmark, spoiled, name):
    sign = 1 if METRICS[name].higher_is_better else -1
    real, broken, static = (sign * scores[name] for scores in (benchmark.data_scores, *spoiled))
    assert real > broken > static


def test_the_shipped_judges_know_real_shapes(benchmark):
    real = benchmark.data_scores
    assert (real["iou"], real["emd"]) == pytest.approx((1, 0), abs=1e-6)
    assert real["accuracy"] > 0.95 and real["r_precision"] > 0.8 and real["faithfulness"] > 0.8
    assert sum(file.stat().st_size for file in SHIPPED.parent.iterdir()) < 1_800_000


def test_other_captions_shapes_keep_the_scores_of_quality_and_lose_those_of_meaning(benchmark):
    real, swapped = benchmark.data_scores, benchmark.score(benchmark.grid(index - 1) for index in range(64))
    for name in "inception_score", "ps", "fpd", "whole":
        assert swapped[name] == pytest.approx(real[name], rel=1e-3)
    assert swapped["r_precision"] < 0.15 and swapped["faithfulness"] < 0.5 and swapped["embedding_mse"] > 1.5


def test_the_classifier_knows_coarse_and_swollen_shapes(benchmark):
    coarse = (grid[::2, ::2, ::2] for grid in benchmark.grids())
    swollen = (np.where(grid[..., 3:] > 0, grid | np.uint8([0, 0, 0, 255]), grid) for grid in benchmark.grids())
    for grids in coarse, swollen:
        assert benchmark.kind_accuracy(opinions(benchmark.judges, grids, 64)) > 0.95


def test_the_judges_see_neither_soft_alpha_nor_hidden_colours():
    plain = EMPTY.copy()
    plain[8:24, 8:24, 8:24] = 200, 0, 0, 255
    marked = np.where(plain[..., 3:], plain, np.uint8([9, 99, 9, 127]))
    marked[9:23, 9:23, 9:23] = 0, 0, 255, 128
    views = views_of(map(skin_of, [plain, marked]), 2)
    assert all(torch.equal(*pair) for pair in views)
    assert views.occupancy[0].sum() == 16**3 and views.colors[0, 2, 2, 2].tolist() == [200, 0, 0]


def test_empty_shapes_score_badly_and_every_caption_gets_its_own_seed(benchmark):
    seeds = []
    scores = benchmark.evaluate(lambda text, seed: seeds.append(seed) or EMPTY, seed=2)
    assert seeds == list(range(128, 192))
    assert [scores[name] for name in ("iou", "emd", "whole", "ps", "r_precision")] == pytest.approx(
        [0, 1, 0, 1, 1 / 32]
    )
    json.dumps(scores, allow_nan=False)


def test_the_test_shapes_are_the_corpuss_own(benchmark):
    data = corpus.furniture(20)
    assert data.split("test") == list(TEST_SHAPES[:2]) and TEST_SHAPES.stop == Settings().shapes
    assert data.records[19].captions[0].text == benchmark.texts[1]
    assert np.array_equal(data.grid(19), benchmark.grid(1))


def test_an_edit_that_changes_nothing_keeps_everything(benchmark):
    texts, grids = benchmark.texts[:8], [benchmark.grid(index) for index in range(8)]
    same, other = (score_edits(benchmark.judges, texts, grids, edited) for edited in (grids, grids[::-1]))
    assert (same["r_precision_2"], other["r_precision_2"]) == (1, 0)
    assert same["r_precision_1"] > 0.7 > 0.3 > other["r_precision_1"]


@pytest.mark.parametrize("grid", [None, EMPTY / 255, EMPTY[..., 3], EMPTY[:48, :48, :48]], ids=range(4))
def test_what_is_not_a_grid_is_refused(benchmark, grid):
    with pytest.raises(InputError, match="expected a uint8 grid"):
        benchmark.evaluate(lambda *_: grid)


@pytest.mark.parametrize("count", [1, 65])
def test_there_must_be_a_grid_for_each_caption(benchmark, count):
    with pytest.raises(InputError, match="64"):
        benchmark.score([EMPTY[:16, :16, :16]] * count)


@pytest.mark.parametrize("limit", [1, -3, 2.5, "8"])
def test_a_bad_limit_is_refused(limit):
    with pytest.raises(InputError, match="limit"):
        Benchmark(limit=limit)


def test_judges_of_a_newer_format_or_another_network_are_refused(tmp_path):
    for version, message in (FORMAT + 1, "upgrade"), (FORMAT, "does not hold judges"):
        write_tensors(tmp_path / "judges", {"weight": torch.zeros(1)}, version)
        with pytest.raises(InputError, match=message):
            read_judges(tmp_path / "judges")


@pytest.mark.slow
def test_another_data_set_gets_judges_of_its_own_once(tmp_path, monkeypatch, benchmark):
    data = own_data(
        tmp_path, ["train"] * 24 + ["test"] * 8, lambda record: f"a {record.attributes[0].value}, no. {record.id}"
    )
    state = torch.get_rng_state()
    with pytest.warns(UserWarning, match="8 shapes are too few"):
        first = evaluate(lambda *_: EMPTY, data)
        monkeypatch.delattr(training, "train_judges")
        assert evaluate(lambda *_: EMPTY, tmp_path) == first
    assert first["judges"] != benchmark.judges.checksum and torch.equal(state, torch.get_rng_state())
    assert first["data"]["accuracy"] >= 0.85 and first["data"]["fpd"] < first["fpd"]
    assert first["data"]["inception_score"] > 1.5


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:3 shapes are too few")
def test_a_tiny_set_whose_captions_state_nothing(tmp_path):
    data = own_data(
        tmp_path, ["train", "train", "test", "validation", "validation"], lambda record: f"ein Möbelstück {record.id}"
    )
    with pytest.warns(UserWarning, match="the validation split is scored too"):
        scores = evaluate(lambda *_: EMPTY, data)
    assert {name for name in METRICS if scores[name] is None} == {"accuracy", "error", "faithfulness"}
    json.dumps(scores, allow_nan=False)


@pytest.mark.filterwarnings("ignore:2 shapes are too few")
@pytest.mark.parametrize("splits", [["train"], ["train", "test", "test"], ["train"] * 3 + ["test"]])
def test_too_few_shapes_are_refused(tmp_path, splits):
    with pytest.raises(InputError, match="at least 2"):
        Benchmark(own_data(tmp_path, splits, lambda _: "a chair"))


def test_a_model_is_scored_on_all_kinds_only_if_it_has_learned_them_all():
    kinds = [f"kind={family.kind}" for family in corpus.KINDS]
    configs = [SimpleNamespace(attributes=known) for known in (kinds, kinds[:3], ())]
    assert list(map(corpus_of, configs)) == ["all-kinds", "seats-and-tables", "seats-and-tables"]
    with pytest.raises(InputError, match="no corpus called 'beds'"):
        Benchmark(corpus="beds")


@pytest.mark.slow
def test_judges_of_all_kinds_are_asked_for_and_then_used(tmp_path, monkeypatch):
    monkeypatch.setenv("T2S_LAB_CACHE", str(tmp_path))
    with pytest.raises(InputError, match="no judges of all-kinds"):
        load_judges(corpus="all-kinds")
    data = corpus.write_furniture(tmp_path / "data", 10, list(corpus.KINDS))
    judges = training.train_judges(data)
    assert not any(attribute.value.startswith("not ") for attribute in judges.attributes)
    judges.save(judges_file("all-kinds"))
    with pytest.warns(UserWarning, match="too few"):
        benchmark = Benchmark(limit=16, corpus="all-kinds")
    assert len(set(map(kind_of, benchmark.records))) > 3 and benchmark.data_scores["whole"] == 1
