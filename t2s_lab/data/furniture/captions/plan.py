"""What one caption will say about a design: a choice among the true things, with words for each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.captions.filler import Voice
from t2s_lab.data.furniture.captions.finish_words import color_words, finish_words
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design, Part
from t2s_lab.data.furniture.finishes import ORDINARY, Finish
from t2s_lab.data.furniture.support_words import COUNTS, leg_nouns


@dataclass
class Topic:
    """What is said of the whole piece, or of one part."""

    noun: str = ""
    parts: tuple[str, ...] = ()
    bits: int = 0  # the same parts, as the label of a word
    count: str = ""
    adjectives: list[str] = field(default_factory=list)
    color: str = ""
    material: str = ""


@dataclass
class Plan:
    labels: list[str]  # the data set's parts
    voice: Voice
    whole: Topic = field(default_factory=Topic)
    topics: dict[str, Topic] = field(default_factory=lambda: defaultdict(Topic))  # by part
    features: list[tuple[str, str]] = field(default_factory=list)  # words that follow "with", and their part
    lacks: list[tuple[str, str]] = field(default_factory=list)  # words that follow "without", and their part
    asides: list[str] = field(default_factory=list)  # whole phrases that follow the noun, such as "that is not red"
    attributes: set[Attribute] = field(default_factory=set)

    def with_asides(self, phrases: list[str]) -> list[str]:
        """An aside stays beside the noun that it is about, unless a comma or a stop sets it apart."""
        apart = [aside for aside in self.asides if aside[0] in ",."]
        return [*(aside for aside in self.asides if aside not in apart), *phrases, *apart]

    def bits(self, parts: Iterable[str]) -> int:
        return sum(1 << self.labels.index(part) for part in set(parts) if part)


def plan_geometry(rng: Chance, design: Design, plan: Plan, detail: float) -> None:
    truths = design.attributes()
    sayable = [(attribute, design.wordings[attribute]) for attribute in truths if attribute in design.wordings]
    implied = set()
    for attribute, wording in sorted(sayable, key=lambda pair: not pair[1].implies):
        if attribute.name in implied or not rng.happens(1 - (1 - wording.salience) ** detail):
            continue
        plan.attributes.add(attribute)
        if wording.implies:
            implied.add(wording.implies)
            plan.attributes.add(Attribute(wording.implies, "yes"))
        whole = wording.whole_odds * (5 if attribute.name == "outline" else 0.7)
        forms = {"whole": whole, "adjective": 2, "feature": 3, "lack": 3}
        (form,) = rng.choices(list(forms), [weight * bool(getattr(wording, form)) for form, weight in forms.items()])
        words = rng.pick(getattr(wording, form))
        if form in ("feature", "lack"):
            (plan.features if form == "feature" else plan.lacks).append((words, wording.part))
        else:
            (plan.whole if form == "whole" else plan.topics[wording.part]).adjectives.append(words)
    count = next((attribute.value for attribute in truths if attribute.name == "legs"), "")
    if count in COUNTS and rng.happens(1 - {"4": 0.66, "2": 0.6, "1": 0.4}.get(count, 0.1) ** detail):
        plan.topics["legs"].count = rng.pick(COUNTS[count])
        plan.attributes.add(Attribute("legs", count))


def bind_finish(rng: Chance, design: Design, plan: Plan, finish: Finish, parts: list[str]) -> None:
    """Name a finish on one of the parts that have it, and sometimes on a second."""
    parts = [part for part in parts if not plan.voice.exact or design.finishes[part].material == finish.material]
    (part,) = rng.choices(parts, [design.parts[part].odds for part in parts])
    topic, named = plan.topics[part], [part]
    topic.color, topic.material, attributes = finish_words(rng, finish, design.material_words)
    others = [other for other in parts if other != part and other not in plan.topics]
    if not (topic.count or topic.adjectives):
        covering, nouns = design.parts[part].covering
        if part == "legs" and "frame" in others and rng.happens(0.2):
            topic.noun, named = part_noun(rng, design, "frame"), ["legs", "frame"]
        elif covering and design.describe()[covering] == "yes" and rng.happens(0.35):
            topic.noun = rng.pick(nouns)
            plan.attributes.add(Attribute(covering, "yes"))
        elif others and rng.happens(0.35):
            named += rng.choices(others, [design.parts[other].odds for other in others])
    topic.parts = tuple(named)
    plan.attributes |= {attribute.on(part) for part in named for attribute in attributes}
    plan.attributes |= {Attribute(part, "yes") for part in named if design.parts[part].optional}


def wearers_of(design: Design, areas: Mapping[str, float]) -> dict[tuple[str, str], list[str]]:
    """For each colour and shade in the design, the parts that have it and that a caption can name."""
    wearers: dict[tuple[str, str], list[str]] = defaultdict(list)
    for part in design.parts:
        if areas.get(part):
            wearers[design.finishes[part][1:3]].append(part)
    return wearers


def plan_finishes(rng: Chance, design: Design, plan: Plan, areas: Mapping[str, float], detail: float) -> None:
    """A striking colour is nearly always named, so that a caption that names none means an ordinary one."""
    wearers = wearers_of(design, areas)
    weights = {part: area + (part == design.main_part) for part, area in areas.items()}
    shares = {look: sum(weights[part] for part in parts) for look, parts in wearers.items()}
    silent = rng.happens(0.14 / detail)
    looks = [
        look
        for look in sorted(shares, key=lambda look: -shares[look])
        if rng.happens(0.985 if look[0] not in ORDINARY else 0 if silent else 0.95 if shares[look] > 0.5 else 0.62)
    ]
    listed = len(looks) > 1 and min(shares[look] for look in looks) > 0.12 and rng.happens(0.27)
    listed = listed and (not design.main_part or design.main_part in wearers[looks[0]])
    general: list[tuple[str, str]] = []
    for look in looks:
        parts = wearers[look]
        finish = design.finishes[max(parts, key=weights.__getitem__)]
        if len(wearers) == 1:
            for_whole = rng.happens(0.93)
        elif design.main_part:
            for_whole = design.main_part in parts and rng.happens(0.85)
        else:
            for_whole = (
                not general
                and shares[look] > (0.6 if len(looks) == 1 else 0.4)
                and rng.happens(0.6 if len(looks) == 1 else 0.3)
            )
        if listed or for_whole:
            color, material, attributes = finish_words(rng, finish, design.material_words)
            if listed and design.main_part:  # "a white metal bed" would not be grey metal with a white mattress
                (color, attributes), material = color_words(rng, finish), ""
            general.append((color, material))
            plan.attributes.update(attributes)
        if not (listed or for_whole) or rng.happens(0.07):
            bind_finish(rng, design, plan, finish, parts)
    rng.shuffle(general)
    colors, materials = ([*dict.fromkeys(filter(None, words))] for words in zip(("", ""), *general))
    plan.whole.color, plan.whole.material = (
        f" {rng.pick('and:12|&|and also:0.3')} ".join(colors),
        " and ".join(materials),
    )


def part_noun(rng: Chance, design: Design, part: str, counted: bool = False) -> str:
    special = leg_nouns(design, counted) if part == "legs" else ""
    return rng.pick(special or design.parts.get(part, Part()).nouns or part)


def draw_plan(rng: Chance, design: Design, areas: Mapping[str, float], voice: Voice) -> Plan:
    """`areas` is each part's share of the surface: only a colour that covers most of it may stand for the whole."""
    plan, detail = Plan(list(areas), voice), float(rng.pick(voice.details))
    plan.whole.noun, plan.attributes = design.draw_noun(rng)
    plan_geometry(rng, design, plan, detail)
    plan_finishes(rng, design, plan, areas, detail)
    for part, topic in plan.topics.items():
        topic.parts = topic.parts or (part,)
        topic.bits = plan.bits(topic.parts)
        topic.noun = topic.noun or " and ".join(part_noun(rng, design, name, bool(topic.count)) for name in topic.parts)
    said = [name for name, part in design.parts.items() if part.said_once and name in plan.topics]
    plan.features = [(words, part) for words, part in plan.features if part not in said]
    return plan
