"""Stage 3: text-guided generation (Liu et al., §3.3). The decoders learn to read words, within the cyclic loss."""

import torch
from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.data.points import TrueFields
from t2s_lab.implicit.autoencoders.base import Paint, Scan
from t2s_lab.implicit.cyclic import cyclic_loss, recode
from t2s_lab.implicit.losses import attention_loss, regression_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens
from t2s_lab.training.batches import DrawShapes, ShapeBatch
from t2s_lab.training.captions import Captions
from t2s_lab.training.settings import JointSettings, Settings
from t2s_lab.training.stage import Preview, Stage
from t2s_lab.training.stages.autoencoder import reconstruction_losses, reconstructions
from t2s_lab.training.stages.text import fit_familiarity


def attention_losses(paint: Paint, batch: ShapeBatch, weight: float) -> dict[str, Tensor]:
    """The attention loss, if it has a weight and words were read."""
    if not weight or paint.attention is None or not batch.captions:
        return {}
    return {"attention": weight * attention_loss(paint.attention, batch.shapes.parts, batch.captions.token_parts)}


def words_at(step: int, words: Tokens, settings: JointSettings) -> Tokens | None:
    """The words, unless the decoders must do without them at this step."""
    wordless = settings.wordless_every and (step + 1) % settings.wordless_every == 0
    return words if settings.read_words and not wordless else None


def decoder_input(true: Latent, from_text: Latent, with_words: bool, settings: JointSettings) -> Latent:
    """The latent for Eq. 3. Given the true colours every time, the decoder would have no need of the words.

    So the colour vector is drawn from what a prior will give it: f̄, or a point on the way from f̄ to colours that
    may be wrong. The decoder learns to follow the words where they speak, and the vector where they do not.
    """
    color = true.color
    swapped, from_words, trust, noised = torch.rand(4, len(true), 1, device=color.device)
    if settings.swapped_colors and with_words:
        color = torch.where(swapped < settings.swapped_colors, color.roll(1, 0), color)
    if settings.text_colors:
        amount = (from_words >= settings.text_colors) * (0.5 + trust).clamp(max=1)
        color = from_text.color + amount * (color - from_text.color)
    return Latent(
        true.shape + settings.latent_noise * torch.randn_like(true.shape),
        color + settings.color_noise * (noised < 0.25) * torch.randn_like(color),
    )


class JointStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        self.settings, tune_bert = settings.joint, networks.config.tune_bert
        self.trains_text = self.settings.train_encoders or self.settings.train_text
        self.will_train("autoencoder", *["text"] * self.trains_text, *["bert"] * tune_bert)
        networks.autoencoder.encoder.requires_grad_(self.settings.train_encoders)
        self.captions = Captions(dataset, self.train_shapes, networks, features=not tune_bert)
        self.draw = DrawShapes(dataset, self.train_shapes, self.settings, networks.autoencoder.reads_rgb, self.captions)
        self.examples = len(self.captions)

    def forward(self, batch: ShapeBatch, progress: float) -> dict[str, Tensor]:
        assert batch.captions
        settings, autoencoder, scan = self.settings, self.networks.autoencoder, batch.shapes.scan(self.device)
        text = self.networks.text(self.captions.read(self.networks, batch.captions))
        words = words_at(self.step, text.words, settings)
        latent = autoencoder.encode(scan) if settings.encode_shapes else text.latent
        fields = autoencoder.decode(decoder_input(latent, text.latent, words is not None, settings), words)
        losses, paint = reconstruction_losses(fields, scan, batch.shapes, settings, progress)
        if self.trains_text and settings.encode_shapes:
            losses["regression"] = settings.regression_weight * regression_loss(text.latent, latent)
        if settings.cyclic_weight:
            losses["cyclic"] = settings.cyclic_weight * self.cycle(text.latent, words, scan)
        return losses | attention_losses(paint, batch, settings.attention_weight if self.dataset.parts else 0)

    def cycle(self, from_text: Latent, words: Tokens | None, scan: Scan) -> Tensor:
        """Eq. 5: from the caption to a shape and back to a latent. The true shape goes through the same grid."""
        autoencoder, resolution = self.networks.autoencoder, self.settings.cyclic_resolution
        count = min(self.settings.cyclic_shapes, len(from_text))
        with torch.no_grad():
            target = recode(autoencoder, TrueFields(Scan(*(each[:count] for each in scan))), count, resolution)
        fields = autoencoder.decode(from_text[:count], words and words.rows(slice(count)))
        return cyclic_loss(recode(autoencoder, fields, count, resolution), target)

    def preview(self) -> Preview:
        return self.generations("regression") if self.trains_text else reconstructions(self)

    def finish(self) -> None:
        if self.trains_text:
            fit_familiarity(self.networks, self.networks.text, self.captions)
