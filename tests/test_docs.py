"""The docs' examples run, and their links lead somewhere."""

import re
import runpy
from pathlib import Path

import pytest

import t2s_lab

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_architecture_page_names_real_files_and_every_layer():
    page, package = (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), ROOT / "t2s_lab"
    paths = set(re.findall(r"`([\w/]+(?:\.py|/))`", page)) - {"t2s_lab/"}
    assert paths and [path for path in paths if not (package / path).exists()] == []
    layers = [f"{path.parent.name}/" for path in package.glob("*/__init__.py")]
    assert [layer for layer in layers if layer not in page.split("```")[1]] == []


def test_the_api_reference_is_current_and_has_every_public_name():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert page == runpy.run_path(ROOT / "scripts/write_api.py")["page"](), "run python scripts/write_api.py"
    assert [name for name in t2s_lab.__all__ if f"### {name}\n" not in page] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "made"),
    [("README.md", "shape"), ("docs/usage.md", "edited"), ("docs/data.md", "grid"), ("docs/voxel-gan.md", "cubes")],
)
def test_examples_run(page, made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL):
        exec(example, names)
    assert made in names
