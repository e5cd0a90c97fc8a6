"""All the networks of one model."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import nn

from t2s_lab.config import ModelConfig
from t2s_lab.errors import InputError
from t2s_lab.gan.critics import Critic, PairCritic, text_critic
from t2s_lab.gan.embedding import TextEmbedding
from t2s_lab.gan.grids import HIGH, LOW
from t2s_lab.gan.stage1 import Generator
from t2s_lab.gan.stage2 import PaperV1, RefinerV0, RefinerV1
from t2s_lab.implicit.autoencoders.base import AutoEncoder
from t2s_lab.implicit.autoencoders.forms import FORMS
from t2s_lab.implicit.describer import Describer
from t2s_lab.implicit.edit_flow import Editor
from t2s_lab.implicit.priors.base import Prior
from t2s_lab.implicit.priors.flow import FlowPrior
from t2s_lab.implicit.priors.imle import LatentGenerator, imle_generator
from t2s_lab.implicit.priors.table import PRIORS
from t2s_lab.layers.blocks import store_by_columns
from t2s_lab.storage.model_folder import read_weights, refuse_missing, write_weights
from t2s_lab.text.bert import Bert
from t2s_lab.text.heads import TextHeads
from t2s_lab.text.scope import ScopeClassifier

BUILDERS: dict[str, Callable[[ModelConfig], nn.Module]] = {
    "autoencoder": lambda config: FORMS[config.form](config),
    "bert": lambda config: Bert(config.bert, config.bert_revision),
    "text": TextHeads,
    "manipulation": imle_generator,
    "editor": Editor,
    "describer": Describer,
    "scope": ScopeClassifier,
    "embedding": TextEmbedding,
    "stage1": Generator,
    "v0": RefinerV0,
    "v1": lambda config: (PaperV1 if config.gan_form == "deconv" else RefinerV1)(config),
    "stage1_critic": lambda config: text_critic(config, LOW),
    "v0_critic": PairCritic,
    "v1_critic": lambda config: text_critic(config, HIGH),
}


class Networks:
    """Each network is built when first needed: from its file in the folder or, if there is none, untrained."""

    autoencoder: AutoEncoder
    bert: Bert
    text: TextHeads
    imle: LatentGenerator
    latent_gan: LatentGenerator
    flow: FlowPrior
    manipulation: LatentGenerator
    editor: Editor
    describer: Describer
    scope: ScopeClassifier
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
        if name not in BUILDERS | PRIORS:
            if "folder" in vars(self):  # which a copy that is still being made lacks
                refuse_missing(self.folder, name)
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

    def prior(self, name: str) -> Prior:
        """A prior that is ready to sample from."""
        if name not in PRIORS:
            refuse_missing(self.folder, name)
            raise InputError(f"there is no prior called {name!r}: choose from {', '.join(PRIORS)}")
        prior = getattr(self, name)
        if next(prior.parameters(), None) is not None:
            self.require(name)
        return prior

    @torch.inference_mode(False)  # a network that was first needed for inference can still be trained
    def build(self, name: str) -> Any:
        path = self.path(name)
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers as they were
            network = (BUILDERS | PRIORS)[name](self.config)
        if path:
            weights, self.checksums[name] = read_weights(path)
            try:
                network.load_state_dict(weights)
            except RuntimeError as error:
                raise InputError(f"{path} does not fit the sizes in its folder's config.json") from error
        if self.drawing and name in ("bert", "text", "flow", "editor"):
            store_by_columns(network)
        return network.to(self.device).eval().requires_grad_(False)

    def save(self, name: str, folder: Path) -> None:
        self.checksums[name] = write_weights(folder / f"{name}.safetensors", getattr(self, name).state_dict())
