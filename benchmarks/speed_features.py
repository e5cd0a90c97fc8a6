"""The parts of speed.py that time each feature at its usual size and at ten times that."""

import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import heading, python, row, seconds

import t2s_lab
from t2s_lab.data.furniture import corpus
from t2s_lab.storage.destinations import SUFFIXES

TEXT, EDITED = "a red office chair with arms and wheels", "a red office chair with no arms"
SIDES = {1: 128, 10: 400}  # ten times the surface
MASTERS = Path(__file__).parents[1] / "instructor"
Works = dict[str, Callable[[int], object]]  # each is given 1, and then 10


def at_two_sizes(title: str, works: Works) -> None:
    columns = [[seconds(partial(work, times)) for work in works.values()] for times in (1, 10)]
    heading(title, "Usual size", "Ten times that")
    for cells in zip(works, *columns):
        row(*cells)


def features() -> None:
    model, gan = t2s_lab.load(device="cpu"), t2s_lab.load("voxel-gan", "cpu")
    shape, other = model.generate(TEXT), model.generate("a table")
    works: Works = {
        "`sample`, 8 or 80 shapes": lambda times: model.sample(TEXT, 8 * times),
        "`generate_batch`, 8 or 80 sentences": lambda times: model.generate_batch(
            f"{TEXT}, model {number}" for number in range(8 * times)
        ),
        "`generate` and mesh, 20 or 200 words": lambda times: model.generate("a red chair with arms " * 4 * times).mesh(
            64
        ),
        "`edit` of the shape, 1 or 10": lambda times: [model.edit(shape, EDITED, seed=seed) for seed in range(times)],
        "`interpolate` and mesh, 5 or 50 frames": lambda times: [
            model.interpolate(shape, other, frame / 5 / times).mesh(64) for frame in range(5 * times)
        ],
        "`gallery`, 6 or 60 shapes": lambda times: t2s_lab.gallery(model.sample(TEXT, 6 * times), size=192),
        "The voxel GAN to mesh, 1 or 10 shapes": lambda times: [each.mesh(64) for each in gan.sample(TEXT, times)],
        "Building furniture, 100 or 1,000 shapes": lambda times: sum(1 for _ in corpus.shapes(100 * times)),
        "`mesh`, 128³ or 400³": lambda times: shape.mesh(SIDES[times]),
        "`attention` on that mesh": lambda times: shape.attention("arms", SIDES[times]),
    }
    for suffix in SUFFIXES:
        works[f"Saving that mesh as {suffix}"] = lambda times, suffix=suffix: shape.to_bytes(suffix, SIDES[times])
    with tempfile.TemporaryDirectory() as folder:
        files = {times: model.generate(TEXT).save(Path(folder, f"{times}.glb"), side) for times, side in SIDES.items()}
        works["`encode` of that .glb"] = lambda times: model.encode(files[times], TEXT)
        # So that imports and loading are not timed:
        shape.to_bytes(".html", 16), model.edit(shape, EDITED), gan.generate(TEXT), t2s_lab.read_voxels(files[1])
        at_two_sizes("In Python", works)


def commands() -> None:
    """Whole processes, so each time includes starting Python and loading the networks."""
    run = partial(python, "-m", "t2s_lab")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for times in 1, 10:
            make_meshes(folder / f"meshes{times}", 10 * times)
            make_submissions(folder / f"class{times}", times)
        works: Works = {
            "`generate`, 1 or 10 shapes": lambda times: run(
                "generate", TEXT, "--count", str(times), "-o", folder / "a.glb"
            ),
            "`edit`, at 128³ or 400³": lambda times: run(
                "edit", TEXT, EDITED, "--resolution", str(SIDES[times]), "-o", folder / "b.glb"
            ),
            "`prepare`, 10 or 100 meshes": lambda times: run(
                "prepare", folder / f"meshes{times}", "-o", folder / f"data{times}"
            ),
            "`evaluate`, 50 or 500 shapes": lambda times: run("evaluate", "--limit", str(50 * times)),
            "`grade`, 1 or 10 solutions": lambda times: run(
                "grade", folder / f"class{times}", "--masters", MASTERS, "--seed", "0", "-o", folder / f"{times}.csv"
            ),
        }
        at_two_sizes("`t2s-lab` command", works)


def make_meshes(folder: Path, count: int) -> None:
    folder.mkdir()
    files = [shape.save(folder / f"{shape.seed}.glb", 64) for shape in t2s_lab.load().sample("a chair", count)]
    rows = "".join(f"{file.name},a chair\n" for file in files)
    (folder / "captions.csv").write_text(f"file,caption\n{rows}", encoding="utf-8")


def make_submissions(folder: Path, count: int) -> None:
    folder.mkdir()
    for number in range(count):
        shutil.copy(MASTERS / "a2_implicit_fields.ipynb", folder / f"{number}.ipynb")
