"""Pictures of a toy GAN as it trains, for lesson 02."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from matplotlib.figure import Figure
from torch import Tensor

from t2s_lab.gan.distances import wasserstein_distance
from t2s_lab.gan.game import Game

POINTS, EVERY = 300, 25  # in a picture, and the steps between pictures
ACROSS, UP = torch.linspace(-4.6, 3.2, 64), torch.linspace(-3.4, 3.4, 56)
REAL, FAKE = "#2456c4", "#e8710a"


class Frame(NamedTuple):
    real: Tensor  # (POINTS, 2)
    fake: Tensor  # (POINTS, 2)
    scores: Tensor  # (up, across): the critic's, over the whole picture
    distance: float  # the exact Wasserstein distance between these points


@torch.no_grad()
def snapshot(game: Game) -> Frame:
    real, fake = game.real(POINTS).cpu(), game.fake(POINTS).cpu()
    scores = game.critic(torch.cartesian_prod(ACROSS, UP).to(game.device)).view(len(ACROSS), len(UP))
    return Frame(real, fake, scores.T.cpu(), wasserstein_distance(real, fake))


def film(game: Game, steps: int, head_start: int = 0) -> dict[int, Frame]:
    """Train the critic alone for `head_start` steps, and then both networks. Returns frames by step."""
    for _ in range(head_start):
        game.train_critic()
    frames = {0: snapshot(game)}
    for step in range(1, steps + 1):
        game.step()
        if step % EVERY == 0:
            frames[step] = snapshot(game)
    return frames


def draw_frames(frames: Mapping[str, Frame]) -> Figure:
    """Frames side by side under their titles. The ground is darker where the critic's score is higher."""
    figure = Figure(figsize=(2.2 * len(frames), 2.4), layout="constrained")
    for axes, (title, frame) in zip(figure.subplots(1, len(frames), squeeze=False)[0], frames.items()):
        axes.contourf(ACROSS, UP, frame.scores, 12, cmap="Greys", alpha=0.3)
        axes.scatter(*frame.real.T, s=5, color=REAL, linewidths=0)
        axes.scatter(*frame.fake.T, s=5, color=FAKE, linewidths=0)
        axes.set(xlim=ACROSS[[0, -1]].tolist(), ylim=UP[[0, -1]].tolist(), aspect=1, xticks=[], yticks=[])
        axes.set(title=title, xlabel=f"W = {frame.distance:.2f}", frame_on=False)
    return figure


def draw_progress(films: Mapping[str, Mapping[int, Frame]], now: int) -> Figure:
    figure = Figure(figsize=(2.2 * len(films), 2.1), layout="constrained")
    axes = figure.add_subplot(xlabel="step", ylabel="exact W")
    for name, frames in films.items():
        axes.plot(list(frames), [frame.distance for frame in frames.values()], label=name)
    axes.axvline(now, color="gray", linestyle=":")
    axes.set_ylim(bottom=0)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure
