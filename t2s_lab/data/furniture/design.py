"""The interface of a family of furniture. A family is a subclass of `Design`, and an instance is one piece."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.finishes import ANY_COLOR, Finish, draw_finish
from t2s_lab.data.furniture.solids import Solid

# The labels that the shipped model knows. Each has a slot of its palette, in this order.
PARTS = (
    "legs", "frame", "seat", "back", "arms", "top", "shelf", "drawers", "stretchers", "wheels", "handles", "pockets",
)  # fmt: skip
SIZE = 60.0  # designs are built with their longest side about this long, so that a unit is about a voxel


class Style(NamedTuple):
    """A sort of piece within a family, such as a rocking chair. Words, here and below, are as `Chance.pick` reads."""

    odds: float  # how common it is. Each built-in family's add up to about 50
    nouns: str = ""  # its own name, unless given
    named: float = 0.9  # the chance that a caption names it, and not just its family
    materials: str = ""  # of its frame, if they are not the usual ones


class Part(NamedTuple):
    """A part whose colour or material a caption can name."""

    nouns: str = ""  # its own name, unless given
    odds: float = 1  # that it is the one named, of the parts that share a finish
    compound: str = ""  # "a red ___ table"
    optional: bool = False  # so "a red shelf" also states shelf=yes
    said_once: bool = False  # so "black arms" is not followed by "with arms"
    covering: tuple[str, str] = ("", "")  # an attribute, and the part's other nouns where that is "yes"


class Wording(NamedTuple):
    """The ways to state one attribute, and how often a writer does."""

    salience: float  # the chance that a caption of usual length states it
    whole: str = ""  # adjectives for the whole piece: "a ___ table"
    part: str = ""  # the part that the rest are about
    adjective: str = ""  # "___ legs"
    feature: str = ""  # "with ___"
    lack: str = ""  # "without ___"
    whole_odds: float = 1  # scales the chance that `whole` is the form chosen
    implies: str = ""  # the attribute that it also states to be "yes", as "two shelves" does "shelf"


class Change(NamedTuple):
    """One way to edit a design's geometry."""

    odds: float
    shown_by: tuple[str, ...]  # a caption would show the change in one of these attributes
    applies: Callable[[Any], bool]  # to a design of the family
    draw: Callable[[Chance, Any], dict[str, Any]]  # new values for its fields


@dataclass(frozen=True)
class Design(ABC):
    """One piece of furniture. `dataclasses.replace` changes one field and leaves the rest alone.

    A family must give its `kind` and its `solids`. All the rest is optional, and makes its captions richer.
    """

    kind: ClassVar[str]  # such as "table"
    nouns: ClassVar[str] = ""  # for any piece of the family: its kind, unless given
    styles: ClassVar[Mapping[str, Style]] = {"": Style(50, named=0)}
    parts: ClassVar[Mapping[str, Part]] = {}  # by label. A solid with any other label must have one of PARTS
    main_part: ClassVar[str] = ""  # whose finish "a black bed" names, if not that which covers the most
    material_words: ClassVar[Mapping[str, str]] = {}  # where the usual ones would not do, as "ceramic" for stone
    wordings: ClassVar[Mapping[str, Wording]] = {}  # by attribute, such as "outline=round"
    uses: ClassVar[str] = "everyday use|display|the home"  # "it is good for ___"
    changes: ClassVar[Sequence[Change]] = ()

    seed: int  # fixes every proportion that has no field of its own
    style: str = ""
    finishes: Mapping[str, Finish] = field(default_factory=dict)  # by part
    # What the shared supports read
    outline: str = "square"
    support: str = "legs"
    legs: int = 4
    leg_style: str = "straight"
    leg_thickness: str = "medium"
    round_legs: bool = False
    stretchers: str = "none"
    wheels: bool = False

    @abstractmethod
    def solids(self) -> list[Solid]:
        """The geometry, about SIZE long. Y is up, and the front faces +Z."""

    def draw(self, rng: Chance) -> Self:
        """A copy with the family's own fields drawn. Its seed, its style and the look of its legs are already set."""
        return self

    def describe(self) -> Mapping[str, object]:
        """What can truthfully be said of the geometry, such as {"outline": "round", "legs": 4}."""
        return {}

    def metres(self) -> float:
        """The real length of its longest side, or 0 if that is not known."""
        return 0

    def draw_trim(self, rng: Chance, frame: Finish, colors: str) -> dict[str, Finish]:
        """Finishes for the parts that differ from the frame. `colors` are the odds of each, or "" for the usual."""
        return {part: draw_finish(rng, "wood|metal|plastic|fabric", colors) for part in self.parts if rng.happens(0.4)}

    def draw_noun(self, rng: Chance) -> tuple[str, set[Attribute]]:
        """What a caption calls the piece, and what that states."""
        style, kind = self.styles[self.style], Attribute("kind", self.kind)
        if rng.happens(style.named):
            return rng.pick(style.nouns or self.style), {kind, Attribute("style", self.style)}
        return rng.pick(self.nouns or self.kind), {kind}

    def idle_features(self) -> str:
        """What may follow "with" though it says nothing new, such as "a flat top"."""
        return ""

    def attributes(self) -> list[Attribute]:
        """All that is true of the geometry."""
        values = {"kind": self.kind, "style": self.style, **self.describe()}
        return [Attribute(name, value) for name, value in values.items() if value != ""]

    def vary(self, name: str, low: float, high: float) -> float:
        """A proportion between two limits. It depends on its name and the seed alone, so edits do not disturb it."""
        digest = hashlib.blake2b(f"{self.seed} {name}".encode(), digest_size=4).digest()
        return low + (high - low) * int.from_bytes(digest) / 2**32


Families = Sequence[type[Design]] | Mapping[type[Design], float]  # or each with its share of the shapes
Piece = TypeVar("Piece", bound=Design)


def yes_or_no(condition: object) -> str:
    return "yes" if condition else "no"


def labels_of(families: Iterable[type[Design]]) -> list[str]:
    """The parts that a data set of these families labels: the usual ones first, and then any of their own."""
    return list(dict.fromkeys([*PARTS, *(part for family in families for part in family.parts)]))


def draw_finishes(rng: Chance, design: Design) -> dict[str, Finish]:
    """Mostly the schemes that shops sell. One in five takes any colour for any part, so that none is out of reach."""
    colors = ANY_COLOR if rng.happens(0.2) else ""
    slender = design.leg_thickness == "thin" or design.support in ("star", "sled", "pedestal")
    usual = "metal:5|wood:4|plastic" if slender else "wood:16|metal:2|plastic:2"
    frame = draw_finish(rng, design.styles[design.style].materials or usual, colors)
    finishes = dict.fromkeys(labels_of([type(design)]), frame)
    if design.main_part:  # its other parts never just follow the frame: no mattress is of oak
        return finishes | {"wheels": draw_finish(rng, "plastic", "black")} | design.draw_trim(rng, frame, colors)
    if not (colors and rng.happens(0.25)):
        finishes |= design.draw_trim(rng, frame, colors)
    black = draw_finish(rng, "plastic", "black")
    return finishes | {"wheels": black, "pockets": black, "handles": draw_finish(rng, "metal", "grey:3|black")}


def draw_design(rng: Chance, families: Sequence[type[Piece]], style: str = "") -> Piece:
    """A piece from one of these families, in this style or else in one drawn by the odds of each."""
    leg_style, seed = rng.pick("straight:10|tapered:3|splayed:2.5|curved:2|turned"), rng.getrandbits(48)
    if style:
        family = next(family for family in families if style in family.styles)
    else:
        options = [(family, name) for family in families for name in family.styles]
        ((family, style),) = rng.choices(options, [family.styles[name].odds for family, name in options])
    design = family(
        seed,
        style,
        leg_style=leg_style,
        leg_thickness=rng.pick("thin:3|medium:5|thick:1.7"),
        round_legs=leg_style in ("curved", "turned") or rng.happens(0.4),
        stretchers=rng.pick("none:12|ring:2.5|H:2|cross:0.8"),
    ).draw(rng)
    return replace(design, finishes=draw_finishes(rng, design))
