"""Stage 7: the paired editor, on shapes that their data set can rebuild with one thing changed."""

from collections.abc import Iterable

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor
from tqdm.auto import tqdm

from t2s_lab.config import ModelConfig
from t2s_lab.data.dataset import Dataset
from t2s_lab.data.edit_pairs import EditPairs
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
from t2s_lab.training.encoded import cached, in_batches, shape_latents
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import PREVIEWS, Preview, Stage

MOST_MARKS = 16  # attributes that one edit can add and withdraw
SOURCE_NOISE = 0.15  # shapes that come from a prior, or from earlier edits, are a little off the encoder's latents


def can_make_pairs(dataset: Dataset, config: ModelConfig) -> bool:
    """A change of colour is worked out on the palette, which must have a slot for each part."""
    return bool(dataset.edit_pairs) and FORMS[config.form].has_palette and config.color_dim == 3 * len(dataset.parts)


def palette(colors: np.ndarray, areas: np.ndarray) -> np.ndarray:
    """The colour latent that the encoder would pool from parts with these colours (parts, 3) and areas (parts,)."""
    shares = areas[:, None]
    pooled = (shares * colors + UNUSED * (shares * colors).sum(0)) / (shares + UNUSED)
    return COLOR_SCALE * (pooled.ravel() - 0.5)


def pair_rows(edits: EditPairs, shapes: Iterable[int], config: ModelConfig, recolorings: int) -> np.ndarray:
    """A row for each edit of these shapes: the shape's index, whether the edit starts and whether it ends at the
    shape's variant, the change of palette, and MOST_MARKS columns of [added, withdrawn], padded with the next."""
    columns, count, rows = {each: at for at, each in enumerate(config.attributes)}, len(config.attributes), []
    for edit in (edit for index in shapes for edit in edits.draw(index, recolorings)):
        change = np.zeros(config.color_dim)
        if edit.repainting:
            areas, old, new = edit.repainting
            change = palette(new, areas) - palette(old, areas)
        marks = [columns[each] for each in sorted(edit.added) if each in columns]
        marks += [count + columns[each] for each in sorted(edit.withdrawn) if each in columns]
        marks = (marks + [2 * count] * MOST_MARKS)[:MOST_MARKS]
        rows.append(np.concatenate([[edit.shape, edit.from_variant, edit.to_variant], change, marks], dtype=np.float32))
    return np.stack(rows)


def variant_latents(networks: Networks, edits: EditPairs, shapes: list[int]) -> Tensor:
    """(len(shapes), latent_dim)"""

    def compute() -> Tensor:
        batches = ([edits.variant(index) for index in batch] for batch in in_batches(shapes, "encoding edited shapes"))
        return torch.cat([encode_voxels(networks.autoencoder, batch).vector().float() for batch in batches])

    return cached(networks, "variants", "autoencoder", compute)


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
        config, edits, shapes = networks.config, dataset.edit_pairs, self.train_shapes
        assert edits
        originals = shape_latents(networks, dataset, shapes).vector()
        variants = originals.clone()
        variants[shapes] = variant_latents(networks, edits, shapes)
        table = pair_rows(edits, tqdm(shapes, "pairing", unit="shape", delay=2), config, self.settings.recolorings)
        sizes = [1, 1, 1, config.color_dim, MOST_MARKS]
        index, from_variant, to_variant, repainting, marks = torch.from_numpy(table).to(self.device).split(sizes, 1)
        original, variant = originals[index[:, 0].long()], variants[index[:, 0].long()]
        befores = torch.where(from_variant > 0, variant, original)
        afters = torch.where(to_variant > 0, variant, original) + F.pad(repainting, (config.shape_dim, 0))
        self.befores, self.afters = (Latent.from_vector(each, config.shape_dim) for each in (befores, afters))
        self.marks = marks.long()
        self.draw, self.examples = DrawRows(len(table), settings.editor.batch_size), len(table)

    def attributes(self, rows: Tensor) -> Tensor:
        """(rows, 2 · attributes): ones for what each edit adds, and then for what it withdraws."""
        blank = torch.zeros(len(rows), 2 * len(self.networks.config.attributes) + 1, device=self.device)
        return blank.scatter_(1, self.marks[rows], 1.0)[:, :-1]

    def forward(self, rows: Tensor, progress: float) -> dict[str, Tensor]:
        before, change = self.befores[rows], (self.afters[rows] - self.befores[rows]).map(lambda part: SCALE * part)
        roughness = torch.rand(len(rows), 1, device=self.device)
        # Only the shape is roughened, as a change that is added to a misread colour comes out tinted.
        shape = before.shape + SOURCE_NOISE * roughness * torch.randn_like(before.shape)
        return self.networks.editor.losses(
            torch.cat([shape, before.color, self.attributes(rows)], 1), change, self.settings.color_only
        )

    def preview(self) -> Preview:
        """Some training shapes, each followed by its edit."""
        rows, names = torch.arange(PREVIEWS // 2) * 7 % self.examples, self.networks.config.attributes
        before, (added, withdrawn) = self.befores[rows], self.attributes(rows).chunk(2, 1)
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
