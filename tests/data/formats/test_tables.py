import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from t2s_lab.data.formats.tables import read_captions
from t2s_lab.errors import InputError


def pairs(text):
    return [(row.shape, row.caption) for row in read_captions(text.encode())]


@pytest.mark.parametrize(
    "text",
    [
        'file,caption\n007,"a red, café chair"\nb.glb,=a table\n',
        "\ufeffFile;Caption\r\n007;a red, café chair\r\nb.glb;=a table\r\n",
        "CAPTION\tFile name\ra red, cafe\u0301 chair\t007\r=a table\tb.glb",
        'My "models, May;;\n;;\nfile;caption;\n\n007;a red, café chair;\n;;\nb.glb;=a table;\n',
        'file, caption \n007 , "a red,\n café\xa0chair" \nfile,caption\nb.glb, =a table\n',
        'id,modelId,description,category\n1,007,"a red, café chair",Chair\n2,b.glb,=a table\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert pairs(text) == [("007", "a red, café chair"), ("b.glb", "=a table")]


@settings(derandomize=True, max_examples=60, database=None)
@given(st.lists(st.text('ab é,;|\t"\n', max_size=12), max_size=4), st.sampled_from(",;\t|"))
def test_whatever_a_spreadsheet_writes_comes_back(captions, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("file", "caption"), *(("x", text) for text in captions)])
    assert pairs(file.getvalue()) == [("x", " ".join(text.split())) for text in captions]


def test_a_row_can_hold_several_captions_and_knows_its_line():
    rows = read_captions(b'Title\nfile,caption 1,caption 2\na,"one\nline",two\nb,,three\nc\n')
    assert rows == [(3, "a", "one line"), (3, "a", "two"), (5, "b", "three"), (6, "c", "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "needs a header"),
        (b"a.glb,a chair\n", "needs a header.*a.glb"),
        (b"file,caption\na.glb,a red, soft chair\n", "line 2 has more cells"),
        (b'file,caption\na.glb,"a chair\nb.glb,a table\n', "line 2 has a stray or unclosed quote"),
        ("file,caption\na.glb,café\n".encode("cp1252"), "line 2 is not UTF-8"),
        ("file,caption\n".encode("utf-16"), "line 1 is not UTF-8"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_captions(content)
