"""What `t2s-lab doctor` checks. Each check imports what it needs, so that one broken package cannot stop the rest."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

from t2s_lab.errors import LabError

# A bare `pip` may belong to another Python. PowerShell will not run a quoted path, so it is quoted only if it must be.
PIP = subprocess.list2cmdline([sys.executable, "-m", "pip", "install"])
TORCH_BUILDS = "https://pytorch.org/get-started/locally"
REINSTALL = "install t2s-lab again as you first did, adding --force-reinstall --no-deps"
EXTENSIONS = {"@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets", "anywidget": "anywidget"}  # and packages


class Fault(LabError):
    """A problem that a check has traced far enough to give its own remedy."""

    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(problem)
        self.remedy = remedy


class Finding(NamedTuple):
    name: str
    text: str
    remedy: str | None = None  # None if all is well


def versions() -> str:
    unmet = {}
    for requirement in map(Requirement, metadata.requires("t2s-lab") or []):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            found = next((each.version for each in metadata.distributions(name=requirement.name)), None)
            if not found or not requirement.specifier.contains(found, prereleases=True):
                unmet[f'"{requirement.name}{requirement.specifier}"'] = f"{requirement.name} is {found or 'missing'}"
    if unmet:
        raise Fault(", ".join(unmet.values()), f"{PIP} {' '.join(unmet)}")
    listed = ", ".join(f"{name} {metadata.version(name)}" for name in ("t2s-lab", "torch", "jupyterlab", "k3d"))
    return f"{listed}, Python {platform.python_version()} on {platform.system()} {platform.machine()}"


def nvidia_card() -> str | None:
    """The first card that NVIDIA's driver lists, whatever torch makes of it."""
    program = shutil.which("nvidia-smi")
    if not program:
        return None
    command = [program, "--query-gpu=name", "--format=csv,noheader"]
    listed = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=60)
    return None if listed.returncode else listed.stdout.strip().partition("\n")[0]


def device() -> str:
    import torch

    from t2s_lab.layers.devices import CHOICE, device_name, preferred_device

    try:
        chosen = preferred_device()
    except LabError as error:
        raise Fault(str(error), f"unset {CHOICE}") from error
    stay = f"or set {CHOICE}=cpu to do without the GPU"
    build = f"uninstall torch and install the CUDA build that suits your driver, from {TORCH_BUILDS}"
    if chosen.type != "cpu":
        try:
            torch.ones(2, device=chosen).sum().item()
        except RuntimeError as error:
            remedy = build if chosen.type == "cuda" else "upgrade torch"
            raise Fault(f"the GPU cannot run this build of torch ({error})", f"{remedy}, {stay}") from error
        return device_name(chosen)
    if os.environ.get(CHOICE) or os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return "the CPU, as the environment asks"
    if card := nvidia_card():
        if torch.version.cuda:
            problem = f"torch cannot use the {card}: its driver may be too old for CUDA {torch.version.cuda}"
            raise Fault(problem, f"update the NVIDIA driver, or {build}, {stay}")
        raise Fault(f"torch cannot use the {card}, as this build has no CUDA", f"{build}, {stay}")
    hint = f" (to try Apple's GPU, set {CHOICE}=mps and run doctor --gpu)" * torch.backends.mps.is_available()
    return f"the CPU, which is enough for the course{hint}"


def weights() -> str:
    from t2s_lab.storage.model_folder import FORMAT, SHIPPED, find_model
    from t2s_lab.storage.tensors import read_tensors

    find_model("default")
    files = sorted(SHIPPED.glob("*/*.safetensors"))
    for file in files:
        read_tensors(file, FORMAT)
    return f"{len(files)} files match their checksums"


def encoder() -> str:
    from t2s_lab.storage.model_folder import find_model, read_config
    from t2s_lab.text.bert import Bert
    from t2s_lab.text.tokenizer import fetch

    config, _ = read_config(find_model("default"))
    folder = fetch(config.bert, config.bert_revision).parents[1]  # all that the cache holds of this model
    try:
        Bert(config.bert, config.bert_revision)
    except Exception as error:  # tokenizers raises plain `Exception`
        raise Fault(f"{config.bert} does not load ({error})", f"delete {folder}, and run this again") from error
    return f"loads from {folder}"


def shapes() -> str:
    from t2s_lab.zoo.loading import load

    model = load()
    mesh = model.edit(model.generate("a red table"), "a blue table").mesh(48)
    if not mesh.is_volume:
        raise LabError("the mesh of a table is not closed")
    return f"made, edited and meshed a table on {model.device}"


def kernel() -> str:
    from jupyter_client.kernelspec import get_kernel_spec

    spec = get_kernel_spec("python3")
    program = Path(spec.argv[0])
    if program.is_absolute() and program.parent.resolve() != Path(sys.executable).parent.resolve():
        raise Fault(f"notebooks would run in another Python, {program}", f"rename or delete {spec.resource_dir}")
    return f"notebooks run in {sys.executable}"


def widgets() -> str:
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_page_config

    page = get_page_config(jupyter_path("labextensions"))
    installed = {extension["name"] for extension in page["federated_extensions"]}
    for name, package in EXTENSIONS.items():
        if name not in installed:
            raise Fault(f"JupyterLab lacks the extension {name}", f"{PIP} --force-reinstall --no-deps {package}")
        if name in page["disabledExtensions"]:
            raise Fault(f"the extension {name} is disabled", f"jupyter labextension enable {name}")
    return f"JupyterLab has {' and '.join(EXTENSIONS)}"


# In order, each with the remedy for whatever it does not trace itself.
CHECKS: dict[Callable[[], str], str] = {
    versions: REINSTALL,
    device: f"{PIP} --force-reinstall torch",
    weights: REINSTALL,
    encoder: "run this again with the internet, or fill the cache as docs/install.md says",
    shapes: "install t2s-lab in a new virtual environment",
    kernel: f"{PIP} --force-reinstall --no-deps ipykernel",
    widgets: f"{PIP} --force-reinstall jupyterlab",
}


def attempt(name: str, check: Callable[[], str], remedy: str) -> Finding:
    try:
        return Finding(name, check())
    except Exception as error:  # a broken installation can raise anything
        text = str(error) if isinstance(error, LabError) else f"{type(error).__name__}: {error}"
        return Finding(name, " ".join(text.split()), error.remedy if isinstance(error, Fault) else remedy)


def examine() -> Iterator[Finding]:
    """Run every check. Later ones rest on earlier ones, so the first problem is the one to fix."""
    for check, remedy in CHECKS.items():
        yield attempt(check.__name__, check, remedy)
