"""The two-stage voxel GAN behind the same `generate` and `sample` as the implicit model."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
import torch
from torch import Tensor

from t2s_lab.config import GAN_STAGES
from t2s_lab.errors import InputError
from t2s_lab.gan.embedding import EMBEDDING_DIM
from t2s_lab.gan.grids import LOW, as_rgba
from t2s_lab.inference.decoding import Decoded, DecodedGrid
from t2s_lab.inference.kept import stored_logits
from t2s_lab.inference.networks import Networks
from t2s_lab.inference.sampling import generated_logits, noise_for
from t2s_lab.layers.latent import Latent
from t2s_lab.model import Model
from t2s_lab.shape import Shape
from t2s_lab.storage.files import PathLike
from t2s_lab.storage.shape_file import read_shape
from t2s_lab.text.heads import TextFeatures

TRUNCATION = 0.7  # scales the noise, as the generator has seen little of its tails
LENIENCY = 0.8  # added to Stage II's alpha logits: at even odds, a leg whose place is in doubt breaks


class VoxelGan(Model):
    """Made by `load`. One seed gives the same rough shape at every stage."""

    def __init__(self, networks: Networks, stage: str | None = None) -> None:
        trained = [name for name in (networks.config.gan_stage, *reversed(GAN_STAGES)) if networks.path(name)]
        self.stage = stage or next(iter(trained), "stage1")
        if self.stage not in GAN_STAGES:
            raise InputError(f"there is no stage called {stage!r}: choose from {', '.join(GAN_STAGES)}")
        super().__init__(networks)

    def identify(self) -> str:
        self.networks.require("embedding", "stage1", self.stage)
        return "voxels"  # no latent is ever read back: a saved shape is opened from its voxels

    @torch.inference_mode()
    def encode_uncached(self, text: str) -> TextFeatures:
        return self.networks.embedding.reader(self.recent_tokens(text))

    def embed(self, text: str) -> Tensor:
        """The caption's embedding t, (1, 128)."""
        return self.networks.embedding(self.encode_text(text))

    def draw(self, text: str, seeds: Sequence[int], prior: str | None, diversity: float, wlst: bool) -> list[Shape]:
        if prior:
            raise InputError("the voxel GAN has no priors to choose from: its generator takes the noise itself")
        if not wlst:
            raise InputError("the voxel GAN has no WLST to switch off: it reads a caption as one vector")
        noise = diversity * TRUNCATION * noise_for(seeds, self.config.gan_noise_dim, self.device)
        latents = Latent.from_vector(
            torch.cat([self.embed(text).expand(len(seeds), -1), noise], 1), self.config.shape_dim
        )
        return [VoxelShape(self, latent, text, seed, self.config.prior) for seed, latent in zip(seeds, latents)]

    def draw_batch(
        self, texts: list[str], seed: int, prior: str | None, diversity: float, wlst: bool, force: bool
    ) -> list[Shape]:
        """One at a time, as each shape makes its own grid when it is first drawn."""
        return [self.generate(text, seed, prior=prior, diversity=diversity, wlst=wlst, force=force) for text in texts]

    @torch.inference_mode()
    def refine(self, rough: Shape, text: str) -> Shape:
        """Stage II alone: one of Stage I's shapes at 64³, under a caption that need not be its own. v0 ignores it."""
        if self.stage == "stage1":
            raise InputError('Stage I cannot refine: load the GAN with stage="v0" or stage="v1"')
        if not isinstance(rough, VoxelShape) or rough.logits.shape[-1] != LOW:
            raise InputError('refine takes a 32³ shape from the GAN that was loaded with stage="stage1"')
        self.check_prompt(text, refuse=False)
        shape = VoxelShape(self, rough.split_latent, text, rough.seed, rough.prior)
        low = rough.logits.sigmoid()[None].to(self.device)
        shape.logits = getattr(self.networks, self.stage)(low, self.embed(text))[0]
        shape.logits[3] += LENIENCY
        return shape

    def open(self, path: PathLike) -> Shape:
        """A shape that any model saved as .t2s, as its voxels."""
        stored = read_shape(path)
        shape = VoxelShape(
            self, Latent.from_vector(stored.latent, self.config.shape_dim), stored.caption, stored.seed, stored.prior
        )
        shape.logits = stored_logits(stored.voxels).to(self.device)
        return shape

    def edit(self, *_: Any, **__: Any) -> NoReturn:
        raise InputError("the voxel GAN cannot edit: save the shape as .t2s, and open it with the default model")

    def interpolate(self, *_: Any, **__: Any) -> NoReturn:
        raise InputError("the voxel GAN cannot interpolate between shapes: use the default model")

    def encode(self, *_: Any, **__: Any) -> NoReturn:
        raise InputError("the voxel GAN cannot encode a mesh: use the default model")

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, stage={self.stage!r})"


class VoxelShape(Shape):
    """Its `latent` is the text embedding followed by the noise. Between voxel centres, it is interpolated."""

    model: VoxelGan

    @cached_property
    @torch.inference_mode()
    def logits(self) -> Tensor:
        text, noise = self.latent[None].to(self.model.device).tensor_split([EMBEDDING_DIM], 1)
        logits = generated_logits(self.model.networks, self.model.stage, text, noise)[0]
        logits[3] += 0 if self.model.stage == "stage1" else LENIENCY
        return logits

    @cached_property
    def decoded(self) -> Decoded:
        return DecodedGrid(self.logits)

    def rgba(self) -> np.ndarray:
        """The generator's own grid, 32³ or 64³, with its soft alpha."""
        return as_rgba(self.logits.sigmoid())

    def attention(self, *_: Any, **__: Any) -> NoReturn:
        raise InputError(
            "the voxel GAN has no word attention, as it reads a caption as one vector: use the default model"
        )
