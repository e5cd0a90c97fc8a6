"""Saying what a piece is not: "not red", "no metal", "green instead of blue"."""

from collections.abc import Mapping

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.captions.finish_words import MATERIAL_WORDS
from t2s_lab.data.furniture.captions.grammar import tagged
from t2s_lab.data.furniture.captions.plan import Plan, part_noun
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design
from t2s_lab.data.furniture.finishes import ORDINARY

# People mostly deny what they would otherwise get.
COLORS = "brown:5|black:3|white:3|grey:3|red:3|blue:2|green:2|beige|yellow|orange|purple|pink"
MATERIALS = "wood:5|metal:3|plastic:1.5|glass:1.5|leather|fabric|stone:0.5"
NEAR = {"brown": "beige", "beige": "brown", "green": "olive", "blue": "teal", "yellow": "gold"}  # too like to deny
# For each thing that can be denied of the form: its words, and the values that are clearly not it.
FORMS = {
    ("outline", "round"): ("round:3|circular", ("square", "rectangular", "triangular", "L-shaped")),
    ("outline", "square"): ("square", ("round", "oval")),
    ("outline", "rectangular"): ("rectangular", ("round", "oval")),
    ("height", "tall"): ("tall:2|high|too tall", ("low", "medium")),
    ("height", "low"): ("low|too low", ("tall", "medium")),
    ("size", "large"): ("large|big|too big", ("small", "medium")),
    ("size", "small"): ("small|too small", ("large", "medium")),
}
NOT = (
    "that is not {}:4|, not {}:5|but not {}:3|that isn't {}:2|not {}:2|which is not {}|. it is not {}|"
    ", anything but {}|. it should not be {}|, just not {}:0.5|. i don't want it {}:0.5|, never {}:0.3"
)
NOT_COLOR = (
    NOT + "|in any color but {}|in any colour except {}|with no {}|without any {}|, no {}|in a color other than {}"
)
NOT_MATERIAL = (
    "that is not made of {}:3|not made of {}:2|with no {}:2|without {}:2|, no {}:2|without any {}|, not {}:3|"
    "that is not {}:2"
)
NOT_ON_PART = "whose {0} {1} not {2}:2|. the {0} {1} not {2}:3|with {0} that {1} not {2}:2|without {2} {0}|, no {2} {0}"
INSTEAD = "in {} instead of {}:3|, {} not {}:2|, {} rather than {}|that is {} and not {}|, not {1} but {0}"


def deny_color(rng: Chance, design: Design, plan: Plan, shown: list[str]) -> None:
    color = rng.pick(COLORS)
    if {color, NEAR.get(color)} & {design.finishes[part].color for part in shown}:
        return
    word = rng.pick("grey|gray") if color == "grey" else color
    stated = {each for each in plan.attributes if each.name in ("color", "shade") and not each.part}
    plan.attributes.add(Attribute("color", f"not {color}"))
    if plan.whole.color and rng.happens(0.4):
        plan.asides.append(rng.pick(INSTEAD).format(plan.whole.color, word))
        plan.whole.color = ""
        return
    if not plan.whole.material and all(each.value in ORDINARY for each in stated if each.name == "color"):
        plan.whole.color = ""  # beside the true colour, the denial would have nothing to teach
        plan.attributes -= stated
    if rng.happens(0.1):
        plan.whole.adjectives.append(f"non-{word}")
    else:
        plan.asides.append(rng.pick(NOT_COLOR).format(word))


def deny_part_color(rng: Chance, design: Design, plan: Plan, shown: list[str]) -> None:
    parts = [part for part in shown if design.parts[part].odds >= 5 and not design.parts[part].optional]
    part, color = rng.choice(parts or shown), rng.pick("brown:2|black:2|white|grey|red")
    if parts and part not in plan.topics and design.finishes[part].color not in (color, NEAR.get(color)):
        noun = part_noun(rng, design, part)
        verb, bits = "are" if noun.endswith(("s", "feet")) else "is", plan.bits([part])
        plan.asides.append(rng.pick(NOT_ON_PART).format(tagged(noun, bits), verb, tagged(color, bits)))
        plan.attributes.add(Attribute("color", f"not {color}", part))


def deny_material(rng: Chance, design: Design, plan: Plan, shown: list[str]) -> None:
    material = rng.pick(MATERIALS)
    if all(design.finishes[part].material != material for part in shown):
        word = material if rng.happens(0.85) else rng.pick(MATERIAL_WORDS[material])
        plan.attributes.add(Attribute("material", f"not {material}"))
        if rng.happens(0.15):
            plan.whole.adjectives.append(rng.pick("non-{}:2|non {}|{} free").format(word))
        else:
            plan.asides.append(rng.pick(NOT_MATERIAL).format(word))


def deny_form(rng: Chance, design: Design, plan: Plan, shown: list[str]) -> None:
    true, said = design.describe(), {each.name for each in plan.attributes}
    options = [key for key, (_, others) in FORMS.items() if true.get(key[0]) in others and key[0] not in said]
    if options:
        name, value = rng.choice(options)
        plan.asides.append(rng.pick(NOT).format(rng.pick(FORMS[name, value][0])))
        plan.attributes.add(Attribute(name, f"not {value}"))


def add_denial(rng: Chance, design: Design, plan: Plan, areas: Mapping[str, float]) -> None:
    """Try to deny one thing. What is drawn may be true of the piece, and then the plan stays as it was."""
    if shown := [part for part in design.parts if areas.get(part)]:
        (deny,) = rng.choices([deny_color, deny_part_color, deny_material, deny_form], [5, 1, 2.5, 1.5])
        deny(rng, design, plan, shown)
