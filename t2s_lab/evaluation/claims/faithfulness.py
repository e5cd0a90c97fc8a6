"""Do shapes have what people's captions say, are they whole, and do they vary?"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, combinations

import numpy as np

from t2s_lab.evaluation.claims.other_kinds import bears_out, is_sound
from t2s_lab.evaluation.claims.parsing import Claim, read_claims
from t2s_lab.evaluation.claims.solid import Solid
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import agreement

Generate = Callable[[str, int], np.ndarray]  # a caption and a seed to a 64³ grid
Reader = Callable[[str], list[Claim]]  # `read_claims` for seats and tables, or `read_any_claims` for all kinds
OPEN_PROMPTS = ["a chair", "a table", "a wooden chair", "a black table", "a chair with arms", "a round table"]


def solid(grid: np.ndarray) -> Solid | None:
    return Solid(grid) if filled(grid).any() else None


def is_whole(grid: np.ndarray, kind: str = "") -> bool:
    shape = solid(grid)
    return shape is not None and is_sound(shape, kind)


def balanced_means(verdicts: Mapping[tuple[str, str], Sequence[bool]]) -> dict[str, float]:
    """For each group, the mean over its values of their verdicts, so always answering "four legs" earns little."""
    shares = defaultdict(list)
    for (group, _), held in sorted(verdicts.items()):
        shares[group].append(np.mean(held))
    return {group: float(np.mean(values)) for group, values in shares.items()}


class Tally:
    def __init__(self) -> None:
        self.verdicts: dict[tuple[str, str], list[bool]] = defaultdict(list)

    def add(self, shape: Solid | None, claims: Iterable[Claim]) -> None:
        for claim in claims:
            self.verdicts[claim.group, claim.part or claim.value].append(shape is not None and bears_out(shape, claim))

    def mean(self) -> float:
        return float(np.mean(list(balanced_means(self.verdicts).values())))


def balanced_sample(captions: Iterable[str], per_value: int, read: Reader = read_claims) -> list[str]:
    """The same number of captions for each claimed value. Rare ones repeat, to be drawn with other seeds."""
    holders = defaultdict(list)
    for caption in sorted(set(captions)):
        for claim in read(caption):
            holders[claim.group, claim.part or claim.value].append(caption)
    rng = random.Random(0)
    picks = ((rng.sample(found, len(found)) * per_value)[:per_value] for _, found in sorted(holders.items()))
    return sorted(chain.from_iterable(picks))


def faithfulness(generate: Generate, captions: Iterable[str], read: Reader = read_claims) -> dict[str, float]:
    """The mean over groups of claims, each group's own score, and the share of whole shapes.

    "shuffled" holds each shape to another caption of its kind: a model earns that by knowing only the kind.
    """
    claimed = [(caption, read(caption)) for caption in captions]
    of_kind = defaultdict(list)
    for _, claims in claimed:
        of_kind[tuple(claims[:1])].append(claims)
    own, shuffled = Tally(), Tally()
    whole, rng = [], random.Random(0)
    for seed, (caption, claims) in enumerate(claimed):
        shape = solid(generate(caption, seed))
        whole.append(shape is not None and is_sound(shape, claims[0].value if claims else ""))
        own.add(shape, claims)
        shuffled.add(shape, rng.choice(of_kind[tuple(claims[:1])]))
    scores = {"faithfulness": own.mean(), "shuffled": shuffled.mean(), "whole": float(np.mean(whole))}
    return scores | balanced_means(own.verdicts)


def variety(generate: Generate) -> float:
    """How much whole shapes for one open prompt differ between seeds, by more than two voxels."""
    distances = []
    for prompt in OPEN_PROMPTS:
        grids = (generate(prompt, seed) for seed in range(6))
        whole = [filled(grid) for grid in grids if is_whole(grid)]
        distances += [1 - agreement(a, b, slack=2) for a, b in combinations(whole, 2)]
    return float(np.mean(distances or [0]))
