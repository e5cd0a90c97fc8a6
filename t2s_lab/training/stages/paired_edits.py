"""Stage 7: the paired editor, on shapes that their data set can rebuild with one thing changed."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor
from tqdm.auto import tqdm

from t2s_lab.attributes import Attribute
from t2s_lab.config import ModelConfig
from t2s_lab.data.dataset import Dataset
from t2s_lab.errors import InputError
from t2s_lab.geometry.grid import DATA_RESOLUTION
from t2s_lab.implicit.autoencoders.forms import FORMS
from t2s_lab.implicit.autoencoders.palette import COLOR_SCALE, UNUSED
from t2s_lab.implicit.edit_flow import SCALE, STEPS
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.encoding import encode_voxels
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.training.batches import DrawRows
from t2s_lab.training.captions import multi_hot
from t2s_lab.training.encoded import cached, in_batches, shape_latents
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import PREVIEWS, Preview, Stage

SOURCE_NOISE = 0.15  # shapes that come from a prior, or from earlier edits, are a little off the encoder's latents


class Pair(NamedTuple):
    before: Tensor
    after: Tensor
    added: set[Attribute]
    withdrawn: set[Attribute]


def can_make_pairs(dataset: Dataset, config: ModelConfig) -> bool:
    """A change of colour is worked out on the palette, which must have a slot for each part."""
    return bool(dataset.edit_pairs) and FORMS[config.form].has_palette and config.color_dim == 3 * len(dataset.parts)


def palette(colors: np.ndarray, areas: np.ndarray) -> Tensor:
    """The colour latent that the encoder would pool from parts with these colours (parts, 3) and areas (parts,)."""
    shares = areas[:, None]
    pooled = (shares * colors + UNUSED * (shares * colors).sum(0)) / (shares + UNUSED)
    return torch.from_numpy(COLOR_SCALE * (pooled.ravel() - 0.5)).float()


def draw_pairs(networks: Networks, dataset: Dataset, shapes: list[int], recolorings: int) -> Iterator[Pair]:
    edits = dataset.edit_pairs
    assert edits, "can_make_pairs comes first"

    def encode_variants() -> Tensor:
        batches = ([edits.variant(index) for index in batch] for batch in in_batches(shapes, "encoding edited shapes"))
        return torch.cat([encode_voxels(networks.autoencoder, batch).vector() for batch in batches])

    originals = shape_latents(networks, dataset, shapes).vector().cpu()
    variants = dict(zip(shapes, cached(networks, "variants", "autoencoder", encode_variants).cpu()))
    for edit in tqdm(edits.draw(shapes, recolorings), "pairing", unit="pair", delay=2):
        original, variant = originals[edit.shape], variants[edit.shape]
        before = variant if edit.from_variant else original
        after = variant if edit.to_variant else original
        if edit.repainting:
            areas, old, new = edit.repainting
            after = after + F.pad(palette(new, areas) - palette(old, areas), (networks.config.shape_dim, 0))
        yield Pair(before, after, edit.added, edit.withdrawn)


class EditorStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        if not can_make_pairs(dataset, networks.config):
            raise InputError(
                "the editor stage needs the plane decoders, and data with edit pairs, as the built-in furniture has: "
                "train manipulation instead"
            )
        self.settings = settings.editor
        if self.settings.color_only and not networks.path("editor"):
            raise InputError("editor.color_only needs --fine-tune from a model that has an editor")
        self.will_train("editor")
        befores, afters, *attributes = zip(*draw_pairs(networks, dataset, self.train_shapes, self.settings.recolorings))
        self.befores, self.afters = (
            Latent.from_vector(torch.stack(rows).to(self.device), networks.config.shape_dim)
            for rows in (befores, afters)
        )
        self.attributes = torch.cat([multi_hot(rows, networks.config.attributes) for rows in attributes], 1).to(
            self.device
        )
        self.draw, self.examples = DrawRows(len(befores), settings.editor.batch_size), len(befores)

    def forward(self, rows: Tensor, progress: float) -> dict[str, Tensor]:
        before, change = self.befores[rows], (self.afters[rows] - self.befores[rows]).map(lambda part: SCALE * part)
        roughness = torch.rand(len(rows), 1, device=self.device)
        # Only the shape is roughened, as a change that is added to a misread colour comes out tinted.
        shape = before.shape + SOURCE_NOISE * roughness * torch.randn_like(before.shape)
        return self.networks.editor.losses(
            torch.cat([shape, before.color, self.attributes[rows]], 1), change, self.settings.color_only
        )

    def preview(self) -> Preview:
        """Some training shapes, each followed by its edit."""
        rows, names = torch.arange(PREVIEWS // 2) * 7 % self.examples, self.networks.config.attributes
        before, (added, withdrawn) = self.befores[rows], self.attributes[rows].chunk(2, 1)
        after = self.networks.editor.edit(
            before, added, withdrawn, torch.randn(STEPS, *before.vector().shape, device=self.device)
        )
        latents = [latent for pair in zip(before, after) for latent in pair]
        labels = [
            ", ".join(name for name, marked in zip(names, row) if marked)
            for row in torch.stack([withdrawn, added], 1).flatten(0, 1)
        ]
        return Preview(
            [Decoded(self.networks.autoencoder, latent).surface(DATA_RESOLUTION) for latent in latents], labels, {}
        )
