"""The geometric check on any captions. It rests on no judge, and needs no real shapes."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

from t2s_lab.errors import InputError
from t2s_lab.evaluation.claims.faithfulness import Generate, Reader, balanced_sample, faithfulness, variety
from t2s_lab.evaluation.claims.other_kinds import read_any_claims
from t2s_lab.evaluation.claims.parsing import read_claims

PER_VALUE = 40
READERS: dict[str, Reader] = {"seats-and-tables": read_claims, "all-kinds": read_any_claims}


def choose_captions(captions: Iterable[str], limit: int | None = None, corpus: str = "seats-and-tables") -> list[str]:
    """Equally many for each claimed value: `PER_VALUE`, or as many as fit in `limit`, and at least one."""
    if limit is not None and (not isinstance(limit, Integral) or limit < 1):
        raise InputError(f"limit must be a whole number of at least 1, not {limit!r}")
    captions, read = list(captions), READERS[corpus]
    values = len(balanced_sample(captions, 1, read))
    if not values:
        raise InputError(
            f"none of the {len(captions):,} captions says anything that can be checked: "
            'each must be in English and name one piece of furniture that the model makes, as in "a round red table"'
        )
    return balanced_sample(captions, PER_VALUE if limit is None else max(limit // values, 1), read)


def check_captions(generate: Generate, captions: Sequence[str], corpus: str = "seats-and-tables") -> dict[str, Any]:
    """Faithfulness, overall and for each of the "groups" of claims, the share of whole shapes, and their variety."""
    groups = faithfulness(generate, captions, READERS[corpus])
    overall = {name: groups.pop(name) for name in ("faithfulness", "shuffled", "whole")}
    return overall | {"variety": variety(generate), "groups": groups, "captions": len(captions)}
