"""Time t2s-lab beside the paper's pipeline, in one run on one thread, and print Markdown tables.

    python benchmarks/speed.py            everything, in about three minutes
    python benchmarks/speed.py features   or any of: paper resolution editing studio cold features

Times are CPU seconds, so other work on the machine disturbs them little.
"""

import itertools
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable

import numpy as np
import torch

import t2s_lab
from t2s_lab.data.furniture import corpus
from t2s_lab.decoding import Decoded
from t2s_lab.geometry.field import sample_field
from t2s_lab.geometry.grid import centers
from t2s_lab.geometry.marching import march
from t2s_lab.geometry.meshing import field_mesh
from t2s_lab.networks import Networks
from t2s_lab.sampling import draw_latents
from t2s_lab.saving import SUFFIXES
from t2s_lab.text.bert import fetch
from t2s_lab.training.overrides import preset

CAPTIONS = [
    "a red office chair with arms and wheels",
    "a round wooden table with three curved legs",
    "a red armchair, soft and wide, on short wooden legs",
    "a rectangular red coffee table with a glass top and a shelf underneath",
    "a tall red dining chair with a slatted back and no arms",
    "a red desk with three drawers on the left",
]
LOAD_ENCODER = (
    "import torch, transformers as t; t.AutoTokenizer.from_pretrained({0!r}); t.AutoModel.from_pretrained({0!r})"
)
fresh = itertools.count()


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def typical(work: Callable[[str], object]) -> float:
    """The mean time over the captions, after one to warm up. Each is made new, so that nothing is remembered."""
    times = [seconds(lambda text=text: work(text + " " * next(fresh))) for text in [CAPTIONS[0], *CAPTIONS * 2]]
    return statistics.mean(times[1:])


def compare(work: str, ours: float, against: str, theirs: float) -> None:
    ratio = f"{theirs / ours:.1f}× faster" if theirs > ours else f"{ours / theirs:.2f}× the time"
    print(f"| {work} | {ours * 1000:,.0f} ms | {against} | {theirs * 1000:,.0f} ms | {ratio} |", flush=True)


def paper(model: t2s_lab.Model) -> None:
    networks = Networks(preset("paper").model)  # untrained weights take just as long
    points = centers(np.argwhere(np.ones((64,) * 3)), 64)

    @torch.inference_mode()
    def pipeline(points: np.ndarray) -> np.ndarray:
        reading = networks.text(networks.bert(CAPTIONS[:1]))
        decoded = Decoded(networks.autoencoder, draw_latents(networks, reading, [0], "imle")[0], reading.words)
        decoded.colors(points)
        return decoded.logits(points)

    pipeline(points[:64])
    baseline = seconds(lambda: march(pipeline(points).reshape(64, 64, 64)))
    compare(
        "New sentence to 64³ mesh",
        typical(lambda text: model.generate(text).mesh(64)),
        "The paper's pipeline",
        baseline,
    )


def resolution(model: t2s_lab.Model) -> None:
    coarse, fine = (typical(lambda text, side=side: model.generate(text).mesh(side)) for side in (64, 256))
    compare("New sentence to 256³ mesh", fine, "The same at 64³", coarse)
    logits, found = model.generate(CAPTIONS[4]).decoded.logits, []
    sparse, dense = (
        seconds(lambda dense=dense: found.append(field_mesh(logits, 256, dense))) for dense in (False, True)
    )
    tracemalloc.start()
    sample_field(logits, 256)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    same = "the same faces" if np.array_equal(found[0][1], found[1][1]) else "OTHER FACES"
    compare(f"One chair's 256³ surface ({same}, {megabytes:.0f} MB of arrays)", sparse, "Every point queried", dense)


def editing(model: t2s_lab.Model) -> None:
    shapes = {text: model.generate(text) for text in CAPTIONS}
    for shape in shapes.values():
        shape.mesh(128)
    edit = typical(
        lambda text: model.edit(shapes[text.strip()], text.replace("red", "blue").replace("wooden", "white")).mesh(128)
    )
    compare("Colour edit to 128³ mesh", edit, "A new shape", typical(lambda text: model.generate(text).mesh(128)))


def studio(model: t2s_lab.Model) -> None:
    app = t2s_lab.studio(model=model, debounce=0)
    app.wait()

    def type_in(text: str) -> t2s_lab.Shape:
        app.text = text
        return app.shape

    typed = typical(type_in)
    app.wait()
    app.close()
    compare(
        "Key press to 64³ mesh in the studio",
        typed,
        "The bare call",
        typical(lambda text: model.generate(text).surface(64)),
    )


def cold(model: t2s_lab.Model) -> None:
    def process(*arguments: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            [sys.executable, *arguments], check=True, capture_output=True, env=os.environ | {"OMP_NUM_THREADS": "1"}
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    with tempfile.TemporaryDirectory() as folder:
        ours = min(process("-m", "t2s_lab", "generate", CAPTIONS[0], "-o", f"{folder}/a.glb") for _ in range(2))
    bare = min(
        process("-c", LOAD_ENCODER.format(str(fetch(model.config.bert, model.config.bert_revision)))) for _ in range(2)
    )
    compare("`t2s-lab generate`, cold", ours, "Only loading the text encoder", bare)


def features(model: t2s_lab.Model) -> None:
    text, shape = CAPTIONS[0], model.generate(CAPTIONS[0])
    works: dict[str, Callable[[int], object]] = {
        "`sample`, 8 or 80 shapes": lambda times: model.sample(text, 8 * times),
        "`generate` and mesh, 20 or 200 words": lambda times: model.generate("a red chair with arms " * 4 * times).mesh(
            64
        ),
        "`edit` of the shape, 1 or 10": lambda times: [
            model.edit(shape, "a red office chair with no arms", seed=seed) for seed in range(times)
        ],
        "`gallery`, 6 or 60 shapes": lambda times: t2s_lab.gallery(model.sample(text, 6 * times), size=192),
        "Building furniture, 100 or 1,000 shapes": lambda times: sum(1 for _ in corpus.shapes(100 * times)),
    }
    sides = {1: 128, 10: 400}  # ten times the surface
    works["`mesh`, 128³ or 400³"] = lambda times: shape.mesh(sides[times])
    works["`attention` on that mesh"] = lambda times: shape.attention("arms", sides[times])
    for suffix in SUFFIXES:
        works[f"Saving that mesh as {suffix}"] = lambda times, suffix=suffix: shape.to_bytes(suffix, sides[times])
    shape.to_bytes(".html", 16)  # so that imports are not timed
    columns = [[seconds(lambda work=work, times=times: work(times)) for work in works.values()] for times in (1, 10)]
    print("\n| Work | Usual size | Ten times that |\n|---|---|---|")
    for name, usual, large in zip(works, *columns):
        print(f"| {name} | {usual * 1000:,.0f} ms | {large * 1000:,.0f} ms |")


if __name__ == "__main__":
    torch.set_num_threads(1)
    parts = {part.__name__: part for part in (paper, resolution, editing, studio, cold, features)}
    loaded = t2s_lab.load(device="cpu")
    print("| Work | Time | Against | Its time | Ratio |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or parts:
        parts[name](loaded)
