"""All the networks of one model, and the folder that stores them: `config.json` and a safetensors file for each."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from torch import nn

from t2s_lab.config import ModelConfig
from t2s_lab.errors import InputError
from t2s_lab.files import PathLike, check_format, write_whole
from t2s_lab.gan.critics import Critic, PairCritic, text_critic
from t2s_lab.gan.embedding import TextEmbedding
from t2s_lab.gan.grids import HIGH, LOW
from t2s_lab.gan.stage1 import Generator
from t2s_lab.gan.stage2 import PaperV1, RefinerV0, RefinerV1
from t2s_lab.implicit.autoencoder import AutoEncoder
from t2s_lab.implicit.coupled_form import CoupledAutoEncoder
from t2s_lab.implicit.editor import Editor
from t2s_lab.implicit.flow import FlowPrior
from t2s_lab.implicit.imle import FcGenerator, StyleGenerator
from t2s_lab.implicit.mlp_form import MlpAutoEncoder
from t2s_lab.implicit.plane_form import PlaneAutoEncoder
from t2s_lab.layers import store_by_columns
from t2s_lab.tensor_files import digest, read_tensors, write_tensors
from t2s_lab.text.bert import Bert
from t2s_lab.text.heads import TextHeads

FORMAT = 1
SHIPPED = Path(__file__).parent / "weights"
FORMS = {"planes": PlaneAutoEncoder, "mlp": MlpAutoEncoder, "coupled": CoupledAutoEncoder}
IMLE_FORMS = {"style": StyleGenerator, "fc": FcGenerator}
BUILDERS: dict[str, Callable[[ModelConfig], nn.Module]] = {
    "autoencoder": lambda config: FORMS[config.form](config),
    "bert": lambda config: Bert(config.bert, config.bert_revision),
    "text": TextHeads,
    "imle": lambda config: IMLE_FORMS[config.imle_form](config),
    "latent_gan": StyleGenerator,
    "flow": FlowPrior,
    "manipulation": lambda config: IMLE_FORMS[config.imle_form](config),
    "editor": Editor,
    "embedding": TextEmbedding,
    "stage1": Generator,
    "v0": RefinerV0,
    "v1": lambda config: (PaperV1 if config.gan_form == "deconv" else RefinerV1)(config),
    "stage1_critic": lambda config: text_critic(config, LOW),
    "v0_critic": PairCritic,
    "v1_critic": lambda config: text_critic(config, HIGH),
}


def find_model(name: PathLike) -> Path:
    """The folder of a shipped model or of a run."""
    shipped = {folder.parent.name: folder.parent for folder in SHIPPED.glob("*/config.json")}
    folder = shipped.get(name, Path(name).expanduser()) if isinstance(name, str) else Path(name).expanduser()
    if not (folder / "config.json").is_file():
        raise InputError(
            f"there is no model called {str(name)!r}: use {', '.join(map(repr, sorted(shipped)))} or a run's folder"
        )
    return folder


def read_config(folder: Path) -> tuple[ModelConfig, dict[str, Any]]:
    """A folder's model config, and all of its `config.json`."""
    path = folder / "config.json"
    try:
        stored = json.loads(path.read_bytes())
        check_format(stored.get("format"), FORMAT, path)
        return ModelConfig(**stored["model"] | {"facts": tuple(stored["model"]["facts"])}), stored
    except (json.JSONDecodeError, UnicodeDecodeError, AttributeError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error})") from error


def write_config(folder: Path, config: ModelConfig, **more: Any) -> None:
    write_whole(
        folder / "config.json", json.dumps({"format": FORMAT, **more, "model": asdict(config)}, indent=1).encode()
    )


class Networks:
    """Each network is built when first needed: from its file in the folder or, if there is none, untrained."""

    autoencoder: AutoEncoder
    bert: Bert
    text: TextHeads
    imle: StyleGenerator | FcGenerator
    latent_gan: StyleGenerator
    flow: FlowPrior
    manipulation: StyleGenerator | FcGenerator
    editor: Editor
    embedding: TextEmbedding
    stage1: Generator
    v0: RefinerV0
    v1: RefinerV1 | PaperV1
    stage1_critic: Critic
    v0_critic: Critic
    v1_critic: Critic

    def __init__(
        self, config: ModelConfig, folder: Path | None = None, device: torch.device | str = "cpu", drawing: bool = False
    ) -> None:
        """With `drawing`, they are set up for one caption at a time, and not for training."""
        self.config, self.folder, self.device, self.drawing = config, folder, torch.device(device), drawing
        self.checksums: dict[str, str] = {}  # of the files that have been read or written

    def __getattr__(self, name: str) -> Any:
        if name not in BUILDERS:
            raise AttributeError(name)
        setattr(self, name, self.build(name))
        return getattr(self, name)

    def path(self, name: str) -> Path | None:
        """The file of a network, if it has been trained."""
        path = self.folder and self.folder / f"{name}.safetensors"
        return path if path and path.exists() else None

    def checksum(self, name: str) -> str:
        """What identifies a trained network's weights."""
        getattr(self, name)
        return self.checksums[name]

    def require(self, *names: str) -> None:
        for name in names:
            if not self.path(name):
                raise InputError(f"the model in {self.folder} has no {name} network: train its {name} stage first")

    @torch.inference_mode(False)  # a network that was first needed for inference can still be trained
    def build(self, name: str) -> Any:
        path = self.path(name)
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers as they were
            network = BUILDERS[name](self.config)
        if path:
            weights, notes = read_tensors(path, FORMAT)
            try:
                network.load_state_dict(weights)
            except RuntimeError as error:
                raise InputError(f"{path} does not fit the sizes in its folder's config.json") from error
            self.checksums[name] = notes["checksum"]
        if self.drawing and name in ("bert", "text", "flow", "editor"):
            store_by_columns(network)
        return network.to(self.device).eval().requires_grad_(False)

    def save(self, name: str, folder: Path, dtype: torch.dtype = torch.float32) -> None:
        weights = {
            key: value.to(dtype) if value.is_floating_point() else value
            for key, value in getattr(self, name).state_dict().items()
        }
        write_tensors(folder / f"{name}.safetensors", weights, FORMAT)
        self.checksums[name] = digest(weights)
