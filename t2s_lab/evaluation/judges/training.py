"""Training the judges on a data set's training split, on the CPU."""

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

MOST_SHAPES, REFERENCE_SHAPES = 20_000, 4_000  # a shape takes 48 kB of memory
EPOCHS = 10
SCHEDULE = Schedule(batch_size=96, lr=5e-3, weight_decay=0.05)
TEMPERATURE = 0.07


def roughen(views: Views) -> Views:
    """Blur, harden and tint the second half of a batch, as generators do, so that the judges still know a chair."""
    occupancy, colors, points = views
    half = len(points) // 2
    count = len(points) - half
    blurred = occupancy[half:]
    for axis in 1, 2, 3:
        blurred = blurred.lerp(blurred.roll(1 if torch.rand(()) < 0.5 else -1, axis), 0.4 * torch.rand(count, 1, 1, 1))
    level, sharpness = 0.3 * torch.rand(count, 1, 1, 1), 1 + 4 * torch.rand(count, 1, 1, 1) ** 2
    occupancy[half:] = blurred.sub_(level).mul_(sharpness).clamp_(0, 1)
    tint = 0.05 * torch.randn(count, 3)
    colors[half:] += tint[:, None, None, None] * (colors[half:] != 0)
    points[half:] += F.pad(tint, (3, 0))[:, None] + 0.015 * torch.randn_like(points[half:])
    return views


def attribute_loss(judges: Judges, logits: Tensor, labels: Tensor) -> Tensor:
    """The cross-entropy of each attribute that a shape has a label for. Kind and style count five times."""
    total = torch.zeros(())
    for (attribute, own), marks in zip(judges.split(logits).items(), judges.split(labels).values()):
        loss = F.cross_entropy(own, marks / marks.sum(1, keepdim=True).clamp(min=1))
        total = total + (5 if attribute in ("kind", "style") else 1) * loss
    return total / 5


def judges_loss(judges: Judges, views: Views, labels: Tensor, tokens: Tokens) -> Tensor:
    occupancy, colors, points = roughen(views.scaled())
    voxel_logits, embeddings = judges.voxel_net(occupancy, colors)
    point_logits, _ = judges.point_net(points[::2])  # the costlier network, with the easier job
    classifying = attribute_loss(judges, torch.cat([voxel_logits, point_logits]), torch.cat([labels, labels[::2]]))
    return classifying + contrastive_loss(judges.caption_net(tokens), embeddings, TEMPERATURE)


def train_judges(dataset: Dataset, most_shapes: int = MOST_SHAPES) -> Judges:
    training = dataset.split("train")
    if len(training) < 2:
        raise InputError(f"the judges need at least 2 training shapes, and {dataset.folder} has {len(training)}")
    shapes = training[:most_shapes]
    skins = (skin_of(dataset.grid(index)) for index in tqdm(shapes, "reading shapes", unit="shape", delay=2))
    views = views_of(skins, len(shapes))
    attributes = [known_attributes(dataset.records[index]) for index in shapes]
    if len(by_name(set().union(*attributes)).get("style", [])) < 2:
        attributes = [own | {style} for own, style in zip(attributes, clustered_styles(views.occupancy.numpy()))]
    choices = by_name(set().union(*attributes))
    # The whole split, so that BERT's features come from the cache if a model was trained on this data.
    captions = Captions(dataset, training, Networks(ModelConfig()))
    caption_rows = np.argsort(captions.shapes, kind="stable")
    first, last = (np.searchsorted(captions.shapes[caption_rows], shapes, side) for side in ("left", "right"))

    least = min(max(len(shapes), 40), 400)  # a small set's epochs would be over before anything was learned
    steps, rng = max(EPOCHS * len(shapes) // SCHEDULE.batch_size, least), np.random.default_rng(0)
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.manual_seed(0)
        judges = Judges({name: values for name, values in choices.items() if len(values) > 1 or name == "style"})
        labels, optimizers = multi_hot(attributes, judges.attributes), make_optimizers(judges, SCHEDULE)
        for step in tqdm(range(steps), "training the judges", unit="step", delay=2):
            rows = rng.choice(len(shapes), min(SCHEDULE.batch_size, len(shapes)), replace=False)
            batch = captions.batch(caption_rows[rng.integers(first[rows], last[rows])])
            judges_loss(judges, views.rows(rows), labels[rows].float(), Tokens(batch.features, batch.mask)).backward()
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = learning_rate(SCHEDULE, step, steps)
                optimizer.step()
                optimizer.zero_grad()
    real = Gaussian.fit(judges.look(views.rows(slice(REFERENCE_SHAPES))).features)
    judges.mean, judges.covariance = map(torch.from_numpy, real)
    return judges
