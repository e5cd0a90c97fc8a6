"""A random source that reads odds written as text."""

import random
from functools import cache


@cache
def parse_odds(odds: str) -> tuple[list[str], list[float]]:
    options = [option.strip().partition(":") for option in odds.split("|")]
    return [name for name, _, _ in options], [float(weight or 1) for _, _, weight in options]


class Chance(random.Random):
    def pick(self, odds: str) -> str:
        """One of the options in "oak:3 | pine | walnut:0.5", by its weight, which is 1 unless given."""
        return self.choices(*parse_odds(odds))[0]

    def happens(self, probability: float) -> bool:
        return self.random() < probability
