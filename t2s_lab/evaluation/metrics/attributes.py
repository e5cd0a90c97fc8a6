"""Faithfulness by attribute: does a shape have each thing that its caption states, as a classifier sees it?"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from t2s_lab.attributes import Attribute, by_name
from t2s_lab.evaluation.claims.faithfulness import balanced_means


def attribute_scores(
    probabilities: Mapping[str, np.ndarray], values: Mapping[str, Sequence[str]], stated: Iterable[Iterable[Attribute]]
) -> dict[str, float]:
    """For each attribute, how often the stated value is the likeliest. If two are stated, the likeliest two count.

    Args:
        probabilities: for each attribute, (shapes, values).
        values: the names of those columns. An attribute that is not among them is passed over.
        stated: for each shape, the attributes in its caption, such as "legs=4".
    """
    verdicts: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for row, attributes in enumerate(stated):
        for attribute, said in by_name(attributes).items():
            for value in set(said) & set(values.get(attribute, [])):
                likeliest = np.argsort(-probabilities[attribute][row])[: len(said)]
                verdicts[attribute, value].append(values[attribute].index(value) in likeliest)
    return balanced_means(verdicts)
