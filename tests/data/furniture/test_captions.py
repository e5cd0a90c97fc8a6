import numpy as np
import pytest

from t2s_lab.data.furniture import corpus
from t2s_lab.data.furniture.design import PARTS
from t2s_lab.evaluation.claims.parsing import read_claims
from t2s_lab.evaluation.claims.solid import Solid


@pytest.fixture(scope="module")
def dataset():
    return corpus.furniture(150)


def test_stated_attributes_are_true(dataset):
    for index, record in enumerate(dataset.records):
        finishes = corpus.design_at(index).finishes
        true = set(record.attributes)
        for part, finish in finishes.items():
            true |= {f"{owner}{name}={value}" for name, value in finish._asdict().items() for owner in ("", f"{part} ")}
        for caption in record.captions:
            assert set(caption.attributes) <= true, caption


def test_an_independent_reader_finds_the_captions_true_of_the_voxels(dataset):
    verdicts = []
    for index, record in enumerate(dataset.records):
        solid = Solid(dataset.grid(index))
        verdicts += [solid.bears_out(claim) for caption in record.captions for claim in read_claims(caption.text)]
    assert len(verdicts) > 500
    assert np.mean(verdicts) > 0.93  # the reader is rough: it takes "square legs" for a square table now and then


def test_words_are_marked_with_their_parts(dataset):
    marked = 0
    for record in dataset.records:
        for caption in record.captions:
            words = caption.text.split()
            assert len(words) == len(caption.word_parts)
            assert "§" not in caption.text
            for word, bits in zip(words, caption.word_parts):
                if word.strip(".,") == "armrests":
                    marked += 1
                    assert bits >> PARTS.index("arms") & 1
    assert marked


def test_captions_vary(dataset):
    texts = [caption.text for record in dataset.records for caption in record.captions]
    lengths = [len(text.split()) for text in texts]
    assert len(set(texts)) > 0.97 * len(texts)
    assert min(lengths) <= 3 and max(lengths) >= 30
    assert any("without" in text or " no " in text for text in texts)
