"""Stage 3: text-guided generation (Liu et al., §3.3). The decoders learn to read words, within the cyclic loss."""

import torch
from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.implicit.autoencoders.base import Paint
from t2s_lab.implicit.cyclic import cyclic_loss
from t2s_lab.implicit.losses import attention_loss, regression_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.training.batches import DrawShapes, ShapeBatch
from t2s_lab.training.captions import Captions
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Preview, Stage
from t2s_lab.training.stages.autoencoder import reconstruction_losses, reconstructions
from t2s_lab.training.stages.text import fit_familiarity


def attention_losses(paint: Paint, batch: ShapeBatch, weight: float) -> dict[str, Tensor]:
    """The attention loss, if it has a weight and words were read."""
    if not weight or paint.attention is None or not batch.captions:
        return {}
    return {"attention": weight * attention_loss(paint.attention, batch.shapes.parts, batch.captions.token_parts)}


class JointStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        self.settings, tune_bert = settings.joint, networks.config.tune_bert
        self.will_train("autoencoder", *["text"] * self.settings.train_encoders, *["bert"] * tune_bert)
        networks.autoencoder.encoder.requires_grad_(self.settings.train_encoders)
        self.captions = Captions(dataset, self.train_shapes, networks, features=not tune_bert)
        self.draw = DrawShapes(dataset, self.train_shapes, self.settings, networks.autoencoder.reads_rgb, self.captions)
        self.examples = len(self.captions)

    def noise(self, batch: int) -> Tensor:
        config, settings = self.networks.config, self.settings
        shape, color = torch.randn(batch, config.latent_dim, device=self.device).split(
            self.networks.autoencoder.sizes, 1
        )
        doubted = torch.rand(batch, 1, device=self.device) < 0.25
        return torch.cat([settings.latent_noise * shape, settings.color_noise * doubted * color], 1)

    def forward(self, batch: ShapeBatch, progress: float) -> dict[str, Tensor]:
        assert batch.captions
        settings, autoencoder, scan = self.settings, self.networks.autoencoder, batch.shapes.scan(self.device)
        reading = self.networks.text(self.captions.read(self.networks, batch.captions))
        noise, words = self.noise(len(scan.grids)), reading.words if settings.read_words else None
        if settings.encode_shapes:
            latent, fields = autoencoder(scan, noise, words)
        else:
            latent, fields = reading.latent, autoencoder.decode(reading.latent + noise, words)
        losses, paint = reconstruction_losses(fields, scan, batch.shapes, settings, progress)
        if settings.train_encoders and settings.encode_shapes:
            losses["regression"] = settings.regression_weight * regression_loss(reading.latent, latent)
        if settings.cyclic_weight:
            few = slice(settings.cyclic_shapes)
            again = autoencoder.decode(latent[few], words and words.rows(few))
            losses["cyclic"] = settings.cyclic_weight * cyclic_loss(
                autoencoder, again, latent[few].detach(), settings.cyclic_resolution
            )
        return losses | attention_losses(paint, batch, settings.attention_weight if self.dataset.parts else 0)

    def preview(self) -> Preview:
        return reconstructions(self) if self.settings.encode_shapes else self.generations("regression")

    def finish(self) -> None:
        if self.settings.train_encoders:
            fit_familiarity(self.networks, self.networks.text, self.captions)
