"""Training the judges on a data set's training split."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor
from tqdm.auto import tqdm

from t2s_lab.attributes import by_name
from t2s_lab.config import ModelConfig
from t2s_lab.data.dataset import Dataset
from t2s_lab.errors import InputError
from t2s_lab.evaluation.judges.labels import clustered_styles, known_attributes
from t2s_lab.evaluation.judges.panel import Judges
from t2s_lab.evaluation.judges.views import Views, skin_of, views_of
from t2s_lab.evaluation.metrics.distributions import Gaussian
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.contrastive import contrastive_loss
from t2s_lab.text.tokens import Tokens
from t2s_lab.training.captions import Captions, multi_hot
from t2s_lab.training.loop import learning_rate, make_optimizers
from t2s_lab.training.settings import Schedule

REFERENCE_SHAPES = 4_000
SCHEDULE = Schedule(lr=5e-3, weight_decay=0.05)
TEMPERATURE = 0.07


class Budget(NamedTuple):
    shapes: int = 20_000  # each takes 48 kB of memory
    epochs: int = 10
    batch_size: int = 96


def read_share(folder: Path, shapes: list[int]) -> list[np.ndarray]:
    """One worker's views, as arrays, since tensors would have to pass through shared memory."""
    return [tensor.numpy() for tensor in read_views(Dataset(folder), shapes)]


def read_views(dataset: Dataset, shapes: list[int], workers: int = 1) -> Views:
    if workers == 1:
        skins = (skin_of(dataset.grid(index)) for index in tqdm(shapes, "reading shapes", unit="shape", delay=2))
        return views_of(skins, len(shapes))
    shares = [share.tolist() for share in np.array_split(shapes, workers)]
    with ProcessPoolExecutor(workers) as pool:
        arrays = zip(*pool.map(read_share, [dataset.folder] * workers, shares))
    return Views(*(torch.from_numpy(np.concatenate(pieces)) for pieces in arrays))


def roughen(views: Views) -> Views:
    """Blur, harden and tint the second half of a batch, as generators do, so that the judges still know a chair."""
    occupancy, colors, points = views
    half = len(points) // 2
    count, device = len(points) - half, points.device
    chances = torch.rand(5, count, 1, 1, 1, device=device)
    blurred = occupancy[half:]
    for axis in 1, 2, 3:
        blurred = blurred.lerp(blurred.roll(1 if torch.rand(()) < 0.5 else -1, axis), 0.4 * chances[axis - 1])
    level, sharpness = 0.3 * chances[3], 1 + 4 * chances[4] ** 2
    occupancy[half:] = blurred.sub_(level).mul_(sharpness).clamp_(0, 1)
    tint = 0.05 * torch.randn(count, 3, device=device)
    colors[half:] += tint[:, None, None, None] * (colors[half:] != 0)
    points[half:] += F.pad(tint, (3, 0))[:, None] + 0.015 * torch.randn_like(points[half:])
    return views


def attribute_loss(judges: Judges, logits: Tensor, labels: Tensor) -> Tensor:
    """The cross-entropy of each attribute that a shape has a label for. Kind and style count five times."""
    sizes = torch.tensor([len(values) for values in judges.choices.values()])
    places = torch.arange(int(sizes.max()))
    # Side by side as (batch, attributes, most values), with padding where an attribute has fewer
    real = (places < sizes[:, None]).to(logits.device)
    columns = ((sizes.cumsum(0) - sizes)[:, None] + places).to(logits.device) * real
    marks = labels[:, columns] * real
    log_p = logits[:, columns].masked_fill(~real, -1e4).log_softmax(2)
    losses = -(marks / marks.sum(2, keepdim=True).clamp(min=1) * log_p).sum(2).mean(0)
    return losses @ losses.new_tensor([1 if name in ("kind", "style") else 0.2 for name in judges.choices])


def judges_loss(judges: Judges, views: Views, labels: Tensor, tokens: Tokens) -> Tensor:
    occupancy, colors, points = roughen(views.scaled())
    voxel_logits, embeddings = judges.voxel_net(occupancy, colors)
    point_logits, _ = judges.point_net(points[::2])  # the costlier network, with the easier job
    classifying = attribute_loss(judges, torch.cat([voxel_logits, point_logits]), torch.cat([labels, labels[::2]]))
    return classifying + contrastive_loss(judges.caption_net(tokens), embeddings, TEMPERATURE)


def train_judges(dataset: Dataset, budget: Budget | None = None, device: str = "cpu", workers: int = 1) -> Judges:
    training = dataset.split("train")
    if len(training) < 2:
        raise InputError(f"the judges need at least 2 training shapes, and {dataset.folder} has {len(training)}")
    budget = budget or Budget()
    shapes, schedule = training[: budget.shapes], replace(SCHEDULE, batch_size=budget.batch_size)
    views = read_views(dataset, shapes, workers)
    attributes = [known_attributes(dataset.records[index]) for index in shapes]
    if len(by_name(set().union(*attributes)).get("style", [])) < 2:
        attributes = [own | {style} for own, style in zip(attributes, clustered_styles(views.occupancy.numpy()))]
    choices = by_name(set().union(*attributes))
    captions = Captions(dataset, shapes, Networks(ModelConfig(), device=device))
    caption_rows = np.argsort(captions.shapes, kind="stable")
    first, last = (np.searchsorted(captions.shapes[caption_rows], shapes, side) for side in ("left", "right"))

    least = min(max(len(shapes), 40), 400)  # a small set's epochs would be over before anything was learned
    steps, rng = max(budget.epochs * len(shapes) // schedule.batch_size, least), np.random.default_rng(0)
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.manual_seed(0)
        judges = Judges({name: values for name, values in choices.items() if len(values) > 1 or name == "style"})
        labels, optimizers = multi_hot(attributes, judges.attributes), make_optimizers(judges.to(device), schedule)
        held = Views(*(tensor.to(device) for tensor in views))
        for step in tqdm(range(steps), "training the judges", unit="step", delay=2):
            rows = rng.choice(len(shapes), min(schedule.batch_size, len(shapes)), replace=False)
            batch = captions.batch(caption_rows[rng.integers(first[rows], last[rows])])
            tokens = Tokens(batch.features.to(device), batch.mask.to(device))
            judges_loss(judges, held.rows(rows), labels[rows].float().to(device), tokens).backward()
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = learning_rate(schedule, step, steps)
                optimizer.step()
                optimizer.zero_grad()
    real = Gaussian.fit(judges.cpu().look(views.rows(slice(REFERENCE_SHAPES))).features)
    judges.mean, judges.covariance = map(torch.from_numpy, real)
    return judges
