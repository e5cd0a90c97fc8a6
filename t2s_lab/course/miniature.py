"""Furniture at 16³, half of Stage I's resolution, where lessons 03 and 04 can train a GAN in seconds."""

from collections.abc import Iterable

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.data.dataset import Dataset
from t2s_lab.gan.grids import as_rgba, low_grid, visible
from t2s_lab.gan.losses import color_moments
from t2s_lab.geometry.cubes import cube_surface
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.training.muon import Muon
from t2s_lab.widgets.pictures import Picture, compact

PAINTS = {"red": (0.85, 0.15, 0.15), "green": (0.15, 0.65, 0.25), "blue": (0.15, 0.3, 0.85)}
STYLES = {"chair": "style=dining chair", "table": "style=dining table"}
DESIGNS = 2  # of each kind


def halved(grids: Tensor) -> Tensor:
    """Each 2³ block of (batch, 4, R, R, R) as one voxel. Empty ones take the shape's mean colour, and not black."""
    colors, alpha = F.avg_pool3d(visible(grids), 2).split([3, 1], 1)
    mean = color_moments(grids)[0][..., None, None, None]
    return torch.cat([(colors + 1e-3 * mean) / (alpha + 1e-3), alpha], 1)


def painted(grids: Tensor, paints: Tensor | list[int]) -> Tensor:
    """Each grid all in one colour, which is given by its place in `PAINTS`."""
    colors = grids.new_tensor(list(PAINTS.values()))[paints]  # (batch, 3)
    return torch.cat([colors[..., None, None, None].expand_as(grids[:, :3]), grids[:, 3:]], 1)


def toy_furniture(dataset: Dataset) -> tuple[list[str], Tensor]:
    """Six captions, such as "a red chair", and for each a few grids that fit it: (6, DESIGNS, 4, 16, 16, 16)."""
    captions, grids = [], []
    for kind, style in STYLES.items():
        chosen = [index for index, record in enumerate(dataset.records) if {style, "legs=4"} <= set(record.attributes)]
        alpha = halved(torch.stack([low_grid(dataset.voxels(index)) for index in chosen[:DESIGNS]]))[:, 3:]
        solid = (alpha > 0.2).float()  # or thin legs would vanish
        for color, paint in PAINTS.items():
            captions.append(f"a {color} {kind}")
            grids.append(torch.cat([torch.tensor(paint).view(3, 1, 1, 1) * solid, solid], 1))
    return captions, torch.stack(grids)


def toy_distances(fakes: Tensor, toys: Tensor) -> Tensor:
    """(6, DESIGNS): the Euclidean distance from each caption's fake (6, 4, R, R, R) to each of its own designs."""
    gaps = [visible(designs) - fake for designs, fake in zip(toys, visible(fakes.detach()))]
    return torch.stack(gaps).flatten(2).norm(dim=2)


def toy_error(fakes: Tensor, toys: Tensor) -> float:
    """The mean distance from a fake to the nearest design that fits its caption."""
    return toy_distances(fakes, toys).amin(1).mean().item()


def quick_optimizer(critic: nn.Module) -> Muon:
    """Muon on the weight matrices, with which a critic learns to read a caption in fewer steps than with Adam.

    The strong weight decay lets it forget faults that the generator no longer has.
    """
    return Muon([weight for weight in critic.parameters() if weight.ndim > 1], 1e-2, weight_decay=1, momentum=0.5)


def cube_sheet(grids: Iterable[Tensor], labels: Iterable[str] | None = None, columns: int = 6) -> Picture:
    """Grids (4, R, R, R) of any resolutions, as piles of cubes."""
    surfaces = (cube_surface(as_rgba(grid)) for grid in grids)
    return compact(contact_sheet(surfaces, labels, columns, size=min(840 // columns, 250)))
