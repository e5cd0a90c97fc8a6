"""Every metric at once, for anything that turns a caption and a seed into a grid."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from t2s_lab.data.dataset import Caption, Dataset, Record
from t2s_lab.errors import InputError
from t2s_lab.evaluation.claims.faithfulness import Generate, is_whole
from t2s_lab.evaluation.held_out import held_out_shapes
from t2s_lab.evaluation.judges.labels import kind_of, stated_attributes
from t2s_lab.evaluation.judges.loading import load_judges
from t2s_lab.evaluation.judges.panel import Judges, Opinions
from t2s_lab.evaluation.judges.views import Skin, checked, skin_of, views_of
from t2s_lab.evaluation.metrics.attributes import Verdicts, attribute_verdicts, pooled_scores
from t2s_lab.evaluation.metrics.colors import Palette, color_emd, palette
from t2s_lab.evaluation.metrics.distributions import Gaussian, accuracy, frechet_distance, inception_score
from t2s_lab.evaluation.metrics.retrieval import POOL, embedding_mse, manipulation_r_precisions, retrieval_chances
from t2s_lab.geometry.overlap import iou
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.storage.files import PathLike

LIMIT = 500
ALL = slice(None)
Rows = np.ndarray | slice
Scores = dict[str, Any]  # a number for each metric, or None if the data has no labels for it, and "attributes"


class Measurements(NamedTuple):
    """What is known of each shape of a set, from which the scores of any part of the set follow."""

    seen: Opinions
    each: dict[str, np.ndarray]  # (shapes,) for the metrics that are plain means
    verdicts: list[Verdicts]


class Benchmark:
    """Test shapes, a caption of each, and the judges. Make one and score many models with it.

    Args:
        data: a prepared data set or its folder, in place of the built-in furniture. It gets judges of its own.
        limit: the most test shapes to use.
        choose_caption: picks a shape's caption, in place of its first.
        corpus: which built-in furniture, "seats-and-tables" or "all-kinds". Each has its own judges.
    """

    def __init__(
        self,
        data: Dataset | PathLike | None = None,
        limit: int = LIMIT,
        choose_caption: Callable[[Record], Caption] | None = None,
        corpus: str = "seats-and-tables",
    ) -> None:
        if not isinstance(limit, Integral) or limit < 2:
            raise InputError(f"limit must be a whole number of at least 2, not {limit!r}")
        dataset = data if data is None or isinstance(data, Dataset) else Dataset(data)
        name, shapes = held_out_shapes(dataset, limit, corpus)
        self.name: str = name
        self.records: list[Record] = []
        self._packed: list[bytes] = []
        self._truths: list[tuple[np.ndarray, Palette]] = []  # each shape's occupancy, as bits, and its colours
        for record, voxels in shapes:
            skin = skin_of(voxels.grid())
            self.records.append(record)
            self._packed.append(voxels.pack())
            self._truths.append((np.packbits(skin.filled), palette(skin.colors)))
        if len(self) < POOL:
            warnings.warn(f"{len(self)} shapes are too few to trust the scores: use {POOL} or more", stacklevel=2)
        self.judges: Judges = load_judges(dataset, corpus)
        self.captions: list[Caption] = [
            choose_caption(record) if choose_caption else record.captions[0] for record in self.records
        ]
        self.texts: list[str] = [caption.text for caption in self.captions]
        self.text_embeddings: np.ndarray = self.judges.read(self.texts)

    def __len__(self) -> int:
        return len(self.records)

    def grid(self, index: int) -> np.ndarray:
        """The real shape that `texts[index]` describes."""
        return Voxels.unpack(self._packed[index]).grid()

    def grids(self) -> Iterator[np.ndarray]:
        return map(self.grid, range(len(self)))

    def generations(self, generate: Generate, seed: int = 0) -> Iterator[np.ndarray]:
        """A grid for each caption. No two captions get the same seed, here or under another `seed`."""
        if not isinstance(seed, Integral) or seed < 0:
            raise InputError(f"seed must be a whole number of at least 0, not {seed!r}")
        return (generate(text, seed * len(self) + index) for index, text in enumerate(self.texts))

    def evaluate(self, generate: Generate, seed: int = 0) -> Scores:
        return self.score(self.generations(generate, seed))

    @cached_property
    def data_scores(self) -> Scores:
        """What the real shapes score, which shows how good the judges are and how much a small sample costs."""
        return self.score(self.grids())

    def score(self, grids: Iterable[np.ndarray]) -> Scores:
        """Score one grid for each of `texts`, in order. Only one is held at a time."""
        return self.summarize(self.measure(grids), np.arange(len(self)))

    def measure(self, grids: Iterable[np.ndarray]) -> Measurements:
        rows = []

        def measured() -> Iterator[Skin]:
            for grid, (bits, colors), record in zip(checked(grids, len(self)), self._truths, self.records, strict=True):
                skin = skin_of(grid)
                overlap = iou(skin.filled.ravel(), np.unpackbits(bits).view(bool))
                rows.append((overlap, color_emd(palette(skin.colors), colors), is_whole(grid, kind_of(record))))
                yield skin

        seen = self.judges.look(views_of(measured(), len(self)))
        each = dict(zip(("iou", "emd", "whole"), np.array(rows, float).T))
        each["r_precision"] = retrieval_chances(seen.embeddings, self.text_embeddings, np.arange(len(self)))
        stated = map(stated_attributes, self.captions)
        return Measurements(seen, each, attribute_verdicts(seen.voxel, self.judges.choices, stated))

    def summarize(self, measurements: Measurements, rows: np.ndarray) -> Scores:
        """The scores of the shapes with these indices, which may repeat. R-precision keeps every caption as a rival."""
        seen, each, verdicts = measurements
        attributes, right = pooled_scores(verdicts[row] for row in rows), self.kind_accuracy(seen, rows)
        return {
            **known_means(each, rows),
            "inception_score": inception_score(seen.voxel["style"][rows]),
            "accuracy": right,
            "error": None if right is None else 1 - right,
            **point_scores(self.judges, seen, rows),
            "embedding_mse": embedding_mse(seen.embeddings[rows], self.text_embeddings[rows]),
            "faithfulness": mean_score(attributes),
            "attributes": attributes,
        }

    @cached_property
    def kinds(self) -> np.ndarray:
        """Each real shape's kind, as its place among the judges' choices, or −1 if it is not known."""
        names = self.judges.choices.get("kind", [])
        return np.array([names.index(kind) if kind in names else -1 for kind in map(kind_of, self.records)])

    def kind_accuracy(self, seen: Opinions, rows: Rows = ALL) -> float | None:
        """Over the shapes whose kind is known. A set with only one kind has no such score."""
        known = self.kinds[rows] >= 0
        return accuracy(seen.voxel["kind"][rows][known], self.kinds[rows][known]) if known.any() else None


def mean_score(scores: Mapping[str, float]) -> float | None:
    return float(np.mean(list(scores.values()))) if scores else None


def known_means(each: Mapping[str, np.ndarray], rows: np.ndarray) -> dict[str, float | None]:
    """Each metric's mean over these rows. NaN marks a row that the metric does not apply to."""
    known = {metric: values[rows][~np.isnan(values[rows])] for metric, values in each.items()}
    return {metric: float(values.mean()) if len(values) else None for metric, values in known.items()}


def point_scores(judges: Judges, seen: Opinions, rows: Rows = ALL) -> dict[str, float]:
    fpd = frechet_distance(Gaussian.fit(seen.features[rows]), judges.real)
    return {"ps": inception_score(seen.point["style"][rows]), "fpd": fpd}


def opinions(judges: Judges, grids: Iterable[np.ndarray], count: int) -> Opinions:
    """What the judges make of `count` grids."""
    return judges.look(views_of(map(skin_of, checked(grids, count)), count))


def score_edits(
    judges: Judges, texts: Sequence[str], originals: Iterable[np.ndarray], edited: Iterable[np.ndarray]
) -> dict[str, float]:
    """The columns of Liu et al.'s Table 4, from the original captions and the grids before and after the edits."""
    before, after = (opinions(judges, grids, len(texts)) for grids in (originals, edited))
    first, second = manipulation_r_precisions(after.embeddings, judges.read(texts), before.embeddings)
    return point_scores(judges, after) | {"r_precision_1": first, "r_precision_2": second}


def evaluate(
    generate: Generate,
    data: Dataset | PathLike | None = None,
    limit: int = LIMIT,
    seed: int = 0,
    corpus: str = "seats-and-tables",
) -> Scores:
    """Score a function from a caption and a seed to a grid. The real shapes' own scores are under "data"."""
    benchmark = Benchmark(data, limit, corpus=corpus)
    about = {"data_set": benchmark.name, "shapes": len(benchmark), "seed": seed, "judges": benchmark.judges.checksum}
    return benchmark.evaluate(generate, seed) | {"data": benchmark.data_scores} | about
