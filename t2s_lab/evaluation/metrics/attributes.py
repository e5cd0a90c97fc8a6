"""Faithfulness by attribute: does a shape have each thing that its caption states, as a classifier sees it?"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from t2s_lab.attributes import Attribute, by_name
from t2s_lab.evaluation.claims.faithfulness import balanced_means

Verdicts = dict[tuple[str, str], bool]  # of one shape: whether it has each value that is stated for an attribute


def attribute_verdicts(
    probabilities: Mapping[str, np.ndarray], values: Mapping[str, Sequence[str]], stated: Iterable[Iterable[Attribute]]
) -> list[Verdicts]:
    """For each shape, whether each stated value is the likeliest. If two are stated, the likeliest two count.

    Args:
        probabilities: for each attribute, (shapes, values).
        values: the names of those columns. An attribute that is not among them is passed over.
        stated: for each shape, the attributes in its caption, such as "legs=4".
    """
    verdicts: list[Verdicts] = []
    for row, attributes in enumerate(stated):
        verdicts.append({})
        for attribute, said in by_name(attributes).items():
            for value in set(said) & set(values.get(attribute, [])):
                likeliest = np.argsort(-probabilities[attribute][row])[: len(said)]
                verdicts[row][attribute, value] = values[attribute].index(value) in likeliest
    return verdicts


def pooled_scores(shapes: Iterable[Verdicts]) -> dict[str, float]:
    """For each attribute, the share of its verdicts that hold, with each of its values weighed alike."""
    pooled = defaultdict(list)
    for verdicts in shapes:
        for stated, held in verdicts.items():
            pooled[stated].append(held)
    return balanced_means(pooled)
