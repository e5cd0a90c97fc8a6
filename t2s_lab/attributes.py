"""One thing that is true of a shape, or that a caption states."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

FINISH_NAMES = ("color", "shade", "material")
MATERIALS = ("wood", "metal", "glass", "fabric", "leather", "plastic", "stone")


class Attribute(str):
    """A name and its value, as in "legs=4". A finish may belong to one part, as in "legs color=red".

    Like a member of a StrEnum it equals its text, so it is stored and sorted as that text. The order of a model's
    columns depends on this.
    """

    part: str  # "" for the whole shape
    name: str
    value: str

    def __new__(cls, name: str, value: object, part: str = "") -> "Attribute":
        attribute = super().__new__(cls, f"{part} {name}={value}" if part else f"{name}={value}")
        attribute.part, attribute.name, attribute.value = part, name, str(value)
        return attribute

    def __reduce__(self) -> tuple[type, tuple[str, str, str]]:
        return Attribute, (self.name, self.value, self.part)

    @property
    def key(self) -> str:
        """What it gives a value to: "legs color" in "legs color=red"."""
        return f"{self.part} {self.name}" if self.part else self.name

    @property
    def is_finish(self) -> bool:
        """Whether it is about the surface's look, and so not about the geometry."""
        return self.name in FINISH_NAMES

    @property
    def is_geometry(self) -> bool:
        """Whether a shape's geometry can have it: it is no finish, and no denial such as "outline=not round"."""
        return not self.is_finish and not self.value.startswith("not ")

    def denied(self) -> "Attribute":
        """What "not red" states, as "color=not red"."""
        return Attribute(self.name, f"not {self.value}", self.part)

    def on(self, part: str) -> "Attribute":
        """The same finish, said of one part."""
        return Attribute(self.name, self.value, part)


@cache  # a data set holds a few hundred attributes millions of times
def parse_attribute(text: str) -> Attribute:
    key, _, value = text.partition("=")
    part, _, name = key.rpartition(" ")
    return Attribute(name, value, part) if name in FINISH_NAMES else Attribute(key, value)


def parse_attributes(texts: Iterable[str]) -> list[Attribute]:
    return [parse_attribute(text) for text in texts]


def by_name(attributes: Iterable[Attribute]) -> dict[str, list[str]]:
    """The values under each key, such as {"legs": ["3", "4"], "legs color": ["red"]}."""
    values = defaultdict(list)
    for attribute in sorted(set(attributes)):
        values[attribute.key].append(attribute.value)
    return dict(values)
