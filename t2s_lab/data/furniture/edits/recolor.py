"""Before-and-after pairs that differ in one finish, and how a caption would change."""

from collections.abc import Mapping
from dataclasses import replace

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.captions.finish_words import finish_words
from t2s_lab.data.furniture.captions.plan import wearers_of
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design
from t2s_lab.data.furniture.finishes import ANY_COLOR, COLORS_OF, Finish, draw_finish


def restyled(rng: Chance, finish: Finish, denials: float) -> tuple[Finish, list[Attribute], list[Attribute]]:
    """Another finish, and what a caption would say of the new one and of the old."""
    materials, color = "|".join(COLORS_OF), Attribute("color", finish.color)
    if denials and rng.happens(denials):
        new = draw_finish(rng, finish.material, ANY_COLOR.replace(finish.color, "vivid"))
        if new.color != finish.color:
            return new, [color.denied()], [color] * rng.happens(0.7)
    match rng.pick("color:6|shade:1.5|material:1.5|same color:0.5|unsaid:0.4"):
        case "color":
            new = draw_finish(rng, finish.material, ANY_COLOR)
            kept = [Attribute("material", finish.material)] * rng.happens(0.3)
            said = (
                [
                    Attribute("color", f.color),
                    *[Attribute("shade", f.shade)]
                    * (bool(f.shade) and rng.happens(0.8 if f.color not in ("brown", "grey") else 0.4)),
                ]
                for f in (new, finish)
            )
            after, before = said
            return new, after + kept, before * rng.happens(0.7) + kept
        case "shade":
            new = draw_finish(rng, finish.material, finish.color)
            new = finish if new.shade == finish.shade else new
            after, before = ([color, *[Attribute("shade", f.shade)] * bool(f.shade)] for f in (new, finish))
            return new, *((after, before) if rng.happens(0.7) else (after[1:], before[1:]))
        case "material":
            new = draw_finish(rng, materials)
            return new, finish_words(rng, new)[2], finish_words(rng, finish)[2] * rng.happens(0.7)
        case "same color":  # "red wooden" to "red metal" looks no different
            return (
                finish,
                [color, Attribute("material", rng.pick(materials))],
                [color, Attribute("material", finish.material)][: rng.randint(1, 2)],
            )
        case _:  # striking a colour out asks for nothing new
            return finish, [], finish_words(rng, finish)[2]


def recolored(
    rng: Chance, design: Design, areas: Mapping[str, float], denials: float = 0
) -> tuple[Design, set[Attribute], set[Attribute]]:
    """The design with the finish of one part changed, or one finish changed wherever it is.

    Also gives what the new caption and the old would say of that part, or of the whole.
    """
    groups = sorted(
        wearers_of(design, areas).values(),
        key=lambda parts: (design.main_part not in parts, -sum(areas[part] for part in parts)),
    )
    if rng.happens(0.5):
        present = [part for parts in groups for part in parts]
        (part,) = rng.choices(present, [design.parts[part].odds ** 0.5 for part in present])
        new, after, before = restyled(rng, design.finishes[part], denials)
        changed = {part: new} | ({"stretchers": new} if part == "legs" else {})
        after, before = ([attribute.on(part) for attribute in attributes] for attributes in (after, before))
    else:
        parts = groups[0] if rng.happens(0.8) else rng.choice(groups)
        old = design.finishes[parts[0]]
        new, after, before = restyled(rng, old, denials)
        changed = {
            part: new
            for part, finish in design.finishes.items()
            if finish[1:3] == old[1:3] and part in (*design.parts, "stretchers")
        }
        if parts is not groups[0]:  # a lesser colour can only be picked out by its name
            before = [*before, Attribute("color", old.color)]
        others = [Attribute("color", design.finishes[other[0]].color) for other in groups if other is not parts]
        if others and before and rng.happens(0.3):  # "red and black" to "red and blue"
            after, before = [*after, others[0]], [*before, others[0]]
    return replace(design, finishes={**design.finishes, **changed}), set(after), set(before)
