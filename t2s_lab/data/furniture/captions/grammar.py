"""The grammar: from a plan to a caption as loose as those that people write.

While a caption is put together, a word that speaks of parts carries them as bits behind a mark, as in "legs§1".
The bits count along the labels of the data set.
"""

import re
from collections.abc import Mapping

from t2s_lab.data.dataset import Caption
from t2s_lab.data.furniture.captions import filler
from t2s_lab.data.furniture.captions.plan import Plan, Topic, draw_plan
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design, Part

GLUE = {"a", "an", "the", "and", "of", "in", "on", "is", "are", "that", "with", "for", "at"}
COLORED = "{}:14|{} colored:2|{} color:2|{} coloured|{} colour"
IN_COLOR = "{}:5|{} in color:3|{} in colour:2|{} colored|painted {}:0.5|of {} color:0.5|in {}:0.7|{} color"
MADE_OF = "made of {}:6|made up of {}:2|made from {}|made with {}|made out of {}|{}:3|built of {}:0.4|of {} material"
HAS = (
    "it has:8|has:3|it is having:0.4|there is:0.7|it also has|it comes with:0.5|the {noun} has:2|it features:0.5|"
    "with|it contains:0.3|:2"
)
WITH = "with:22|having:2|that has:2|which has|and:0.7|, with:2|, has:0.7|featuring:0.5|,:1.5|provided with:0.4|:0.4"
OPENING = (
    "a:12|:11|this is a:3|it is a:3|it's a:0.6|the:0.7|this:0.4|its a:0.3|one:0.2|looks like a:0.3|i want a:0.2|"
    "make me a:0.2"
)


def tagged(words: str, bits: int) -> str:
    return " ".join(word if word in GLUE or not bits else f"{word}§{bits}" for word in words.split())


def listing(rng: Chance, items: list[str]) -> str:
    if len(items) > 2 and rng.happens(0.6):
        return ", ".join(items[:-1]) + rng.pick(", and| and:2").replace("and", " and ") + items[-1]
    return f" {rng.pick('and:10|,:2|with:0.7|&:0.3')} ".join(items)


def modifiers(rng: Chance, topic: Topic) -> list[str]:
    """What stands before the noun, mostly in the natural order."""
    color = topic.color and rng.pick(COLORED).format(topic.color)
    words = [*rng.sample(topic.adjectives, len(topic.adjectives)), color, topic.material]
    if rng.happens(0.35):
        rng.shuffle(words)
    return [word for word in words if word]


def predicates(rng: Chance, topic: Topic) -> list[str]:
    """What can follow "it is"."""
    words = [
        rng.pick("{}:5|{} in shape").format(word)
        if word in ("round", "square", "oval", "rectangular", "rectangle", "circular")
        else word
        for word in topic.adjectives
    ]
    words += [rng.pick(IN_COLOR).format(topic.color)] if topic.color else []
    words += [rng.pick(MADE_OF).format(topic.material.replace("wooden", "wood"))] if topic.material else []
    return rng.sample(words, len(words))


def part_phrase(rng: Chance, topic: Topic) -> str:
    """Such as "four thin black legs" or "a top made of glass"."""
    plural = topic.noun.endswith(("s", "feet"))
    lead = topic.count or ("" if plural else rng.pick("a:3|"))
    if (topic.color or topic.material) and rng.happens(0.12):
        after = predicates(rng, Topic(color=topic.color, material=topic.material))
        link = rng.pick(":2|that {}|which {}").format("are" if plural else "is")
        return tagged(" ".join([lead, *topic.adjectives, topic.noun, link, " and ".join(after)]), topic.bits)
    return tagged(" ".join([lead, *modifiers(rng, topic), topic.noun]), topic.bits)


def part_sentence(rng: Chance, topic: Topic, owner: str) -> str:
    """Such as "the legs are thin and black"."""
    verb = "are" if topic.noun.endswith(("s", "feet")) or " and " in topic.noun else "is"
    subject, said = (
        tagged(words, topic.bits)
        for words in (f"{topic.count.removeprefix('a ')} {topic.noun}", " and ".join(predicates(rng, topic)))
    )
    forms = (
        "the {0} {1} {2}:8|{0} {1} {2}:3|its {0} {1} {2}:2|the {0} of the {3} {1} {2}|{2} on the {0}:0.6|"
        "{2} for the {0}:0.3"
    )
    return rng.pick(forms).format(subject, verb, said, owner)


def sort_topics(rng: Chance, plan: Plan, design: Design) -> tuple[list[str], list[str], list[str]]:
    """Share the parts out: words before the noun, phrases that follow "with", and sentences of their own."""
    before, phrases, sentences = [], [], []
    wordy = rng.happens(0.25)
    for part, topic in plan.topics.items():
        described = topic.adjectives or topic.color or topic.material
        compound = design.parts.get(part, Part()).compound
        if part == "legs" and topic.count and not described and rng.happens(0.3):
            count = topic.count.removeprefix("a ").removeprefix("only ")
            before.append(
                tagged(
                    count + rng.pick(" legged:4|-legged:2| leg:2| legs").replace("leg", " leg").replace("- ", "-"),
                    topic.bits,
                )
            )
        elif compound and topic.parts == (part,) and not topic.count and rng.happens(0.1):
            noun = rng.pick(compound)
            before.append(tagged(" ".join([*modifiers(rng, topic), noun]), topic.bits))
        elif described and rng.happens(0.75 if wordy else 0.06):
            sentences.append(part_sentence(rng, topic, design.kind))
        elif part == "legs" and rng.happens(0.15):
            standing = rng.pick("supported by:2|it stands on|it is supported by|resting on|standing on|on")
            sentences.append(f"{standing} {part_phrase(rng, topic)}")
        else:
            phrases.append(part_phrase(rng, topic))
    phrases += [tagged(words, plan.bits([part])) for words, part in plan.features]
    return before, phrases, sentences


def compose(rng: Chance, plan: Plan, design: Design) -> str:
    kind, whole, chatty = design.kind, plan.whole, rng.happens(0.55)
    before, phrases, sentences = sort_topics(rng, plan, design)
    if chatty and rng.happens(0.3):
        own = design.idle_features() or filler.FEATURES
        words = rng.pick(own if rng.happens(0.5) else filler.FEATURES)
        phrases.append(tagged(words, plan.bits([part for part in sorted(design.parts) if part in words][:1])))

    later = Topic()  # what is said of the whole after its noun
    if rng.happens(0.38):
        later.adjectives = [whole.adjectives.pop()] if whole.adjectives and rng.happens(0.5) else []
        for name in ("color", "material"):
            if rng.happens(0.55):
                setattr(later, name, getattr(whole, name))
                setattr(whole, name, "")
    endings = []
    for said in predicates(rng, later):
        if rng.happens(0.5):
            endings.append(f"{rng.pick(':4|,:2|that is|which is|and it is|is:0.6')} {said}")
        else:
            sentences.append(f"{rng.pick('it is:6|the {} is:2|:2|it looks:0.3').format(kind)} {said}")

    for words, part in plan.lacks:
        lacking = tagged(words, plan.bits([part]))
        where = rng.random()
        if where < 0.45:
            phrases.append(f"no {lacking}")
        elif where < 0.75:
            endings.append(f"{rng.pick('without:8|without any:2|with out|and without|but no|lacking:0.3')} {lacking}")
        else:
            denial = "it has no:3|no:2|it does not have:2|it doesn't have|there are no|does not have any|it lacks:0.6"
            sentences.append(f"{rng.pick(denial)} {lacking}")
    rng.shuffle(phrases)
    if phrases and rng.happens(0.28):
        kept = rng.randrange(len(phrases))
        sentences.append(f"{rng.pick(HAS).format(noun=kind)} {listing(rng, phrases[kept:])}")
        del phrases[kept:]
    if phrases:
        endings.insert(rng.choice([0, len(endings), len(endings)]), f"{rng.pick(WITH)} {listing(rng, phrases)}")

    lead = modifiers(rng, whole)
    for extra in before + [rng.pick(plan.voice.adjectives) for _ in range(2) if rng.happens(0.3 if chatty else 0.04)]:
        lead.insert(rng.randint(0, len(lead)), extra)
    main = " ".join(
        [rng.pick(OPENING), (", " if rng.happens(0.15) else " ").join(lead), whole.noun, *plan.with_asides(endings)]
    )
    sentences += [filler.remark(rng, design.uses, plan.voice) for _ in range(3) if chatty and rng.happens(0.22)]
    rng.shuffle(sentences)
    sentences.insert(0 if rng.happens(0.93) else rng.randint(0, len(sentences)), main)
    return (
        "".join(
            sentence + rng.pick(". :8|, :3| and :1.5| :0.7").replace("and", " and") + " " for sentence in sentences[:-1]
        )
        + sentences[-1]
        + rng.pick(".|:1.3")
    )


def draw_caption(rng: Chance, design: Design, areas: Mapping[str, float]) -> Caption:
    """`areas` has the share of the surface for each of the data set's labels, in their order."""
    plan = draw_plan(rng, design, areas, filler.Voice())
    return write_out(rng, compose(rng, plan, design), plan)


def write_out(rng: Chance, draft: str, plan: Plan) -> Caption:
    """Tidy the draft, mistype it now and then, and move its marks into the caption's labels."""
    text = re.sub(r"\s+([,.])", r"\1", draft)
    text = re.sub(r"\ba\s+(?=[aeio])", "an ", text) if rng.happens(0.85) else text
    words, parts = [], []
    careless = 0.12 if rng.happens(0.15) else 0
    for marked in text.split():
        word, bits = re.sub(r"§\d+", "", marked), re.search(r"§(\d+)", marked)
        words.append(filler.mistype(rng, word) if rng.happens(careless) else word)
        parts.append(int(bits[1]) if bits else 0)
    return Caption(" ".join(words), sorted(plan.attributes), parts)
