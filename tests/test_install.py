"""The package as a student gets it: built, installed outside the clone, and run from there."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
import trimesh
import yaml
from packaging.requirements import Requirement

from t2s_lab.course.material import QUICKSTART, course_files
from t2s_lab.storage.model_folder import find_model, read_config
from t2s_lab.text.tokenizer import fetch

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
BINDER_MB, SERVER_MB = 2000, 250  # Binder's limit covers JupyterLab as well as the kernel


def python(*arguments, cwd, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    result = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=environment, capture_output=True, text=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(source, folder):
    """Install into a folder of its own, and give a way to run Python there. Only the dependencies are shared."""
    site = folder / "site"
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--target", site]
    python("-m", "pip", "install", *options, source, cwd=folder)

    def run(*arguments, **variables):
        return python(*arguments, cwd=folder, PYTHONPATH=site, **variables)

    assert run("-c", "from t2s_lab.course.material import HOME; print(HOME)").startswith(str(site))
    return run


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The wheel and the source archive."""
    folder = tmp_path_factory.mktemp("dist")
    python("-m", "hatchling", "build", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl")), next(folder.glob("*.tar.gz"))


@pytest.mark.slow
def test_the_wheel_holds_the_package_and_the_course_and_the_source_archive_no_more(dist):
    with zipfile.ZipFile(dist[0]) as wheel, tarfile.open(dist[1]) as archive:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
        sources = {name.partition("/")[2] for name in archive.getnames() if name.count("/") > 1}
    course = {name.as_posix() for name in course_files()}
    assert {name.removeprefix("t2s_lab/material/") for name in names if "/material/" in name} == course
    assert all(name.startswith("t2s_lab/") for name in names)
    assert sources == {name.removeprefix("t2s_lab/material/") for name in names}


@pytest.mark.slow
def test_no_solution_to_an_assignment_is_in_the_wheel(dist):
    masters = [nbformat.read(path, 4) for path in ROOT.glob("instructor/*.ipynb")]
    text = "\n".join(cell.source for master in masters for cell in master.cells)
    blocks = re.findall(r"# BEGIN SOLUTION[^\n]*\n(.*?)# END SOLUTION", text, re.DOTALL)
    solutions = {" ".join(block.split()) for block in blocks if len(block) > 80}  # shorter ones occur by chance
    assert solutions
    with zipfile.ZipFile(dist[0]) as wheel:
        for name in (name for name in wheel.namelist() if name.endswith((".py", ".md", ".ipynb"))):
            content = wheel.read(name).decode()
            if name.endswith(".ipynb"):
                content = "\n".join(cell.source for cell in nbformat.reads(content, 4).cells)
            content = " ".join(content.split())
            assert [solution for solution in solutions if solution in content] == [], name


@pytest.mark.slow
def test_from_the_wheel_the_course_is_whole_and_its_quickstart_fits_in_binders_memory(dist, tmp_path):
    run = install(dist[0], tmp_path)
    run(tmp_path / "site/bin/t2s-lab", "start", "course", "--copy-only")
    peak = run(ROOT / "benchmarks/memory.py", f"course/{QUICKSTART}")
    assert 200 < int(peak.removesuffix(" MB\n")) < BINDER_MB - SERVER_MB
    assert (tmp_path / "course/notebooks/my-shapes/chair.t2s").exists()

    pages = {path: path.read_text(encoding="utf-8") for path in tmp_path.glob("course/**/*.md")}
    for path in tmp_path.glob("course/**/*.ipynb"):
        pages[path] = "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")
    links = [
        path.parent / link for path, text in pages.items() for link in re.findall(r"\]\(([\w./-]+\.\w+)[)#]", text)
    ]
    assert links and [link for link in links if not link.exists()] == []


@pytest.mark.slow
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git clone")
def test_an_install_from_a_git_url_makes_a_shape_offline_from_a_copied_cache(tmp_path):
    config, _ = read_config(find_model("default"))
    snapshot = fetch(config.bert, config.bert_revision)
    shutil.copytree(snapshot, tmp_path / "cache" / snapshot.relative_to(snapshot.parents[2]))  # links become files
    run = install(f"git+{ROOT.as_uri()}", tmp_path)
    command = [tmp_path / "site/bin/t2s-lab", "generate", "a red chair", "-o", "chair.ply", "--resolution", "48"]
    run(*command, HF_HUB_CACHE=tmp_path / "cache", HF_HUB_OFFLINE=1)
    assert trimesh.load(tmp_path / "chair.ply").is_volume


@pytest.mark.parametrize("machine", ["x86_64", "AMD64", "arm64", "aarch64", "ARM64"])
@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13"])
def test_each_platform_gets_one_marching_cubes_library_that_it_has_a_wheel_of(version, machine):
    platform = {"python_version": version, "platform_machine": machine}
    marked = [requirement for requirement in map(Requirement, PROJECT["dependencies"]) if requirement.marker]
    chosen = [requirement.name for requirement in marked if requirement.marker.evaluate(platform)]
    assert chosen == (["scikit-image"] if version == "3.13" or machine in ("aarch64", "ARM64") else ["PyMCubes"])


def test_every_dependency_has_a_pin_that_pyproject_allows():
    pins = dict(
        re.findall(r"^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text(encoding="utf-8").lower(), re.MULTILINE)
    )
    for requirement in map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["grading"]):
        assert pins[requirement.name.lower()] in requirement.specifier


def test_the_citation_names_this_release():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))["version"] == PROJECT["version"]
