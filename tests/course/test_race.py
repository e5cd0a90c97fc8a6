import torch

from t2s_lab.course.race import ACROSS, EVERY, UP, draw_frames, draw_progress, film, snapshot
from t2s_lab.gan.game import Game
from t2s_lab.gan.toys import ring


def test_a_frame_holds_the_critics_scores_the_way_up_that_they_are_drawn():
    game = Game("wgan-gp", ring)
    game.critic = lambda points: points[:, 0] + 10 * points[:, 1]
    assert torch.allclose(snapshot(game).scores, ACROSS + 10 * UP[:, None])


def test_a_film_starts_before_the_generator_moves_and_can_be_drawn():
    torch.manual_seed(0)
    frames = film(Game("non-saturating", ring, start=(-4, 0), critic_steps=1), EVERY, head_start=2)
    assert list(frames) == [0, EVERY] and frames[0].distance > 3.5
    assert [axes.get_title() for axes in draw_frames({"first": frames[0]}).axes] == ["first"]
    curve = draw_progress({"one": frames}, 0).axes[0].lines[0]
    assert list(curve.get_ydata()) == [frame.distance for frame in frames.values()]
