from t2s_lab.widgets.studio import history as module
from t2s_lab.widgets.studio.history import LIMIT, History
from t2s_lab.widgets.studio.recipe import Recipe


def past(history):
    return [recipe.text for recipe in history.past]


def test_redo_reverses_undo_until_something_else_changes():
    history = History(Recipe("a"))
    history.record(Recipe("b"))
    for step, text in (history.undo, "a"), (history.undo, "a"), (history.redo, "b"), (history.redo, "b"):
        step()
        assert history.present.text == text
    history.undo()
    history.record(Recipe("c"))
    assert (past(history), history.future) == (["a"], [])


def test_a_gesture_is_one_step_until_it_pauses(monkeypatch):
    history = History(Recipe("a"))
    for text, pause in ("ab", 1e9), ("abc", 1e9), ("abcd", 0):
        monkeypatch.setattr(module, "PAUSE", pause)
        history.record(Recipe(text), "typing")
    assert past(history) == ["a", "abc"]


def test_an_empty_box_is_not_a_step():
    history = History(Recipe("a"))
    history.record(Recipe(" "))
    history.record(Recipe("b"))
    assert past(history) == ["a"]


def test_the_oldest_steps_are_forgotten():
    history = History(Recipe("a"))
    for seed in range(2 * LIMIT):
        history.record(Recipe("a", seed))
    assert len(history.past) == LIMIT
