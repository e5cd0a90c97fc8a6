"""The examples that the scope stage learns from."""

from collections import Counter

from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.text.scope import CLASSES


def test_requests_cover_every_class_and_mark_words_only_in_furniture():
    requests = [*map(furniture(10, "all-kinds").request_at, range(400))]
    counts = Counter(each.attributes[0].value if each.attributes else "other" for each in requests)
    assert set(counts) == set(CLASSES) and 0.35 < counts["other"] / len(requests) < 0.6
    marked = [each for each in requests if any(each.word_parts)]
    assert len(marked) > 20 and all(each.attributes for each in marked)
    assert all(len(each.text.split()) == len(each.word_parts) and not {*"§[]{}"} & {*each.text} for each in requests)


def test_only_the_labelled_corpus_of_all_kinds_has_requests():
    assert furniture(10).request_at is None and furniture(10, "all-kinds").unlabeled().request_at is None
