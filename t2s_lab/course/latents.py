"""For the lessons that work in the latent space: chosen furniture in, and pictures out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count, islice

from matplotlib.figure import Figure
from torch import Tensor

from t2s_lab.data.furniture.build import build
from t2s_lab.data.furniture.corpus import design_at
from t2s_lab.data.furniture.design import Design
from t2s_lab.geometry.grid import DATA_RESOLUTION
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.inference.decoding import Decoded
from t2s_lab.inference.encoding import encode_voxels
from t2s_lab.layers.latent import Latent
from t2s_lab.model import Model
from t2s_lab.widgets.pictures import Picture

BATCH = 16
EXTENT = -2.9, 2.9  # of the plane that the toys lie in


def designs_where(wanted: Callable[[Design], bool], number: int) -> list[Design]:
    """The first designs of the built-in furniture that pass a test."""
    return list(islice(filter(wanted, map(design_at, count())), number))


def encode_designs(model: Model, designs: Sequence[Design]) -> Latent:
    """Build each design and encode it."""
    batches = ([build(design) for design in designs[at : at + BATCH]] for at in range(0, len(designs), BATCH))
    return Latent.cat([encode_voxels(model.networks.autoencoder, batch) for batch in batches])


def decode(model: Model, latent: Latent) -> Decoded:
    """One latent's fields, with no caption."""
    return Decoded(model.networks.autoencoder, latent.detach())


def latent_sheet(model: Model, latents: Iterable[Latent], labels: Iterable[str], columns: int = 6) -> Picture:
    surfaces = (decode(model, latent).surface(DATA_RESOLUTION) for latent in latents)
    return Picture(contact_sheet(surfaces, labels, columns, size=144))


def scatter_panels(truth: Tensor, samples: Mapping[str, Tensor]) -> Figure:
    """A panel for each title, with its points (n, 2) in orange over the true ones in grey."""
    figure = Figure(figsize=(2.3 * len(samples) + 0.4, 2.8))
    for axes, (title, points) in zip(figure.subplots(1, len(samples), squeeze=False)[0], samples.items()):
        axes.scatter(*truth.cpu().T, s=30, color="#d5d8de", linewidths=0)
        axes.scatter(*points.detach().cpu().T, s=7, color="#d9622b", alpha=0.5, linewidths=0)
        axes.set(xlim=EXTENT, ylim=EXTENT, aspect=1)
        axes.set_title(title, fontsize=10)
        axes.set_axis_off()
    return figure
