"""The slips that are easy to make in a new family, each refused by name."""

import inspect

from t2s_lab.attributes import FINISH_NAMES
from t2s_lab.data.furniture.design import Design, Families, labels_of
from t2s_lab.errors import InputError

MOST_PARTS = 63  # a word's parts are the bits of an int64


def check_families(families: Families) -> None:
    if not isinstance(families, list | tuple) or not families:
        raise InputError(f"families must be a list of subclasses of Design, not {families!r}")
    for family in families:
        if not (isinstance(family, type) and issubclass(family, Design)):
            raise InputError(f"a family must be a subclass of Design, not {family!r}")
        if inspect.isabstract(family) or not getattr(family, "kind", ""):
            raise InputError(f"the family {family.__name__} needs a kind and a solids method")
        if own := set(inspect.get_annotations(family)) - set(family.__dataclass_fields__):
            raise InputError(f"{family.__name__} has fields ({min(own)}), so put @dataclass(frozen=True) above it")
        check_wordings(family)
    if len(labels_of(families)) > MOST_PARTS:
        raise InputError(f"a data set can label at most {MOST_PARTS} parts, not {len(labels_of(families))}")


def check_wordings(family: type[Design]) -> None:
    for attribute, wording in family.wordings.items():
        where = f"{family.__name__}.wordings[{attribute!r}]"
        if not (wording.whole or wording.adjective or wording.feature or wording.lack):
            raise InputError(f"{where} has no words")
        if (wording.part or wording.adjective) and wording.part not in labels_of([family]):
            raise InputError(f"{where} needs one of the family's parts, not {wording.part!r}")


def check_design(design: Design) -> None:
    family = type(design)
    if not (solids := design.solids()):
        raise InputError(f"{family.__name__}.solids gave no solids")
    for solid in solids:
        if solid.part not in design.finishes:
            raise InputError(f"a solid is labelled {solid.part!r}: add that to {family.__name__}.parts")
        low, high = solid.bounds()
        if not (low < high).all():
            raise InputError(f"{family.__name__}.solids gave one with no volume, or with its corners swapped: {solid}")
    for name in design.describe():
        if "=" in name or name.rpartition(" ")[2] in FINISH_NAMES:
            raise InputError(f"{family.__name__}.describe gives {name!r}, which would be read as a finish: rename it")
