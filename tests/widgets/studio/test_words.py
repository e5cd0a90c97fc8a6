import pytest

from t2s_lab.widgets.studio.downloads import file_stem
from t2s_lab.widgets.studio.words import changed_words


@pytest.mark.parametrize(
    ("text", "other", "changed"),
    [
        ("a blue chair", "a red chair", ["blue"]),
        ("a chair, with arms", "A chair.", ["with", "arms"]),
        ("a chair", "a chair with arms", []),
        ("red seat and red legs", "red seat and blue legs", ["red"]),
        ("", "a chair", []),
    ],
)
def test_only_new_words_are_marked(text, other, changed):
    assert [word for word, marked in zip(text.split(), changed_words(text, other)) if marked] == changed


@pytest.mark.parametrize(
    ("caption", "stem"), [("../A red, chair", "a-red-chair"), ("?!", "shape"), ("a" * 99, "a" * 60)]
)
def test_any_caption_gives_a_plain_file_name(caption, stem):
    assert file_stem(caption) == stem
