"""The words of a caption, and which of them another caption lacks."""

import string
from difflib import SequenceMatcher

from t2s_lab.text.bert import MAX_TOKENS


def split_words(text: str) -> list[str]:
    """No more than the model can read, so that a pasted page makes neither a long wait nor thousands of buttons."""
    return text.split(maxsplit=MAX_TOKENS)[:MAX_TOKENS]


def bare_words(text: str) -> list[str]:
    """Each of `split_words(text)`, in lower case and without the punctuation around it."""
    return [(word.strip(string.punctuation) or word).lower() for word in split_words(text)]


def changed_words(text: str, other: str) -> list[bool]:
    """For each of `split_words(text)`, whether `other` has no such word in that place."""
    words = bare_words(text)
    runs = SequenceMatcher(None, words, bare_words(other), autojunk=False).get_matching_blocks()
    kept = {place for run in runs for place in range(run.a, run.a + run.size)}
    return [place not in kept for place in range(len(words))]
