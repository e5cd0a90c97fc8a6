"""What the loop asks of a stage."""

from typing import Any, NamedTuple

from torch import Tensor, nn

from t2s_lab.data.dataset import Dataset
from t2s_lab.geometry.grid import DATA_RESOLUTION, MIN_RESOLUTION
from t2s_lab.geometry.surface import Surface
from t2s_lab.implicit.autoencoders.forms import FORMS
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.networks import Networks
from t2s_lab.inference.sampling import draw_latents
from t2s_lab.training.batches import Draw
from t2s_lab.training.settings import Settings

PREVIEWS = 6


class Preview(NamedTuple):
    surfaces: list[Surface]
    labels: list[str]
    scores: dict[str, float]


class Stage(nn.Module):
    """One stage of training. Its submodules are what it trains and checkpoints. Frozen networks are in `networks`.

    A subclass's `__init__` calls `will_train`, and sets two attributes. `draw(rng)` makes a batch from a NumPy
    generator alone, so that a resumed run sees the same ones, and its arrays reach `forward` as tensors on `device`.
    `examples` is the size of an epoch.
    """

    draw: Draw
    examples = 0  # in one epoch
    step = 0  # how many the loop has taken

    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__()
        self.networks, self.dataset, self.device = networks, dataset, networks.device
        self.trained = nn.ModuleDict()  # the networks that are saved when the stage ends
        self.train_shapes = dataset.split("train")
        self.preview_shapes = (dataset.split("validation") or self.train_shapes)[:PREVIEWS]
        # The paper's decoders would keep a CPU a minute for each preview at full size.
        too_slow = self.device.type == "cpu" and not FORMS[networks.config.form].smooth
        self.preview_resolution = MIN_RESOLUTION if too_slow else DATA_RESOLUTION

    def will_train(self, *names: str) -> None:
        """Unfreeze these of `networks`, and save them in the run when the stage ends."""
        self.trained.update({name: getattr(self.networks, name).requires_grad_(True) for name in names})

    def players(self) -> list[tuple[nn.Module, float]]:
        """What is optimised apart, each with a factor on the learning rate. Only a GAN has more than one."""
        return [(self, 1)]

    def forward(self, batch: Any, progress: float) -> dict[str, Tensor]:
        """The weighted losses, whose sum is minimised. `progress` runs from 0 to 1."""
        raise NotImplementedError

    def preview(self) -> Preview:
        """How the networks do now, on shapes that they do not train on where there are any."""
        return Preview([], [], {})

    def preview_texts(self) -> list[str]:
        return [self.dataset.records[index].captions[0].text for index in self.preview_shapes]

    def generations(self, prior: str) -> Preview:
        texts, surfaces = self.preview_texts(), []
        for text in texts:
            reading = self.networks.text(self.networks.bert([text]))
            (latent,) = draw_latents(getattr(self.networks, prior), reading, [0])
            surfaces.append(Decoded(self.networks.autoencoder, latent, reading.words).surface(self.preview_resolution))
        return Preview(surfaces, texts, {})

    def finish(self) -> None:
        """Anything that must follow the last step."""
