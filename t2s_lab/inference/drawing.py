"""`Decoded`, made fast for a trained triplane: what `generate` draws its meshes with."""

from copy import copy
from functools import lru_cache, partial

import numpy as np
import torch
from torch import Tensor

from t2s_lab.geometry.field import sample_voxels
from t2s_lab.implicit.autoencoders.base import AutoEncoder
from t2s_lab.implicit.autoencoders.palette import PaletteAutoEncoder, PaletteFields
from t2s_lab.implicit.autoencoders.planes import sample_triplane
from t2s_lab.implicit.autoencoders.triplane import TriplaneAutoEncoder, TriplaneFields
from t2s_lab.implicit.wlst import Memory
from t2s_lab.inference.decoding import Decoded, as_bytes
from t2s_lab.inference.folding import FoldedColors, FoldedOccupancy, can_fold
from t2s_lab.inference.lattice import features_at, resampled, table_rows
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens


class DecodedPlanes(Decoded):
    """One row of a batch's fields."""

    fields: PaletteFields | TriplaneFields

    def __init__(self, batch: PaletteFields | TriplaneFields, row: int) -> None:
        self.device, self.dense, self.fields = batch.planes.device, False, copy(batch)
        for name, value in vars(batch).items():
            if isinstance(value, Tensor | Memory):
                setattr(self.fields, name, one_row(value, row))

    @torch.inference_mode()
    def values(self, resolution: int) -> np.ndarray:
        table = lru_cache(1)(partial(resampled, self.fields.planes[0]))
        occupancy = FoldedOccupancy(self.fields.network.shape_decoder, self.fields.shape_memory)

        def lookup(voxels: np.ndarray, side: int) -> np.ndarray:
            return self.in_chunks(lambda rows: occupancy(features_at(table(side), rows)), table_rows(voxels, side))

        return sample_voxels(lookup, resolution)


class DecodedPalette(DecodedPlanes):
    fields: PaletteFields

    @torch.inference_mode()
    def colors(self, points: np.ndarray) -> np.ndarray:
        if not len(points):
            return super().colors(points)
        fields = self.fields
        paint = FoldedColors(fields.network.color_decoder, fields.palette[0], fields.color_memory)
        return self.ask(lambda chunk: as_bytes(paint(sample_triplane(fields.planes, chunk)[0]))[None], points)


def one_row(value: Tensor | Memory, row: int) -> Tensor | Memory:
    """As a batch of one."""
    if isinstance(value, Tensor):
        return value[row, None]
    pairs = [(keys[row, None], values[row, None]) for keys, values in value.keys_and_values]
    return Memory(pairs, value.padding[row, None])


@torch.inference_mode()
def decode_batch(
    autoencoder: AutoEncoder, latents: Latent, words: Tokens | None = None, color_words: Tokens | None = None
) -> list[Decoded]:
    """The fields of each latent, in the fastest form that this auto-encoder allows."""
    rows = range(len(latents))
    if type(autoencoder) in (PaletteAutoEncoder, TriplaneAutoEncoder):  # a subclass may decode in its own way
        batch = autoencoder.decode(latents, words, color_words)
        if isinstance(batch, TriplaneFields):
            return [DecodedPlanes(batch, row) for row in rows]
        if isinstance(batch, PaletteFields) and can_fold(batch.network.shape_decoder.wlst):
            return [DecodedPalette(batch, row) for row in rows]
    return [
        Decoded(autoencoder, latents[row], *(each and each.rows([row]) for each in (words, color_words)))
        for row in rows
    ]
