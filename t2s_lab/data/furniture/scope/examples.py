"""Labelled requests. All are worded by the corpus's own grammar, so only what they ask for tells them apart."""

import re
from collections.abc import Callable
from functools import lru_cache

from t2s_lab.attributes import Attribute
from t2s_lab.data.dataset import Caption
from t2s_lab.data.furniture.captions import shop_talk
from t2s_lab.data.furniture.captions.grammar import tagged, write_out
from t2s_lab.data.furniture.captions.plan import Plan
from t2s_lab.data.furniture.captions.requests import draft, plan_request
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design, labels_of
from t2s_lab.data.furniture.scope import home, oddities, world

WORLD = "|".join([world.CREATURES, world.NATURE, world.MADE])
GOODS = "|".join([home.TEXTILES, home.DECOR, home.FIXTURES, home.APPLIANCES, home.OUTDOORS])
DRAWN = re.compile("mirror|pillow|cushion|blanket|mattress|sink|door|handle|knob|pull|caster|ladder|shade|rail|iron")
BESIDE = "for a {}:3|for {}:4|for the {}|on a {}:2|under a {}|next to a {}|to put on my {}|above the {}|sitting on a {}"
HOLDING = (
    "for {}:2|for a {}|to hold a {}|. it is used to keep {} and {}|. you can put a {} on it|, good for {} etc|"
    ". it would go well with a {}|. it is found near the {}"
)
PER_DESIGN = 6  # requests
UNUSED = 1 << 62  # marks a word while a text is put together, above the bits of any part


def thing(rng: Chance) -> str:
    return rng.pick(WORLD if rng.happens(0.35) else GOODS)


def accessory(rng: Chance, design: Design, noun: str) -> str:
    """Such as "chair cushions", or "a cover for a sofa"."""
    names, things = home.ACCESSORIES[design.kind]
    owner = noun if rng.happens(0.3) else rng.pick(names)
    extra = rng.pick(home.FOR_ANY if rng.happens(0.25) else things)
    return rng.pick(home.FOR_FURNITURE if rng.happens(0.08) else "{0} {1}:6|{1} for {0}").format(owner, extra)


def add_oddity(rng: Chance, plan: Plan) -> None:
    """Ask for something more, in marked words."""
    first, second = (rng.pick(WORLD if rng.happens(0.75) else GOODS) for _ in range(2))
    before, words = rng.choices(
        [
            (True, rng.pick(oddities.BEFORE).format(first)),
            (True, f"[{rng.pick(oddities.STRANGE)}]"),
            (False, rng.pick(oddities.AFTER).format(first, second)),
            (False, f"{rng.pick('made of:3|made from|covered in|built out of')} [{rng.pick(oddities.SUBSTANCES)}]"),
            (False, f"{rng.pick('with:4|that has')} [{rng.pick(oddities.APPENDAGES)}]"),
            (False, f"that [{rng.pick(oddities.FEATS)}]"),
        ],
        [2.5, 1.5, 6, 1, 1.2, 0.6],
    )[0]
    marked = re.sub(r"\[(.*?)\]", lambda match: tagged(match[1], 0 if DRAWN.search(match[1]) else UNUSED), words)
    (plan.whole.adjectives if before else plan.asides).append(marked)


def furniture_request(rng: Chance, design: Design, manner: str, plan: Plan) -> str:
    if manner == "describe" and design.kind in ("chair", "table") and len(plan.topics) > 1 and rng.happens(0.15):
        plan.whole.noun = rng.pick(oddities.VAGUE)
        return re.sub(rf"\b{design.kind}\b", "item", draft(rng, manner, plan, design))
    if rng.happens(0.15):
        plan.whole.noun = rng.pick(oddities.MORE_NAMES[design.kind])
    if rng.happens(0.2):
        add_oddity(rng, plan)
    elif rng.happens(0.1):
        plan.asides.append(rng.pick(HOLDING).format(thing(rng), thing(rng)))
    elif rng.happens(0.04):  # "printer table"
        plan.whole.noun = f"{rng.pick(GOODS)} {plan.whole.noun}"
    return draft(rng, manner, plan, design)


def other_request(rng: Chance, design: Design, manner: str, plan: Plan) -> str:
    """The request for the design, with something else in its place. It keeps the colours, and sometimes the parts."""
    if manner == "describe" and rng.happens(0.6):
        manner = rng.pick("ask|search:2")
    if rng.happens(0.8):
        plan.topics.clear()
        plan.features, plan.lacks = [], []
        plan.whole.adjectives = plan.whole.adjectives[: rng.randrange(2)]
    if rng.happens(0.35):
        plan.whole.color = plan.whole.material = ""
    match rng.pick("thing:14|accessory:4.5|compound:1.2|beside:1.2|chatter:0.7|name:0.2"):
        case "thing":
            plan.whole.noun = thing(rng)
        case "accessory":
            plan.whole.noun = accessory(rng, design, plan.whole.noun)
        case "compound":
            plan.whole.noun = rng.pick("{} {}:3|{} with a {}|{} and {}").format(thing(rng), thing(rng))
        case "beside":
            plan.whole.noun = f"{thing(rng)} {rng.pick(BESIDE).format(plan.whole.noun)}"
        case "chatter":
            return rng.pick(world.CHATTER)
        case _:
            return f"{plan.whole.color} {shop_talk.invented_name(rng)}"
    return re.sub(rf"(?<=the ){design.kind}(?= is| has| are)", "item", draft(rng, manner, plan, design))


def kind_asked(rng: Chance, design: Design, plan: Plan) -> str:
    """A nightstand or a dressing table may be a cabinet or a table, so a model that makes either should try it."""
    either = design.style == "nightstand" or plan.whole.noun.removesuffix("s").endswith("table")
    return "table" if either and rng.happens(0.5) else design.kind


@lru_cache(1)
def with_areas(index: int, design_at: Callable[[int], Design]) -> tuple[Design, dict[str, float]]:
    """Equal areas are near enough for wording, and spare building the voxels."""
    design = design_at(index)
    shown = {solid.part for solid in design.solids()}
    return design, {part: (part in shown) / len(shown) for part in labels_of([type(design)])}


def example_at(index: int, design_at: Callable[[int], Design]) -> Caption:
    """A text with its kind, or no attribute if it asks for none. `word_parts` is 1 for each word that is of no use."""
    rng, (design, areas) = Chance(f"scope {index}"), with_areas(index // PER_DESIGN, design_at)
    (manner, plan), wanted = plan_request(rng, design, areas), rng.happens(0.53)
    caption = write_out(rng, (furniture_request if wanted else other_request)(rng, design, manner, plan), plan)
    kind = [Attribute("kind", kind_asked(rng, design, plan))] if wanted else []
    return Caption(caption.text, kind, [int(bits >= UNUSED) for bits in caption.word_parts])
