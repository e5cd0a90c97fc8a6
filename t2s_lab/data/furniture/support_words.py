"""What can be said of the shared supports: their attributes, and the words for each."""

from t2s_lab.data.furniture.design import Design, Part, Wording, yes_or_no

COUNTED = {"legs": 0, "rockers": 4, "pedestal": 1, "panels": 2, "sled": 2, "trestle": 2}  # 0: as many as designed


def support_attributes(design: Design, countable: bool = True) -> dict[str, str]:
    """Legs are not `countable` where drawers or panels hide some of them."""
    attributes = {"outline": design.outline, "support": design.support, "wheels": yes_or_no(design.wheels)}
    if design.support in COUNTED and countable:
        attributes["legs"] = str(COUNTED[design.support] or design.legs)
    if design.support in ("legs", "pedestal", "sled", "trestle") and design.legs <= 6:  # crowded legs are all thinnish
        attributes["leg thickness"] = design.leg_thickness
    if design.support == "legs":
        attributes |= {"leg style": design.leg_style, "stretchers": design.stretchers}
    if design.support in ("legs", "pedestal"):
        attributes["leg section"] = "round" if design.round_legs else "square"
    return attributes


def leg_length(design: Design, height: str) -> dict[str, str]:
    """The attribute that follows from a low, medium or tall piece's height, if it stands on legs."""
    length = {"low": "short", "medium": "medium", "tall": "long"}[height]
    return {"leg length": length} if design.support in ("legs", "feet") else {}


def leg_nouns(design: Design, counted: bool) -> str:
    """The nouns for the part "legs" where the usual ones would not do, else ""."""
    if design.support == "pedestal":
        return "base:4|leg:3|pedestal:2|stand:2|column|support|pole:0.6|pillar:0.4|stem:0.4" + "|leg:12" * counted
    if counted:
        return "legs:30|leg:2|feet|supports"
    return "base:6|legs:4|stand|supports|bottom:0.5" if design.support in ("star", "plinth") else ""


LEGS = Part("legs:20|feet:1.5|supports|base:1.5|leg:0.7|stands:0.4", 5, compound="legged:2|leg")
FRAME = Part("frame:8|framework|body|structure|framing:0.4", 0.5)
COUNTS = {
    "1": "one:3|a single:4|single:2|1|only one",
    "2": "two:3|2",
    "3": "three:5|3:2",
    "4": "four:5|4:2",
    "5": "five:2|5",
    "6": "six:2|6",
    "7": "seven:2|7",
    "8": "eight:2|8",
    "9": "nine:2|9",
    "10": "ten:2|10",
}

SUPPORT_WORDINGS = {
    "support=pedestal": Wording(
        0.5,
        "pedestal",
        "legs",
        "central|center|centre|middle",
        "a pedestal base|a pedestal|a central column|a center pole on a flat base",
    ),
    "support=star": Wording(
        0.3,
        "",
        "legs",
        "star shaped|pronged|branching|spider",
        "a star base|a base that splits into prongs|a central post with spreading feet",
    ),
    "support=panels": Wording(
        0.5,
        "",
        "legs",
        "flat|panel|slab|solid|plank",
        "solid sides|side panels|closed sides|panel ends|boards for legs|solid ends",
    ),
    "support=crossed": Wording(
        0.8,
        "cross legged|folding:0.5",
        "legs",
        "crossed:3|x shaped:2|criss cross|crossing|x|scissor|x-shaped",
        "an x frame|legs that cross|legs in the shape of an x",
    ),
    "support=sled": Wording(
        0.6,
        "",
        "legs",
        "sled:2|u shaped:2|loop|looped|hoop",
        "a sled base|legs joined along the floor|a closed frame on each side",
    ),
    "support=trestle": Wording(
        0.6, "trestle", "legs", "t shaped|trestle|inverted t", "a trestle base|a post and foot at each end"
    ),
    "support=plinth": Wording(
        0.6, "boxy|block|legless", "legs", "block|solid block|box", "a solid base|a plinth|a block for a base", "legs"
    ),
    "support=cantilever": Wording(
        0.3, "", "legs", "c shaped|bent tube|cantilever", "one continuous bent tube for legs", "back legs|rear legs"
    ),
    "support=rockers": Wording(0.2, "", "legs", "", "rockers|curved runners|a base that rocks"),
    "wheels=yes": Wording(
        0.6,
        "wheeled|rolling|movable:0.4",
        "wheels",
        "",
        "wheels:8|casters:2|castors|rollers|rolling wheels|wheels at the bottom|caster wheels",
    ),
    "wheels=no": Wording(0.012, "", "wheels", "", "", "wheels:3|casters"),
    "leg thickness=thin": Wording(0.25, "", "legs", "thin:5|slim:2|skinny:2|slender:2|narrow|spindly:0.5|delicate:0.4"),
    "leg thickness=thick": Wording(
        0.45, "", "legs", "thick:5|chunky:2|sturdy|heavy|fat:0.6|stout:0.5|bulky:0.5|wide:0.6|broad:0.5|big:0.5"
    ),
    "leg style=straight": Wording(0.05, "", "legs", "straight:5|vertical|plain"),
    "leg style=tapered": Wording(
        0.35, "", "legs", "tapered:4|tapering|pointed|pointy:0.5", "legs that narrow towards the floor"
    ),
    "leg style=splayed": Wording(
        0.45, "", "legs", "splayed:2|angled:2|slanted:2|flared|slanting|inclined:0.5", "legs that spread outwards"
    ),
    "leg style=curved": Wording(0.7, "", "legs", "curved:6|curvy|bent|cabriole|bowed|wavy|s shaped:0.5"),
    "leg style=turned": Wording(
        0.7, "ornate:0.3|antique:0.2|victorian:0.1", "legs", "turned:3|carved:2|ornate:2|decorative|spindle|lathed:0.5"
    ),
    "leg section=round": Wording(0.06, "", "legs", "round:4|cylindrical:2|tubular|circular|pipe:0.5"),
    "leg section=square": Wording(0.05, "", "legs", "square:4|squared|rectangular|blocky"),
    "leg length=short": Wording(0.16, "", "legs", "short:6|small:2|stubby|tiny|little:0.5"),
    "leg length=long": Wording(0.2, "", "legs", "long:4|tall:2|high"),
    "stretchers=ring": Wording(
        0.45,
        "",
        "stretchers",
        "",
        "stretchers:2|bars connecting the legs|rails between the legs|a foot rest:2|a footrest|connected legs|"
        "support bars all around",
    ),
    "stretchers=H": Wording(
        0.45,
        "",
        "stretchers",
        "",
        "an h stretcher|a crossbar between the legs|a support beam underneath|a stretcher|a bar joining the legs",
    ),
    "stretchers=cross": Wording(
        0.5,
        "",
        "stretchers",
        "",
        "an x stretcher|cross braces|crossing bars between the legs|a cross support at the bottom",
    ),
}
