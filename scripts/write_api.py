"""Write docs/api.md from the docstrings. A test checks that the page is current.

python scripts/write_api.py
"""

import inspect
import re
from pathlib import Path
from typing import Any

import t2s_lab
from t2s_lab.data.dataset import Dataset
from t2s_lab.data.furniture import write_furniture
from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.data.prepare import prepare
from t2s_lab.training.encoded import shape_latents
from t2s_lab.training.run import read_metrics

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
HEADER = """# API reference

`python scripts/write_api.py` writes this page from the docstrings. [Usage](usage.md) and [Extending](extending.md) have
examples."""

# For each section, its functions and classes, and the methods to show of each class.
SECTIONS: dict[str, dict[Any, str]] = {
    "Making shapes": {
        t2s_lab.load: "",
        t2s_lab.Model: "generate sample edit interpolate encode open understands unused_words encode_text",
        t2s_lab.Shape: "mesh voxels save",
        t2s_lab.gallery: "",
        t2s_lab.studio: "",
    },
    "Data": {
        t2s_lab.read_voxels: "",
        prepare: "",
        furniture: "",
        write_furniture: "",
        Dataset: "split",
        t2s_lab.ShapeDataset: "",
        t2s_lab.LatentDataset: "",
    },
    "Training and scoring": {t2s_lab.train: "", read_metrics: "", t2s_lab.Benchmark: "evaluate score"},
    "Extending": {
        t2s_lab.add_prior: "",
        t2s_lab.Prior: "sample",
        t2s_lab.Latent: "from_vector vector",
        t2s_lab.add_loss: "",
        t2s_lab.add_stage: "",
        t2s_lab.Stage: "will_train forward preview finish",
        shape_latents: "",
    },
    "Errors": dict.fromkeys(
        (t2s_lab.LabError, t2s_lab.InputError, t2s_lab.TrainingError, t2s_lab.UnfamiliarTextWarning), ""
    ),
}


def arguments(function: Any) -> str:
    """Without the types, which would print differently under each version of Python."""
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"]
    return str(inspect.Signature(bare))


def description(thing: Any) -> str:
    """Its docstring, with the part under "Args:" as a list."""
    prose, _, args = inspect.cleandoc(thing.__doc__ or "").partition("\n\nArgs:")
    return f"{prose}\n" + re.sub(r"\n {4}(\w[\w, ]*):", r"\n- `\1`:", args).replace("\n" + " " * 8, "\n  ")


def entry(thing: Any, methods: str) -> list[str]:
    name = thing.__name__
    home = "t2s_lab" if name in t2s_lab.__all__ else thing.__module__
    is_error = inspect.isclass(thing) and issubclass(thing, Exception)
    call = "" if is_error or thing in (t2s_lab.Model, t2s_lab.Shape) else arguments(thing)  # users make neither
    blocks = [f"### {name}", f"`{home}.{name}{call}`", description(thing)]
    for method in (getattr(thing, each) for each in methods.split()):
        blocks += [f"#### `{name}.{method.__name__}{arguments(method)}`", description(method)]
    return blocks


def page() -> str:
    blocks = [HEADER]
    for title, things in SECTIONS.items():
        blocks += [f"## {title}", *(block for thing, methods in things.items() for block in entry(thing, methods))]
    return "\n\n".join(filter(None, map(str.strip, blocks))) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
