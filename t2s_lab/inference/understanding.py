"""Whether a model can make what a text asks for, and which of the words it cannot use."""

from typing import NamedTuple

import torch

from t2s_lab.inference.description import KIND_NAMES
from t2s_lab.inference.networks import Networks
from t2s_lab.text.heads import TextFeatures
from t2s_lab.text.scope import CLASSES
from t2s_lab.text.tokens import Tokens

UNUSED = 0.9  # a word is named only above this probability, since a warning that is often wrong goes unread


class Understanding(NamedTuple):
    objection: str  # what follows the text in a refusal, or "" if it is in scope
    unused: list[int]  # places in text.split()


@torch.inference_mode()
def understand(networks: Networks, text: str, tokens: Tokens, features: TextFeatures) -> Understanding:
    """By the scope network, or else by how like the training captions the text is."""
    if not networks.path("scope"):
        familiar = features.familiarity.item() >= networks.config.least_familiarity
        return Understanding("" if familiar else "is far from the captions that this model was trained on", [])
    scope = networks.scope(tokens)
    if scope.kinds.softmax(-1)[0, 0] > 0.5:
        *kinds, last = (KIND_NAMES.get(kind, kind) for kind in CLASSES[1:])
        return Understanding(f"asks for none of the kinds that this model makes ({', '.join(kinds)} and {last})", [])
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
