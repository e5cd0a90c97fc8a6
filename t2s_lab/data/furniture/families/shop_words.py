"""What shops and their customers call seats and tables."""

from collections.abc import Mapping

from t2s_lab.attributes import Attribute, parse_attributes
from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import Design, Style, Wording
from t2s_lab.data.furniture.families import seats, tables


def also_called(style: Style, nouns: str, odds: float = 0) -> Style:
    return style._replace(nouns=f"{style.nouns}|{nouns}", odds=odds or style.odds)


SEAT_STYLES = seats.STYLES | {
    "dining chair": also_called(seats.STYLES["dining chair"], "dining side chair|bistro chair:0.5|patio chair", 17),
    "office chair": also_called(
        seats.STYLES["office chair"],
        "ergonomic chair|work chair:0.5|conference chair:0.4|study chair:0.5|mesh chair:0.5",
    ),
    "armchair": also_called(
        seats.STYLES["armchair"],
        "accent chair:3|arm chair:2|reading chair:0.5|occasional chair:0.4|sofa armchair:0.2",
        9,
    ),
    "lounge chair": seats.STYLES["lounge chair"]._replace(
        nouns="lounge chair:5|lounger|chaise lounge:3|chaise|chaise longue:0.5|deck chair|beach chair|relaxing chair|"
        "sun lounger|pool chair:0.4|lawn chair:0.5|patio lounger:0.5"
    ),
    "rocking chair": also_called(seats.STYLES["rocking chair"], "glider|nursery rocker:0.5|porch rocker:0.5"),
    "stool": also_called(seats.STYLES["stool"], "stools:0.1", 4.5),
    "bench": also_called(
        seats.STYLES["bench"],
        "entryway bench|dining bench|hall bench:0.5|bedroom bench:0.5|patio bench:0.5|pew:0.3|storage bench|"
        "banquette:0.3",
        2,
    ),
    "sofa": also_called(
        seats.STYLES["sofa"]._replace(nouns="sofa:12|couch:7|settee"),
        "conversation set:0.4|living room set:0.3|sleeper sofa|sofa bed|futon|divan:0.4|davenport:0.2|patio sofa:0.4|"
        "sleeper:0.3|convertible sofa:0.3",
        6,
    ),
}
TABLE_STYLES = tables.STYLES | {
    "dining table": also_called(
        tables.STYLES["dining table"]._replace(named=0.3),
        "dining set:0.6|dining table set:0.4|outdoor table:0.4|drop leaf table:0.3|"
        "patio table:0.6|breakfast table:0.5|farm table:0.3|extendable dining table:0.4|banquet table:0.2|"
        "meeting table:0.3|picnic table:0.3|craft table:0.2|dinette:0.2|activity table:0.2",
    ),
    "side table": tables.STYLES["side table"]._replace(
        nouns="side table:6|end table:6|c table:0.3|accent table:2|corner table:0.4|lamp table:0.5|chairside table:0.4|"
        "drink table:0.4|occasional table:0.4|plant stand:0.6|tray table:0.4|nesting table:0.5|telephone table:0.2",
        named=0.65,
    ),
    "console table": also_called(
        tables.STYLES["console table"], "sofa table:2|console|entry table|foyer table:0.5", 3.5
    ),
    "bar table": also_called(
        tables.STYLES["bar table"], "pub set:0.3|bistro set:0.4|counter height table|counter table:0.4"
    ),
    "desk": also_called(
        tables.STYLES["desk"],
        "desk:4|home office desk|study desk|gaming desk|student desk:0.5|work desk|laptop desk:0.4|school desk:0.4|"
        "workbench:0.4|standing desk:0.5|drafting table:0.3|secretary desk:0.3|reception desk:0.2|writing table:0.5",
        8,
    ),
}

# Names that fit only a piece with all of these attributes, and so state them.
SEAT_NAMES = {
    "style=ottoman": "ottoman:10|footstool:2|foot stool|footrest:0.5|hassock:0.5|storage ottoman|cocktail ottoman",
    "style=ottoman, support=plinth": "pouf:3|pouffe|pouf ottoman|cube ottoman:0.3|bean bag:0.3",
    "style=recliner": "recliner:8|recliner chair:2|reclining chair:2|reclining armchair|power recliner|lift chair:0.4|"
    "massage chair:0.4|theater seat:0.3",
    "style=sectional": "sectional:6|sectional sofa:4|sectional couch:2|l shaped sofa:2|corner sofa:2|l-shaped couch|"
    "sofa with a chaise|chaise sectional|modular sofa|sofa and chaise:0.5",
    "style=sofa, seat count=2": "loveseat:8|love seat:2|two seater sofa:2|2 seater sofa|two seat couch|2 seater",
    "style=sofa, seat count=3": "three seater sofa:3|3 seater sofa:2|three seat couch|3 seat sofa|long sofa",
    "style=sofa, arm style=rolled": "chesterfield|chesterfield sofa:2|rolled arm sofa",
    "style=stool, height=tall": "bar stool:10|barstool:4|counter stool:4|bar stools:2|bar and counter stool|"
    "kitchen stool",
    "style=stool, height=low": "footstool|step stool|low stool:2|milking stool:0.4|kids stool",
    "style=stool, height=medium": "vanity stool:3|accent stool|dressing stool|piano stool|garden stool|shop stool:0.5",
    "style=dining chair, height=tall": "bar chair:2|counter chair|bar stool with a back|pub chair:0.5",
    "style=dining chair, back=solid, cushion=yes, arms=no": "parsons chair|upholstered dining chair",
    "style=armchair, back height=high": "wingback chair:3|wing chair|wingback|fireside chair:0.5|throne:0.4",
    "style=armchair, arms=no": "slipper chair|armless accent chair",
    "style=armchair, size=large": "chair and a half|oversized armchair",
    "back=barrel": "barrel chair:4|tub chair:2|papasan chair:0.4",
    "style=lounge chair, arms=yes": "adirondack chair|patio lounge chair|zero gravity chair:0.4",
}
TABLE_NAMES = {
    "style=desk, outline=L-shaped": "corner desk:2|l shaped desk:2|l desk|l-shape executive desk:0.4",
    "style=desk, drawer place=both": "executive desk:3|double pedestal desk|partners desk:0.3",
    "style=console table, outline=semicircular": "demilune table|half moon console",
    "style=side table, support=pedestal": "pedestal side table|martini table|pedestal end table",
    "style=dining table, support=crossed": "picnic table|folding table:2|camping table",
    "style=dining table, outline=square": "card table|game table|breakfast nook table",
    "style=bar table, outline=round": "bistro table:2|cafe table|cocktail table",
}
SIZES = {
    "size=small": Wording(0.22, "small:8|little:2|compact:2|petite:0.4|mini:0.5|tiny:0.5|small size:0.4"),
    "size=large": Wording(0.22, "large:6|big:4|wide:2|oversized|huge:0.5|extra large:0.5|roomy:0.3"),
}
SEAT_WORDINGS = seats.WORDINGS | SIZES
TABLE_WORDINGS = tables.WORDINGS | SIZES
SEAT_WORDINGS |= {name: SEAT_WORDINGS[name]._replace(salience=0.04) for name in ("wheels=no", "cushion=no")}
TABLE_WORDINGS |= {name: TABLE_WORDINGS[name]._replace(salience=0.06) for name in ("drawers=no", "shelf=no")}


def draw_name(
    rng: Chance, design: Design, names: Mapping[str, str], chance: float
) -> tuple[str, set[Attribute]] | None:
    """With this chance, one of the names that fit the design, and what it states."""
    true = set(design.attributes())
    fitting = [needs for needs in names if true.issuperset(needs.split(", "))]
    if not fitting or not rng.happens(chance):
        return None
    needs = rng.choice(fitting)
    return rng.pick(names[needs]), {Attribute("kind", design.kind), *parse_attributes(needs.split(", "))}
