"""Undo and redo."""

import time
from collections import deque

from t2s_lab.widgets.studio.recipe import Recipe

LIMIT = 100
PAUSE = 1.0  # seconds without a change, after which the same gesture starts a new step


class History:
    def __init__(self, present: Recipe) -> None:
        self.past: deque[Recipe] = deque(maxlen=LIMIT)
        self.future: list[Recipe] = []
        self.present, self.gesture, self.changed_at = present, "", 0.0

    def record(self, recipe: Recipe, gesture: str = "") -> None:
        """Changes in quick succession that name the same gesture, such as the keys of one word, undo as one."""
        now = time.monotonic()
        continues = gesture and gesture == self.gesture and now - self.changed_at < PAUSE
        if not continues and self.present.text.strip():  # nobody wants to go back to an empty box
            self.past.append(self.present)
        self.present, self.gesture, self.changed_at = recipe, gesture, now
        self.future.clear()

    def undo(self) -> None:
        if self.past:
            self.future.append(self.present)
            self.present, self.gesture = self.past.pop(), ""

    def redo(self) -> None:
        if self.future:
            self.past.append(self.present)
            self.present, self.gesture = self.future.pop(), ""
