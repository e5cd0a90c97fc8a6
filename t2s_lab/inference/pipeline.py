"""A model's networks from end to end: from a caption to its features, and from a latent to its fields."""

from copy import copy
from functools import lru_cache
from typing import Self

import torch

from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.drawing import decode_batch
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures
from t2s_lab.text.tokens import Tokens


class Pipeline:
    """All that a shape needs of the model that made it."""

    def __init__(self, networks: Networks) -> None:
        self.networks, self.config, self.device = networks, networks.config, networks.device
        self.latent_space = self.identify()
        self.recent_tokens = lru_cache(32)(self.read_uncached)
        self.recent_texts = lru_cache(32)(self.encode_uncached)

    def identify(self) -> str:
        """What tells this model's latents from those of any other."""
        self.networks.require("autoencoder", "text")
        return self.networks.checksum("autoencoder")

    @torch.inference_mode()
    def read_uncached(self, text: str) -> Tokens:
        return self.networks.bert([text])

    @torch.inference_mode()
    def encode_uncached(self, text: str) -> TextFeatures:
        return self.networks.text(self.recent_tokens(text))

    def encode_text(self, text: str) -> TextFeatures:
        """What the text encoder makes of a caption."""
        self.networks.bert.check(text)
        return self.recent_texts(text)

    @torch.inference_mode()
    def encode_batch(self, texts: list[str]) -> tuple[TextFeatures, Self]:
        """The features of many captions, and a copy of this model that has them in its cache.

        A batch rounds differently. In this model's own cache, it would change what `generate` gives afterwards.
        """
        tokens = self.networks.bert(texts)
        features, reader = self.networks.text(tokens), copy(self)
        reader.recent_tokens = lru_cache(lambda text: tokens.rows([texts.index(text)]))
        reader.recent_texts = lru_cache(lambda text: features.rows([texts.index(text)]))
        return features, reader

    def decode(self, latent: Latent, shape_caption: str | None = None, color_caption: str | None = None) -> Decoded:
        """One latent's fields. Each decoder's WLST reads its caption, if there is one."""
        words = (self.encode_text(text).words if text else None for text in (shape_caption, color_caption))
        return decode_batch(self.networks.autoencoder, latent[None].to(self.device), *words)[0]
