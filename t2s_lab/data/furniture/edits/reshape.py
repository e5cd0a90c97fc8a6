"""Before-and-after pairs that differ in geometry, and how a caption would change."""

from dataclasses import replace

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design

UNMARKED = ("no", "none", "medium", "straight")  # values that a caption may state by saying nothing


def reshaped(rng: Chance, design: Design) -> tuple[Design, list[tuple[str, ...]]]:
    """The design with one or two changes of geometry, and for each the names of the attributes that show it."""
    shown: list[tuple[str, ...]] = []
    wanted = 2 if rng.happens(0.12) else 1
    for _ in range(40):  # a few designs, such as a barrel chair on a plinth, have nothing to change
        options = [change for change in design.changes if change.applies(design)]
        if not options:
            break
        (change,) = rng.choices(options, [change.odds for change in options])
        changed = replace(design, **change.draw(rng, design))
        if any(attribute.name in change.shown_by for attribute in {*design.attributes()} ^ {*changed.attributes()}):
            design = changed
            shown.append(change.shown_by)
        if len(shown) == wanted:
            break
    return design, shown


def caption_change(
    rng: Chance, before: Design, after: Design, shown: list[tuple[str, ...]]
) -> tuple[set[Attribute], set[Attribute]]:
    """The attributes that an edited caption would add and withdraw."""
    old, new = set(before.attributes()), set(after.attributes())
    added, withdrawn = set(), set()
    for names in shown:
        gained, lost = (
            sorted(attribute for attribute in attributes if attribute.name in names)
            for attributes in (new - old, old - new)
        )
        main = [attribute for attribute in gained + lost if attribute.value in ("yes", "no")]
        gained, lost = (
            [attribute for attribute in attributes if attribute in main or rng.happens(0.3 if main else 0.6)]
            or attributes[:1]
            for attributes in (gained, lost)
        )
        deleted = any(attribute.value in UNMARKED for attribute in gained) and rng.happens(0.4)
        added |= set() if deleted else set(gained)
        withdrawn |= set(lost) if deleted or rng.happens(0.6) else set()
    if rng.happens(0.15):  # what is already so may be said too
        added.add(rng.choice(sorted(old & new)))
    return added, withdrawn


def idle_change(rng: Chance, design: Design) -> tuple[set[Attribute], set[Attribute]]:
    """Attributes to add and withdraw that change nothing: one is true already, and the other only goes unsaid."""
    attributes, names = design.attributes(), ("outline", "legs", "support", "style", "back")
    harmless = [attribute for attribute in attributes if attribute.value == "no" or attribute.name in names]
    added, withdrawn = {rng.choice(attributes)}, {rng.choice(harmless)} if harmless else set()
    return rng.choice([(added, set()), (set(), withdrawn), (added - withdrawn, withdrawn - added)])
