"""Do shapes have what people's captions say, are they whole, and do they vary?"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain, combinations

import numpy as np

from t2s_lab.evaluation.claims import read_claims
from t2s_lab.evaluation.overlap import agreement
from t2s_lab.evaluation.solid import Solid
from t2s_lab.geometry.grid import filled

Generate = Callable[[str, int], np.ndarray]  # a caption and a seed to a 64³ grid
OPEN_PROMPTS = ["a chair", "a table", "a wooden chair", "a black table", "a chair with arms", "a round table"]


def solid(grid: np.ndarray) -> Solid | None:
    return Solid(grid) if filled(grid).any() else None


def balanced_sample(captions: Iterable[str], per_value: int) -> list[str]:
    """The same number of captions for each claimed value. Rare ones repeat, to be drawn with other seeds."""
    holders = defaultdict(list)
    for caption in sorted(set(captions)):
        for claim in read_claims(caption):
            holders[claim.group, claim.part or claim.value].append(caption)
    rng = random.Random(0)
    picks = ((rng.sample(found, len(found)) * per_value)[:per_value] for _, found in sorted(holders.items()))
    return sorted(chain.from_iterable(picks))


def faithfulness(generate: Generate, captions: Iterable[str]) -> dict[str, float]:
    """Averaged over each group's values and then over groups, so that always answering "four legs" earns little."""
    verdicts: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    whole = []
    for seed, caption in enumerate(captions):
        shape = solid(generate(caption, seed))
        whole.append(shape is not None and shape.whole())
        for claim in read_claims(caption):
            verdicts[claim.group][claim.part or claim.value].append(shape is not None and shape.bears_out(claim))
    groups = {
        group: float(np.mean([np.mean(held) for held in values.values()])) for group, values in sorted(verdicts.items())
    }
    return {"faithfulness": float(np.mean(list(groups.values()))), "whole": float(np.mean(whole)), **groups}


def variety(generate: Generate) -> float:
    """How much whole shapes for one open prompt differ between seeds, by more than two voxels."""
    distances = []
    for prompt in OPEN_PROMPTS:
        grids = (generate(prompt, seed) for seed in range(6))
        whole = [filled(grid) for grid in grids if (shape := solid(grid)) and shape.whole()]
        distances += [1 - agreement(a, b, slack=2) for a, b in combinations(whole, 2)]
    return float(np.mean(distances or [0]))
