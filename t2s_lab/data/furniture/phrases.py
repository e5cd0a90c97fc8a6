"""The ways to say each attribute of geometry, and how often a writer does. Odds are as `Chance.pick` reads them."""

from typing import NamedTuple


class Wording(NamedTuple):
    salience: float  # the chance that a caption of usual length states it
    whole: str = ""  # adjectives for the whole piece: "a ___ table"
    part: str = ""  # the part that the rest are about
    adjective: str = ""  # "___ legs"
    feature: str = ""  # "with ___"
    lack: str = ""  # "without ___"


ARMS = (
    "arms:5|armrests:4|arm rests:4|arm rest:2|armrest:2|hand rests|hand rest|arm supports|hand support:0.5|"
    "arm-rests:0.3|handrests:0.3"
)

NOUNS = {
    "chair": "chair:40|seat:0.5|seating:0.1|chairs:0.2|single chair:0.4|sitting chair:0.3|type chair:0.2",
    "table": "table:40|tables:0.1|table top:0.1|utility table:0.2|work table:0.2",
    "dining chair": (
        "dining chair:5|kitchen chair:2|dining room chair:2|side chair|dinner chair|dining table chair|school chair:0.4"
    ),
    "office chair": (
        "office chair:8|desk chair:2|computer chair:2|swivel chair:2|revolving chair|task chair|executive chair|"
        "gaming chair|rolling chair"
    ),
    "shell chair": "shell chair|molded chair|cafe chair|bucket chair|scoop chair|designer chair|modern chair:2",
    "armchair": (
        "armchair:4|sofa chair:2|club chair|easy chair|living room chair|single sofa|single seater sofa:0.5|"
        "accent chair:0.5|lounge chair|cushion chair:0.5"
    ),
    "lounge chair": (
        "lounge chair:5|lounger|recliner:2|chaise lounge|deck chair|beach chair|relaxing chair|reclining chair|"
        "pool chair:0.4|lawn chair:0.5"
    ),
    "folding chair": (
        "folding chair:6|foldable chair:2|fold up chair|collapsible chair|camping chair:0.5|director's chair:0.4"
    ),
    "rocking chair": "rocking chair:8|rocker|swinging chair:0.3",
    "cantilever chair": "cantilever chair:4|cantilevered chair|visitor chair|conference chair|waiting room chair",
    "stool": "stool",
    "bench": "bench:6|garden bench|park bench|bench seat",
    "sofa": "sofa:6|couch:4|loveseat|settee|long sofa:0.5|love seat:0.4",
    "dining table": (
        "dining table:6|kitchen table:2|dinner table|dining room table|dinning table:0.5|conference table:0.4|"
        "restaurant table:0.4"
    ),
    "coffee table": (
        "coffee table:14|center table|centre table:0.5|tea table|teapoy:0.7|cocktail table:0.3|living room table:0.6"
    ),
    "side table": (
        "side table:5|end table:4|bedside table:2|nightstand|night stand:0.5|accent table:0.5|corner table:0.4|"
        "lamp table:0.4"
    ),
    "console table": "console table:5|hall table|hallway table|entryway table|wall table:0.5|console:0.4",
    "bar table": "bar table:5|pub table|bistro table|high top table|standing table|bar height table",
    "pool table": "pool table:6|billiard table:2|snooker table:2|billiards table",
    "desk": (
        "desk:10|office desk:2|computer desk:2|writing desk|office table:2|study table:2|computer table:2|"
        "workstation:0.5"
    ),
}
# The chance that a style is named in place of plain "chair" or "table". It is 0.9 where none is given.
NAMED = {
    "dining chair": 0.14,
    "dining table": 0.16,
    "shell chair": 0.2,
    "armchair": 0.5,
    "coffee table": 0.45,
    "side table": 0.5,
    "bar table": 0.35,
    "cantilever chair": 0.6,
    "console table": 0.6,
    "office chair": 0.75,
    "stool": 1,
    "bench": 1,
    "sofa": 1,
    "pool table": 1,
}

PART_NOUNS = {
    "legs": "legs:20|feet:1.5|supports|base:1.5|leg:0.7|stands:0.4",
    "one leg": "base:4|leg:3|pedestal:2|stand:2|column|support|pole:0.6|pillar:0.4|stem:0.4",
    "base": "base:6|legs:4|stand|supports|bottom:0.5",
    "frame": "frame:8|framework|body|structure|framing:0.4",
    "seat": "seat:12|seating|sitting area:0.6|seat area:0.4|seating surface:0.3",
    "cushion": "cushion:5|seat cushion:2|cushions:2|upholstery|padding|cushioning|pad:0.4|seat pad:0.4",
    "back": "back:10|backrest:4|back rest:3|back support:2|backing:0.5|seat back:0.5",
    "arms": ARMS,
    "top": "top:16|surface:3|table top:2|tabletop:2|top surface|upper part:0.3|slab:0.3|counter top:0.3",
    "shelf": "shelf:6|lower shelf:2|bottom shelf",
    "drawers": "drawers:5|drawer fronts",
}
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

EITHER = {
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

CHAIRS = EITHER | {
    "outline=round": Wording(0.55, "round:3|circular", "seat", "round:3|circular:2"),
    "outline=square": Wording(
        0.1, "square:3|rectangular:2|square shaped|rectangle shaped|boxy:0.4", "seat", "square:3|rectangular"
    ),
    "height=low": Wording(0.4, "low:3|short:2|low to the ground:0.3", "seat", "low"),
    "height=tall": Wording(0.8, "tall:3|bar:3|high:2|counter height|bar height", "seat", "high|raised"),
    "arms=yes": Wording(
        0.55,
        "armed:0.1",
        "arms",
        "",
        ARMS + "|two arms|two armrests|arms on both sides|rests for the arms:0.5|side arms:0.5",
    ),
    "arms=no": Wording(0.27, "armless", "arms", "", "", ARMS + "|arm:0.4"),
    "arm style=loop": Wording(0.15, "", "arms", "loop|curved:2|rounded|hollow"),
    "arm style=panel": Wording(0.25, "", "arms", "solid:2|closed|panel"),
    "arm style=padded": Wording(0.2, "", "arms", "padded:2|thick:2|wide|boxy|cushioned|square"),
    "arm style=rolled": Wording(0.35, "", "arms", "rolled:3|scrolled|round|rounded"),
    "arm style=tee": Wording(0.15, "", "arms", "t shaped|adjustable"),
    "arm style=post": Wording(0.06, "", "arms", "open|straight|thin"),
    "cushion=yes": Wording(
        0.3,
        "cushioned:4|padded:3|upholstered:2|soft|plush:0.5|cushion:0.5|stuffed:0.3",
        "seat",
        "cushioned:3|padded:3|upholstered|soft",
        "a cushion:3|cushions|padding|a seat cushion",
    ),
    "cushion=no": Wording(0.05, "unpadded|hard", "seat", "hard|bare", "", "cushion:2|cushions|padding"),
    "back=none": Wording(0.25, "backless", "back", "", "", "back|backrest|back support"),
    "back=solid": Wording(0.12, "", "back", "solid:4|full|closed|flat|square|rectangular"),
    "back=round": Wording(0.55, "round backed", "back", "round:3|rounded:3|arched:2|oval|circular"),
    "back=slatted": Wording(
        0.5,
        "slat back|spindle back|windsor:0.4|slatted",
        "back",
        "slatted:4|spindle|slotted|railed:0.5",
        "vertical slats:2|vertical slats in the back:2|spindles|vertical bars on the back|slats|"
        "spindles in the backrest",
    ),
    "back=ladder": Wording(
        0.55,
        "ladder back:2|ladderback",
        "back",
        "ladder:2|ladder style|horizontally slatted",
        "horizontal slats:2|horizontal bars on the back|rungs across the back|horizontal slats in the backrest",
    ),
    "back=rail": Wording(
        0.3,
        "open back",
        "back",
        "open:2|half open",
        "a gap in the back|an opening under the backrest|a hole in the back|a single board for a back",
    ),
    "back=cross": Wording(
        0.7,
        "cross back|x back",
        "back",
        "x shaped|cross|criss cross|crossed",
        "an x on the back|a cross pattern in the back",
    ),
    "back=splat": Wording(
        0.5,
        "splat back",
        "back",
        "splat",
        "one wide slat in the middle of the back|a central splat|two openings in the back",
    ),
    "back=padded": Wording(0.25, "", "back", "padded:2|cushioned:2|upholstered"),
    "back=barrel": Wording(
        0.6,
        "barrel:2|tub:2|semicircular|u shaped|half round",
        "back",
        "wraparound|barrel|semi circular|wrap around",
        "a back that curves round into the arms",
    ),
    "back height=high": Wording(
        0.6, "high back:3|high backed:2|tall back|tall backed|tall:1.5", "back", "high:4|tall:4|long:2|very tall"
    ),
    "back height=low": Wording(0.3, "low back:2|low backed", "back", "low:4|short:3|small"),
    "back height=medium": Wording(0.02, "mid back", "back", "medium|mid height"),
    "curved back=yes": Wording(0.3, "", "back", "curved:6|slightly curved:2|contoured|concave|bent"),
    "reclined=yes": Wording(
        0.6, "reclined|reclining|laid back", "back", "reclined:3|slanted:2|tilted|inclined|sloping|angled|leaning"
    ),
    "reclined=no": Wording(0.04, "upright|straight back|straight backed", "back", "straight:3|upright"),
    "headrest=yes": Wording(0.7, "", "back", "", "a headrest:3|a head rest:2|head support|a neck rest"),
}

TABLES = EITHER | {
    "outline=rectangular": Wording(
        0.5,
        "rectangular:8|rectangle:3|rectangular shaped:2|rectangle shaped:2|rectangle shape|oblong:0.4",
        "top",
        "rectangular:4|rectangle:2|rectangular shaped",
    ),
    "outline=square": Wording(
        0.7, "square:8|square shaped:3|square shape|squared:0.4", "top", "square:4|square shaped"
    ),
    "outline=round": Wording(
        0.8,
        "round:8|circular:5|round shaped:2|circle|circular shaped|round shape|circle shaped:0.5",
        "top",
        "round:4|circular:3|round shaped|disc:0.3",
    ),
    "outline=oval": Wording(
        0.9,
        "oval:8|oval shaped:4|elliptical|oval shape|egg shaped:0.3|oval-shaped",
        "top",
        "oval:4|oval shaped:2|elliptical",
    ),
    "outline=hexagonal": Wording(
        0.97, "hexagonal:4|hexagon|six sided|hexagon shaped|octagonal", "top", "hexagonal:3|hexagon|polygonal"
    ),
    "outline=triangular": Wording(
        0.97, "triangular:4|triangle|triangle shaped:2|three sided", "top", "triangular:3|triangle"
    ),
    "outline=semicircular": Wording(
        0.97,
        "semicircular:2|half round:2|half moon|semi circular|half circle",
        "top",
        "semicircular|half circle|half moon",
    ),
    "outline=L-shaped": Wording(0.97, "l shaped:3|l-shaped:3|corner:2|l shape", "top", "l shaped|l-shaped"),
    "height=low": Wording(0.22, "low:6|short:3|low height|low lying:0.5|low profile:0.5"),
    "height=tall": Wording(0.45, "tall:6|high:3|very tall:0.5|taller:0.2"),
    "height=medium": Wording(0.02, "medium height|medium sized|standard height"),
    "long=yes": Wording(0.3, "long:6|narrow:2|elongated|long narrow|lengthy:0.4", "top", "long:3|narrow"),
    "top=thick": Wording(0.45, "heavy|chunky|thick", "top", "thick:6|chunky|heavy"),
    "top=thin": Wording(0.04, "slim|thin", "top", "thin:4|slim"),
    "rounded corners=yes": Wording(
        0.6, "", "top", "", "rounded corners:4|rounded edges:2|curved corners|round corners|curved edges"
    ),
    "edge=apron": Wording(0.06, "", "frame", "", "an apron|a skirt under the top|a frame under the top"),
    "edge=rim": Wording(
        0.35, "", "top", "inset|inlaid|framed", "a border around the top|a rim|an inlay|a trim around the edge"
    ),
    "shelf=yes": Wording(
        0.88,
        "two tier:0.3|two level:0.2|double layered:0.1",
        "shelf",
        "",
        "a shelf:8|a lower shelf:3|a shelf underneath:3|a bottom shelf:2|a shelf below:2|shelf:2|"
        "a storage shelf|one shelf|a second level|a rack below|an open shelf|a shelf under the top|"
        "a shelf in the middle:0.5|a small shelf|a shelf for magazines:0.5|an extra shelf at the bottom|"
        "storage space below:0.6",
    ),
    "shelf=no": Wording(0.02, "", "shelf", "", "", "shelf:2|shelves|storage"),
    "shelf count=2": Wording(
        0.8, "three tier|three level", "shelf", "", "two shelves:3|2 shelves|shelves:2|two lower shelves"
    ),
    "drawers=yes": Wording(
        0.85,
        "",
        "drawers",
        "",
        "drawers:6|storage drawers|drawer|pull out drawers|a cabinet:0.5|drawers with handles|draws:0.4",
    ),
    "drawers=no": Wording(0.02, "", "drawers", "", "", "drawers:3|drawer"),
    "drawer count=1": Wording(
        0.7, "one drawer|single drawer", "drawers", "", "a drawer:5|one drawer:2|a single drawer:2|1 drawer:0.5"
    ),
    "drawer count=2": Wording(0.6, "two drawer", "drawers", "", "two drawers:3|2 drawers|a pair of drawers"),
    "drawer count=3": Wording(0.5, "three drawer", "drawers", "", "three drawers:3|3 drawers"),
    "drawer place=left": Wording(
        0.35, "", "drawers", "", "drawers on the left:2|drawers on one side|a cabinet on the left side"
    ),
    "drawer place=right": Wording(
        0.35, "", "drawers", "", "drawers on the right:2|drawers on one side|a cabinet on the right side"
    ),
    "drawer place=both": Wording(0.5, "", "drawers", "", "drawers on both sides:2|drawers on each side|six drawers"),
}

# Stating the first of these states the second too.
IMPLIES = {"arm style": "arms", "shelf count": "shelf", "drawer count": "drawers", "drawer place": "drawers"}
