"""Time t2s-lab beside the paper's pipeline, in one run on one thread, and print Markdown tables.

    python benchmarks/speed.py            the ratios and the features, in about three minutes
    python benchmarks/speed.py PART ...   any of: ratios features commands stages learning

`commands` and `stages` take a few minutes each, and `learning` about half an hour. It needs Linux or macOS.
"""

import itertools
import statistics
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from speed_features import commands, features
from speed_gpu import SENTENCES
from speed_training import learning, stages
from timing import heading, python, row, seconds

import t2s_lab
from t2s_lab.geometry.field import sample_field
from t2s_lab.geometry.grid import centers
from t2s_lab.geometry.marching import march
from t2s_lab.geometry.meshing import field_mesh
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.networks import Networks
from t2s_lab.inference.sampling import draw_latents
from t2s_lab.text.tokenizer import fetch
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


def typical(work: Callable[[str], object]) -> float:
    """The mean time over the captions, after one to warm up. Each is made new, so that nothing is remembered."""
    times = [seconds(lambda text=text: work(text + " " * next(fresh))) for text in [CAPTIONS[0], *CAPTIONS * 4]]
    return statistics.mean(times[1:])


def compare(work: str, ours: float, against: str, theirs: float) -> None:
    ratio = f"{theirs / ours:.1f}× faster" if theirs > ours else f"{ours / theirs:.2f}× the time"
    row(work, ours, against, theirs, ratio)


def paper(model: t2s_lab.Model) -> None:
    networks = Networks(preset("paper").model, drawing=True)  # untrained weights take just as long
    points = centers(np.argwhere(np.ones((64,) * 3)), 64)

    @torch.inference_mode()
    def pipeline(points: np.ndarray) -> np.ndarray:
        reading = networks.text(networks.bert(CAPTIONS[:1]))
        decoded = Decoded(networks.autoencoder, draw_latents(networks.imle, reading, [0])[0], reading.words)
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

    def batch() -> None:
        for shape in model.generate_batch(SENTENCES, resolution=64):
            shape.mesh(64)

    each = statistics.mean([seconds(batch) for _ in range(4)][1:]) / len(SENTENCES)
    compare("Each of 64 sentences, by `generate_batch`", each, "The paper's pipeline", baseline)
    each = seconds(lambda: [model.generate(text).mesh(64) for text in SENTENCES]) / len(SENTENCES)
    compare("Each of those, one by one", each, "The paper's pipeline", baseline)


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
    def best(*arguments: str) -> float:
        return min(seconds(partial(python, *arguments)) for _ in range(2))

    with tempfile.TemporaryDirectory() as folder:
        ours = best("-m", "t2s_lab", "generate", CAPTIONS[0], "-o", f"{folder}/a.glb")
    bare = best("-c", LOAD_ENCODER.format(str(fetch(model.config.bert, model.config.bert_revision))))
    compare("`t2s-lab generate`, cold", ours, "Only loading the text encoder", bare)


def ratios() -> None:
    model = t2s_lab.load(device="cpu")
    heading("Work", "Time", "Against", "Its time", "Ratio")
    for part in paper, resolution, editing, studio, cold:
        part(model)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (ratios, features, commands, stages, learning)}
    names = sys.argv[1:] or ["ratios", "features"]
    if unknown := set(names) - set(parts):
        sys.exit(f"there is no part called {min(unknown)!r}: choose from {', '.join(parts)}")
    torch.set_num_threads(1)
    for name in names:
        parts[name]()
