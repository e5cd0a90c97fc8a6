"""Is an edit made, and is the rest of the shape kept? A row has an "original", an "edited" and a "keep"."""

import numpy as np

from t2s_lab.evaluation.claims.parsing import read_claims
from t2s_lab.evaluation.claims.solid import Solid, color_names, span
from t2s_lab.geometry.grid import filled
from t2s_lab.geometry.overlap import agreement


def recolored(before: np.ndarray, after: np.ndarray) -> tuple[float, np.ndarray]:
    """The share of common voxels whose colour clearly changed, and their new colours."""
    common = filled(before) & filled(after)
    old, new = before[common][:, :3].astype(float), after[common][:, :3].astype(float)
    changed = np.linalg.norm(new - old, axis=1) > 50
    return float(changed.mean()) if common.any() else 1.0, new[changed]


def kept(row: dict[str, str], before: np.ndarray, after: np.ndarray) -> bool:
    """A row keeps "geometry", "below" (all but the arms), "above" (the legs) or "height" (and leg count)."""
    a, b = filled(before), filled(after)
    changed_share, new_colors = recolored(before, after)
    if row["keep"] == "geometry":
        asked = {claim.value for claim in read_claims(row["edited"]) if claim.group == "colour"}
        stray = [not asked & color_names(rgb) for rgb in new_colors[::7].tolist()]
        return agreement(a, b, slack=0) >= 0.99 and changed_share * float(np.mean(stray or [False])) <= 0.1
    old, new = Solid(before), Solid(after)
    if changed_share > 0.05 or abs(old.height - new.height) > 2:
        return False
    if row["keep"] == "height":
        return old.legs() == new.legs()
    deck = int(np.flatnonzero(a.any(axis=(0, 2)))[0]) + old.deck_height()
    legs, back = np.s_[:, : max(deck - 6, 1)], np.s_[span(len(a), 0.36, 0.64), deck - 6 :]
    untouched: list[tuple[slice, ...]] = [np.s_[:, deck - 3 :]] if row["keep"] == "above" else [legs, back]
    return all(agreement(a[region], b[region], slack=1) >= 0.92 for region in untouched if a[region].any())


def made(row: dict[str, str], before: np.ndarray, after: np.ndarray) -> bool:
    """The original had what the edit withdraws; the result has lost it, and has all that is asked."""
    old, new = Solid(before), Solid(after)
    wanted = set(read_claims(row["edited"]))
    withdrawn = set(read_claims(row["original"])) - wanted
    withdrawn = {claim for claim in withdrawn if claim.part} or withdrawn
    replaced = all(old.bears_out(claim) and not new.bears_out(claim) for claim in withdrawn)
    return replaced and new.whole() and all(map(new.bears_out, wanted)) and not np.array_equal(before, after)


def verdict(row: dict[str, str], before: np.ndarray, after: np.ndarray) -> tuple[bool, bool]:
    if not (filled(before).any() and filled(after).any()):
        return False, False
    return made(row, before, after), bool(kept(row, before, after))
