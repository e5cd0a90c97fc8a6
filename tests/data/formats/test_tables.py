import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from t2s_lab.data.formats.tables import read_captions
from t2s_lab.errors import InputError


def pairs(text, encoding="utf-8"):
    return [(row.shape, row.caption) for row in read_captions(text.encode(encoding)).rows]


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("caption", ["café", "it’s 45° “naïve” – ½ €", "señor à"])
def test_excel_s_encodings_read_alike(encoding, caption):
    assert pairs(f"file\tcaption\r\né.glb\t{caption}\r\n", encoding) == [("é.glb", caption)]


@pytest.mark.parametrize("title", ["", "Captions 2027,,\n", "Captions\n\n", "Description:\nby Ann\n"])
@pytest.mark.parametrize("table", ["id,text\n1,a chair\n", "text,by\na chair,Ann\n", "caption\na chair\ncaption\n"])
def test_a_title_is_not_taken_for_the_header(title, table):
    assert [row.caption for row in read_captions((title + table).encode(), shapes=False).rows] == ["a chair"]


def test_the_other_columns_that_hold_anything_are_named():
    table = read_captions(b"file,caption,notes,,spare\na,a chair\nb,a red chair, with arms,x\nc,a table,round\n")
    assert table.unused == ["notes (line 3: 'with arms')", "column 4 (line 3: 'x')"]


def test_a_row_can_hold_several_captions_and_knows_its_line():
    rows = read_captions(b'Title\nfile,caption 1,caption 2\na,"one\nline",two\nb,,three\nc\n').rows
    assert rows == [(3, "a", "one line"), (3, "a", "two"), (5, "b", "three"), (6, "c", "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "needs a header"),
        (b"a.glb,a chair\n", "needs a header.*a.glb"),
        (b"file,caption\na.glb,a red, soft chair\n", "line 2 has more cells"),
        (b'file,caption\na.glb,"a chair\nb.glb,a table\n', "line 2 has a stray or unclosed quote"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_captions(content)
