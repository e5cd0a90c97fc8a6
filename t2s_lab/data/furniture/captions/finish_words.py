"""Words for colours and materials."""

from collections.abc import Mapping

from t2s_lab.attributes import Attribute
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.finishes import Finish

# Names that fit any shade of a colour, then names for one shade.
COLOR_WORDS = {
    "brown": "brown:16|brownish",
    "grey": "grey:8|gray:7|ash:1.2|greyish:0.6|grayish:0.4|cement:0.2|slate:0.2",
    "black": "black:24|jet black:0.4|ebony:0.4|blackish:0.3|coal:0.2|pitch black:0.2",
    "white": "white:24|whitish:0.6|snow white:0.4|off white:0.5|pure white:0.3|milky:0.2|pearl:0.2",
    "beige": "beige:5|cream:4|tan:2|ivory|sand|khaki:0.5|biscuit:0.3",
    "red": "red:24|reddish|crimson:1.5|scarlet|cherry red:0.5|ruby:0.5|blood red:0.5|blood:0.3|tomato:0.3",
    "blue": "blue:24|bluish|royal blue:0.6|cobalt:0.4|ocean blue:0.3|sapphire:0.2",
    "green": "green:24|greenish|emerald:0.5|grass green:0.4|leaf green:0.2",
    "olive": "olive:3|olive green:3|army green|moss green|green",
    "teal": "teal:4|turquoise:3|aqua:2|cyan|blue green|sea green:0.5",
    "yellow": "yellow:24|yellowish|lemon:0.7|banana:0.3|canary yellow:0.3",
    "gold": "gold:4|golden:3|brass",
    "orange": "orange:24|tangerine:0.6|pumpkin:0.4|bright orange|amber:0.4|saffron:0.3",
    "purple": "purple:14|violet:5|purplish:0.5|grape:0.3",
    "pink": "pink:24|pinkish|rose|bubblegum:0.3",
    "clear": "clear:3|transparent:3|see through|translucent:0.5",
}
SHADE_WORDS = {
    "dark brown": "chocolate:2|chocolate brown|espresso|coffee brown:0.5",
    "light brown": "tan|caramel|honey|sandy brown",
    "dark grey": "charcoal:3|charcoal grey|graphite|gunmetal",
    "light grey": "silver:3|silvery|silver grey",
    "dark red": "maroon:5|burgundy:2|wine|wine red",
    "light red": "bright red:3|fire red",
    "dark blue": "navy:3|navy blue:4|midnight blue|indigo",
    "light blue": "sky blue:4|baby blue:2|powder blue",
    "dark green": "forest green:2|bottle green|hunter green",
    "light green": "lime:2|lime green:3|mint|mint green|parrot green:0.5",
    "dark yellow": "mustard:2|mustard yellow",
    "light yellow": "butter yellow|pastel yellow",
    "dark purple": "plum|eggplant",
    "light purple": "lavender:3|lilac:2",
    "dark pink": "hot pink:2|magenta:2|fuchsia",
    "light pink": "baby pink:2|blush",
}
MODIFIERS = {"dark": "dark:8|deep|darker:0.3", "light": "light:8|pale:2|bright:2|lighter:0.3"}
MATERIAL_WORDS = {
    "wood": "wooden:12|wood:7|timber:0.3|hardwood:0.4|plywood:0.4|solid wood:0.5|teak:0.3|polished wood:0.3",
    "metal": "metal:10|steel:4|metallic:2|iron:1.5|aluminum:0.6|aluminium:0.4|stainless steel:0.6",
    "plastic": "plastic:10|fiber:0.5|acrylic:0.4|laminate:0.4|resin:0.3",
    "fabric": "fabric:6|cloth:3|velvet|cotton:0.6|linen:0.4|felt:0.6|foam:0.4|suede:0.3",
    "leather": "leather:10|vinyl|faux leather:0.5",
    "glass": "glass",
    "stone": "marble:4|stone:3|granite:2|concrete",
}
# One word for both: (material, colour, shade).
NAMED_FINISHES = {
    ("wood", "brown", "dark"): "walnut:2|mahogany:2|dark wood:3|dark wooden:2|rosewood:0.5",
    ("wood", "brown", ""): "oak:2|cherry wood|teak|chestnut:0.5|wood colored",
    ("wood", "brown", "light"): "pine:2|light wood:3|maple|birch|light oak|natural wood|bamboo:0.5|beech:0.5",
    ("metal", "grey", "light"): "chrome:2|silver:3|silver metal|polished steel",
    ("metal", "grey", ""): "silver:2|steel",
    ("metal", "black", ""): "wrought iron|cast iron",
    ("glass", "black", ""): "smoked glass|tinted glass",
}


def color_words(rng: Chance, finish: Finish) -> tuple[str, list[Attribute]]:
    """A name for the colour, and the attributes that this name states."""
    shaded, attributes = f"{finish.shade} {finish.color}", [Attribute("color", finish.color)]
    if not finish.shade or rng.happens(0.62 if finish.color in ("brown", "grey") else 0.15):
        return rng.pick(COLOR_WORDS[finish.color]), attributes
    plain = rng.pick("grey|gray") if finish.color == "grey" else finish.color
    words = rng.pick(SHADE_WORDS[shaded]) if rng.happens(0.4) else f"{rng.pick(MODIFIERS[finish.shade])} {plain}"
    return words, [*attributes, Attribute("shade", finish.shade)]


def finish_words(
    rng: Chance, finish: Finish, own: Mapping[str, str] = MATERIAL_WORDS
) -> tuple[str, str, list[Attribute]]:
    """Words for a finish's colour and for its material, either of which may be empty, and the attributes they state.

    `own` has a family's own words for some materials.
    """
    material = rng.pick(own.get(finish.material) or MATERIAL_WORDS[finish.material])
    stated = [Attribute("material", finish.material)]
    if finish[:3] in NAMED_FINISHES and rng.happens(0.12):
        shade = [Attribute("shade", finish.shade)] if finish.shade else []
        return "", rng.pick(NAMED_FINISHES[finish[:3]]), [*stated, Attribute("color", finish.color), *shade]
    goes_without_saying = {
        ("wood", "brown"): 0.42,
        ("glass", "clear"): 0.8,
        ("metal", "grey"): 0.4,
        ("metal", "black"): 0.08,
    }
    if rng.happens(
        goes_without_saying.get(finish[:2], 0.06 if finish.material in ("leather", "stone", "plastic") else 0)
    ):
        return "", material, stated
    color, attributes = color_words(rng, finish)
    if rng.happens({"glass": 0.95, "wood": 0.5, "fabric": 0.2}.get(finish.material, 0.38)):
        return color, material, attributes + stated
    return color, "", attributes
