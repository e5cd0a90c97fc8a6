import json
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from t2s_lab.course.grading.submissions import code_cells, find_submissions
from t2s_lab.errors import InputError


def test_every_entry_gets_a_row_and_litter_gets_none(tmp_path, tmp_path_factory, notebook):
    work = notebook("x = 1")
    files = {"a.ipynb": work, "b.ipynb.txt": work, "c/deep/w.IPYNB": work, "c/notes.pdf": b"%PDF", "d/w.py": b"x = 1"}
    files |= {"c/.ipynb_checkpoints/w.ipynb": work, ".DS_Store": b"", "e.ipynb": b"", "f.ipynb": work[:40]}
    for name, content in (files | {"g.ipynb": b"%PDF\xff", "h.zip": b"PK"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    with zipfile.ZipFile(tmp_path / "i.zip", "w") as archive:
        archive.writestr("work/w.ipynb", work)
        archive.writestr("__MACOSX/work/._w.ipynb", b"")
    (tmp_path / "j.ipynb").symlink_to(tmp_path / "a.ipynb")

    found = {each.name: each.cells or each.fault.split(" (")[0] for each in find_submissions(tmp_path)}
    assert found == {
        **{name: {1: "x = 1"} for name in ("a.ipynb", "b.ipynb.txt", "c/deep/w.IPYNB", "i.zip/work/w.ipynb")},
        "d": "holds no notebook",
        "e.ipynb": "the file is empty",
        "f.ipynb": "the notebook is damaged or cut short: ask for it again",
        "g.ipynb": "not a notebook: ask for the .ipynb file",
        "h.zip": "cannot be opened",
        "j.ipynb": "a link, which is not followed",
    }

    (tmp_path / "j.ipynb").unlink()
    for inner in ".", tmp_path.name:  # the class's files in a zip, and its folder in one
        outer = tmp_path if inner == "." else tmp_path.parent
        whole_class = shutil.make_archive(tmp_path_factory.mktemp("zipped") / "class", "zip", outer, inner)
        assert find_submissions(Path(whole_class)) == find_submissions(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_that_windows_saved_again_reads_the_same(notebook, encoding):
    assert code_cells(notebook("λ = 1\nx = 2").decode().replace("\n", "\r\n").encode(encoding)) == {1: "λ = 1\nx = 2"}


KEYS = st.sampled_from(["cells", "cell_type", "source", "code"])
JSON = st.recursive(st.none() | st.integers() | KEYS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(JSON, max_size=3))
def test_any_cells_give_code_or_a_clear_refusal(cells):
    with suppress(InputError):
        assert all(isinstance(code, str) for code in code_cells(json.dumps({"cells": cells}).encode()).values())
