"""Whether a model can make what a text asks for, and which of the words it cannot use."""

from typing import NamedTuple

import torch

from t2s_lab.config import ModelConfig
from t2s_lab.inference.description import KIND_NAMES
from t2s_lab.inference.networks import Networks
from t2s_lab.text.heads import TextFeatures
from t2s_lab.text.scope import CLASSES
from t2s_lab.text.tokens import Tokens

# A wrong refusal stops a program, so the classifier must be sure. Label smoothing leaves 0.0025 on each wrong kind.
IN_SCOPE = 0.008
STRANGE = 0.3  # a text of less familiarity than this gets no such benefit of the doubt
UNUSED = 0.9  # a word is named only above this probability, since a warning that is often wrong goes unread


class Understanding(NamedTuple):
    objection: str  # what follows the text in a refusal, or "" if it is in scope
    unused: list[int]  # places in text.split()


def by_familiarity(config: ModelConfig, features: TextFeatures) -> Understanding:
    """For a model with no scope network."""
    familiar = features.familiarity.item() >= config.least_familiarity
    return Understanding("" if familiar else "is far from the captions that this model was trained on", [])


@torch.inference_mode()
def by_scope(networks: Networks, text: str, tokens: Tokens, familiarity: float) -> Understanding:
    """The classifier knows seven kinds. A text is in scope if it may ask for one that this model was trained on."""
    scope = networks.scope(tokens)
    made = [kind for kind in CLASSES if f"kind={kind}" in networks.config.attributes]
    chance = scope.kinds.softmax(-1)[0, [CLASSES.index(kind) for kind in made]].sum()
    if chance < (0.5 if familiarity < STRANGE else IN_SCOPE):
        names = ", ".join(KIND_NAMES.get(kind, kind) for kind in made)
        return Understanding(f"asks for none of the kinds that this model makes ({names})", [])
    (encoding,), marks = networks.bert.tokenize([text]), (scope.unused[0].sigmoid() > UNUSED).tolist()
    return Understanding(
        "", sorted({word for word, mark in zip(encoding.word_ids, marks) if mark and word is not None})
    )


def phrases_at(text: str, places: list[int]) -> list[str]:
    """The runs of words at these places. One short word does not break a run: "shaped like an avocado"."""
    words, runs = text.split(), [[place, place] for place in places[:1]]
    for place in places[1:]:
        if len("".join(words[runs[-1][1] + 1 : place])) <= 3:
            runs[-1][1] = place
        else:
            runs.append([place, place])
    return [" ".join(words[first : last + 1]).strip(".,;:!?") for first, last in runs]
