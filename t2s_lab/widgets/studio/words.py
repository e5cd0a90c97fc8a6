"""The words of a caption, and which of them another caption lacks."""

import string
from difflib import SequenceMatcher


def bare_words(text: str) -> list[str]:
    """Each of `text.split()`, in lower case and without the punctuation around it."""
    return [(word.strip(string.punctuation) or word).lower() for word in text.split()]


def changed_words(text: str, other: str) -> list[bool]:
    """For each of `text.split()`, whether `other` has no such word in that place."""
    words = bare_words(text)
    runs = SequenceMatcher(None, words, bare_words(other), autojunk=False).get_matching_blocks()
    kept = {place for run in runs for place in range(run.a, run.a + run.size)}
    return [place not in kept for place in range(len(words))]
