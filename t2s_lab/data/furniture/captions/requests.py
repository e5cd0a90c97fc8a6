"""The captions of the corpus of all kinds: descriptions, and also the short ways in which people ask for a thing."""

from collections.abc import Mapping

from t2s_lab.data.dataset import Caption
from t2s_lab.data.furniture.captions import shop_talk
from t2s_lab.data.furniture.captions.denials import add_denial
from t2s_lab.data.furniture.captions.filler import mistype
from t2s_lab.data.furniture.captions.grammar import compose, tagged, write_out
from t2s_lab.data.furniture.captions.plan import Plan, Topic, draw_plan
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design

# People describe seats and tables at length, as they do in Text2Shape. The other kinds are more often just asked for.
DESCRIBED = {"chair": 0.66, "table": 0.66}
VOICES = {
    "describe": shop_talk.VOICE,
    "ask": shop_talk.VOICE._replace(details="0.03:2|0.15|0.4:2|0.8"),
    "search": shop_talk.VOICE._replace(details="0.05|0.2:2|0.4:2"),
}
DENIED = 0.075  # the share of captions in which a denial is tried


def plural(noun: str) -> str:
    if noun.endswith("s") or " with " in noun or " for " in noun or " of " in noun:
        return noun
    return noun[:-1] + "ves" if noun.endswith("shelf") else noun + ("es" if noun.endswith(("ch", "x")) else "s")


def plain_words(topic: Topic) -> list[str]:
    return [word for word in (*topic.adjectives, topic.color, topic.material) if word]


def phrases_of(plan: Plan) -> list[str]:
    """What is said of the parts, without articles: "black legs", "2 drawers"."""
    said = [(" ".join([topic.count, *plain_words(topic), topic.noun]), topic.bits) for topic in plan.topics.values()]
    said += [(words, plan.bits([part])) for words, part in plan.features]
    return [tagged(words, bits) for words, bits in said]


def lacks_of(rng: Chance, plan: Plan) -> list[str]:
    forms = "without:4|no:3|with no:3|, no"
    return [f"{rng.pick(forms)} {tagged(words, plan.bits([part]))}" for words, part in plan.lacks]


def ask(rng: Chance, plan: Plan) -> str:
    """Such as "a bed", or "i need a brass lamp for my desk"."""
    words = [rng.pick(shop_talk.ASKING), rng.pick(plan.voice.adjectives) * rng.happens(0.15), *plain_words(plan.whole)]
    after = ["with", " and ".join(phrases)] if (phrases := phrases_of(plan)) else []
    after += [*lacks_of(rng, plan), rng.pick(shop_talk.PURPOSES) * rng.happens(0.15)]
    words += [plan.whole.noun, *plan.with_asides(after)]
    return " ".join([*words, rng.pick(":20|.:2|please|, please:0.5")])


def search(rng: Chance, plan: Plan, metres: float) -> str:
    """What is typed into a shop's search box, such as "harwick 48 inch rustic oak desk with drawers"."""
    before = plain_words(plan.whole)
    after: list[str] = []
    extras = (shop_talk.LOOKS, 0.25), (shop_talk.SELLING_POINTS, 0.25), (shop_talk.SELLING_POINTS, 0.04)
    before += [rng.pick(words) for words, chance in extras if rng.happens(chance)]
    if metres and rng.happens(0.14):
        before.append(shop_talk.measurement(rng, metres))
    behind = before.pop(rng.randrange(len(before))) if before and rng.happens(0.18) else ""  # "desk white"
    for phrase in phrases_of(plan):
        bare = phrase.removeprefix("a ").removeprefix("an ")
        length = len(bare.split())
        if length <= 2 and rng.happens(0.45):
            before.append(bare)
        else:
            link = rng.pick("with:8|w/:0.5" + "|:2" * (length > 1))  # a "chair cushion" is no chair
            after.append(f"{'and' if after else link} {bare}")
    rng.shuffle(before)
    if rng.happens(0.33):
        before.insert(0, shop_talk.product_line(rng))
    noun = plural(plan.whole.noun) if rng.happens(0.13) else plan.whole.noun
    if rng.happens(0.05):
        noun = " ".join(mistype(rng, word) for word in noun.split())
    elif rng.happens(0.02):
        noun = noun.replace(" ", "", 1)
    ending = rng.pick(":20|{0}:2|{1}:1.2|by {2}:0.5").format(
        rng.pick(shop_talk.PURPOSES), rng.pick(shop_talk.OFFERS), shop_talk.product_line(rng)
    )
    return " ".join([*before, noun, behind, *plan.with_asides([*after, *lacks_of(rng, plan), ending])])


def plan_request(rng: Chance, design: Design, areas: Mapping[str, float]) -> tuple[str, Plan]:
    """The manner of a caption, "describe", "ask" or "search", and what it will say."""
    manner = "describe" if rng.happens(DESCRIBED.get(design.kind, 0.45)) else rng.pick("ask:2|search:3")
    plan = draw_plan(rng, design, areas, VOICES[manner])
    if rng.happens(DENIED):
        add_denial(rng, design, plan, areas)
    return manner, plan


def draft(rng: Chance, manner: str, plan: Plan, design: Design) -> str:
    if manner == "describe":
        return compose(rng, plan, design)
    return ask(rng, plan) if manner == "ask" else search(rng, plan, design.metres())


def draw_request(rng: Chance, design: Design, areas: Mapping[str, float]) -> Caption:
    """`areas` has the share of the surface for each of the data set's labels, in their order."""
    manner, plan = plan_request(rng, design, areas)
    return write_out(rng, draft(rng, manner, plan, design), plan)
