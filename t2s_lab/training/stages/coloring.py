"""After the joint stage: more of Eq. 3's colour term, for the colour decoder and its WLST alone.

Attention is slow to find which words concern which points, and a step with no occupancy costs far less.
"""

from torch import Tensor

from t2s_lab.data.dataset import Dataset
from t2s_lab.implicit.losses import color_loss
from t2s_lab.inference.networks import Networks
from t2s_lab.training.batches import DrawShapes, ShapeBatch
from t2s_lab.training.captions import Captions
from t2s_lab.training.encoded import shape_latents
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Preview, Stage
from t2s_lab.training.stages.joint import decoder_input, words_at


class ColoringStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        self.settings, autoencoder = settings.coloring, networks.autoencoder
        self.latents = shape_latents(networks, dataset, self.train_shapes)
        self.will_train("autoencoder")
        autoencoder.requires_grad_(False).color_decoder.requires_grad_(True)
        self.captions = Captions(dataset, self.train_shapes, networks)
        self.draw = DrawShapes(dataset, self.train_shapes, self.settings, False, self.captions)
        self.examples = len(self.captions)

    def forward(self, batch: ShapeBatch, progress: float) -> dict[str, Tensor]:
        assert batch.captions
        text = self.networks.text(batch.captions.tokens(self.device))
        words = words_at(self.step, text.words, self.settings)
        true = self.latents[batch.indices] if self.settings.encode_shapes else text.latent
        latent = decoder_input(true, text.latent, words is not None, self.settings)
        paint = self.networks.autoencoder.decode(latent, None, words).paint(batch.shapes.color_points)
        return {"color": color_loss(paint.colors, batch.shapes.colors, self.settings.color_loss)}

    def preview(self) -> Preview:
        return self.generations("regression")
