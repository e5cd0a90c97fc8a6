"""The paired bootstrap. Every row is scored again on the same resamples, so any two can be compared afterwards."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Self

import numpy as np

RESAMPLES = 200
Summary = Callable[[np.ndarray], Mapping[str, Any]]  # from the indices of some test cases to each metric, or None


@dataclass(frozen=True)
class Score:
    mean: float  # over all the test cases
    values: list[float]  # the same over each resample of them; NaN where a resample has no case that counts

    @property
    def spread(self) -> float:
        """The standard deviation of `values`, which for resamples is the standard error of `mean`."""
        return float(np.nanstd(self.values, ddof=1))

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval. Percentiles would not do for FPD, which repeated shapes inflate."""
        return 1.96 * self.spread

    @property
    def interval(self) -> tuple[float, float]:
        return self.mean - self.margin, self.mean + self.margin

    def __sub__(self, other: Self) -> Self:
        """Resample by resample, so what makes a test case hard for both rows cancels."""
        return replace(self, mean=self.mean - other.mean, values=np.subtract(self.values, other.values).tolist())

    def __str__(self) -> str:
        digits = 2 if max(abs(self.mean), self.margin) >= 2 else 4 if 0 < self.margin < 0.001 else 3
        return f"{self.mean:.{digits}f} ± {self.margin:.{digits}f}"


class SeedScore(Score):
    """What format 1 holds: `values` are the scores under three sampling seeds."""

    @property
    def margin(self) -> float:
        return 4.303 * self.spread / 3**0.5  # Student's t, with two degrees of freedom


def bootstrap(summary: Summary, count: int) -> dict[str, Score]:
    """Each metric on all `count` test cases, and on draws of as many with replacement."""
    draws = np.random.RandomState(0).randint(count, size=(RESAMPLES, count))  # the same in every NumPy release
    resampled = [summary(rows) for rows in draws]
    return {
        metric: Score(float(value), np.array([each[metric] for each in resampled], float).tolist())
        for metric, value in summary(np.arange(count)).items()
        if value is not None
    }


def packed(score: Score) -> dict[str, Any]:
    """For JSON. The resamples are kept as their offsets from the mean, in base64 of little-endian float16."""
    offsets = np.subtract(score.values, score.mean).astype("<f2")
    return {"mean": round(score.mean, 6), "offsets": b64encode(offsets.tobytes()).decode("ascii")}


def unpacked(stored: dict[str, Any] | list[float]) -> Score:
    if isinstance(stored, list):
        return SeedScore(fmean(stored), stored)
    offsets = np.frombuffer(b64decode(stored["offsets"]), "<f2").astype(float)
    return Score(stored["mean"], (stored["mean"] + offsets).tolist())
