"""Which designs exist, and how common each is."""

from dataclasses import replace

from t2s_lab.data.furniture.chance import Chance
from t2s_lab.data.furniture.design import SEATS, Design
from t2s_lab.data.furniture.finishes import draw_finishes

STYLES = (
    "dining chair:19|office chair:6|shell chair:5|armchair:7|lounge chair:2.5|folding chair:1.7|rocking chair:1.7|"
    "cantilever chair:1.7|stool:2.5|bench:1|sofa:2.4|"
    "dining table:18|coffee table:12|side table:6|console table:2.5|bar table:3.5|pool table:1|desk:6"
)
OPEN_BACKS = "slatted:5|ladder:3|rail:2|cross|splat|padded:3|solid:4|round:1.5"

# For each style: its supports, its backs, its arms, and the chance of a cushion.
SEAT_ODDS = {
    "dining chair": ("legs:30|sled:1.5|panels", OPEN_BACKS, "none:13|post:5|loop|panel:0.7", 0.35),
    "office chair": ("star", "solid:3|round", "none:3|tee:3|loop:3", 0.92),
    "shell chair": ("legs:5|pedestal:3|star|sled", "solid:3|round:2|barrel:1.5", "none:8|panel|loop", 0.35),
    "armchair": (
        "feet:3|legs:5|plinth:1.5|pedestal:0.5|sled:0.5",
        "solid:7|round:1.5|barrel:2",
        "padded:6|rolled:3|post|none:1.5",
        1,
    ),
    "lounge chair": ("legs:5|sled:2|crossed|star", "solid:6|round|ladder", "none:4|post:3|loop", 0.8),
    "folding chair": ("crossed", "rail:4|ladder:2|padded:2|slatted", "none:8|post", 0.2),
    "rocking chair": ("rockers", "slatted:6|ladder:2|solid:2|padded", "post:5|none", 0.3),
    "cantilever chair": ("cantilever", "padded:3|solid:3|rail", "none:3|loop:2|post", 0.7),
    "stool": ("legs:7|pedestal:3|star:0.6|sled:0.6|crossed:0.4", "none:6|rail|solid", "none", 0.45),
    "bench": ("legs:4|panels:2|sled", "none:3|slatted|ladder:1.5", "none:2|post", 0.25),
    "sofa": ("feet:4|legs:3|plinth:2|sled:0.4", "solid", "padded:6|rolled:3|none:1.2", 1),
}
SEAT_HEIGHTS = {
    "armchair": (0.38, 0.46),
    "sofa": (0.41, 0.47),
    "lounge chair": (0.3, 0.38),
    "office chair": (0.44, 0.54),
}

# For each style: its heights, its outlines and its supports.
ANY_OUTLINE = "rectangular:9|square:4|round:5|oval:3|hexagonal:0.4|triangular:0.35"
ANY_SUPPORT = "legs:22|pedestal:3|star:0.8|panels:2|crossed:1.5|sled:2|trestle:2|plinth:0.6"
TABLE_ODDS = {
    "dining table": ((0.44, 0.76), ANY_OUTLINE, ANY_SUPPORT),
    "coffee table": ((0.28, 0.48), ANY_OUTLINE, ANY_SUPPORT + "|panels:2|sled|plinth"),
    "side table": ((0.88, 1.3), "square:5|round:4|rectangular:2|oval:0.7|hexagonal:0.4|triangular:0.3", ANY_SUPPORT),
    "console table": ((0.55, 0.85), "rectangular:6|semicircular:1.5|oval:0.4", "legs:8|panels:2|sled:1.5|crossed:0.6"),
    "bar table": ((1.25, 1.8), "round:5|square:4|rectangular:1.5|oval:0.5", "legs:6|pedestal:5|star|sled:0.5"),
    "pool table": ((0.32, 0.4), "rectangular", "legs:8|panels|plinth:0.5"),
    "desk": ((0.45, 0.62), "rectangular:6|L-shaped", "legs:4|panels:5|sled|trestle:0.7"),
}


def draw_seat(rng: Chance, design: Design) -> Design:
    style = design.style
    supports, backs, arms, cushioned = SEAT_ODDS[style]
    support, back = rng.pick(supports), rng.pick(backs)
    heights = SEAT_HEIGHTS.get(style, (0.41, 0.48))
    if style in ("stool", "dining chair", "shell chair"):
        odds = "usual:2|tall:4|low:0.6" if style == "stool" else "usual:20|tall|low"
        heights = {"usual": heights, "tall": (0.62, 0.78), "low": (0.27, 0.33)}[rng.pick(odds)]
    roundness = {"stool": 0.65, "shell chair": 0.3, "dining chair": 0.08}.get(style, 0)
    is_round = support in ("legs", "pedestal", "star") and rng.happens(0.5 if back == "barrel" else roundness)
    back_height = rng.pick("low:2|medium:6|high:2.5")
    if style in ("stool", "sofa", "bench") or back == "barrel":
        back_height = "low" if style == "stool" else rng.pick("low|medium")
    straight = back in ("none", "barrel") or style in ("stool", "bench", "sofa")
    design = replace(
        design,
        height=rng.uniform(*heights),
        outline="round" if is_round else "square",
        support=support,
        legs=int(rng.pick("4:4|3" if is_round else "4:60|3:1.5|6:0.5")) if support == "legs" else 4,
        wheels=support == "star" and rng.happens(0.88 if style == "office chair" else 0.15),
        back=back,
        back_height=back_height,
        curved_back=not straight and rng.happens(0.6 if style in ("office chair", "shell chair") else 0.25),
        reclined=not straight and rng.happens(0.85 if style == "lounge chair" else 0.06),
        headrest=style == "office chair" and back_height == "high" and rng.happens(0.55),
        arms="none" if back == "none" else "panel" if back == "barrel" else rng.pick(arms),
        cushion=back == "padded" or rng.happens(cushioned),
        edge="apron" if support == "legs" and style in ("dining chair", "bench") and rng.happens(0.45) else "none",
    )
    if design.upholstered or style in ("shell chair", "lounge chair"):
        design = replace(design, stretchers="none")
    if support == "feet":
        design = replace(design, leg_style="straight", leg_thickness="thick")
    elif support == "rockers" or style == "folding chair":
        design = replace(design, leg_style="straight", leg_thickness=rng.pick("thin|medium"))
    elif style == "shell chair" and support == "legs":
        design = replace(design, leg_style=rng.pick("splayed:3|straight"), round_legs=True)
    return design


def draw_table(rng: Chance, design: Design) -> Design:
    style = design.style
    heights, outlines, supports = TABLE_ODDS[style]
    height, outline, support = rng.uniform(*heights), rng.pick(outlines), rng.pick(supports)
    legs = int(rng.pick("4:20|3:2.5|5:1.5|6:3|7:0.8|8:1.5|9:0.8|10:1.5"))
    if outline in ("round", "oval") and rng.happens(0.12):
        legs = 3
    if style == "pool table":
        design = replace(design, leg_style=rng.pick("straight:2|tapered"))
        return replace(
            design,
            height=height,
            outline=outline,
            support=support,
            legs=rng.choice([4, 4, 6]),
            leg_thickness="thick",
            stretchers="none",
        )
    if style in ("desk", "console table"):
        legs = int(rng.pick("4:12|6"))
    if outline in ("triangular", "semicircular"):
        support, legs = "legs", 3 if outline == "triangular" else rng.choice([3, 4])
    if outline == "L-shaped":
        return replace(
            design,
            height=0.85 * height,
            outline=outline,
            support=rng.pick("legs|panels"),
            legs=5,
            leg_style="straight",
            stretchers="none",
        )

    boxy = outline in ("square", "rectangular")
    drawers = "none"
    if boxy and support in ("legs", "panels") and legs in (4, 6):
        odds = {
            "desk": "none:2|row:2|left:1.5|right:1.5|both:1.5",
            "side table": "none:4|row:3|chest:2",
            "console table": "none|row",
        }
        drawers = rng.pick(odds.get(style, "none:7|row"))
    shelved = drawers in ("none", "row") and support in ("legs", "panels", "sled", "pedestal")
    shelved = shelved and rng.happens(
        {"dining table": 0.1, "desk": 0.1, "bar table": 0.15}.get(style, 0.36) * (0.3 if support == "pedestal" else 1)
    )
    plain = shelved or drawers != "none"
    return replace(
        design,
        height=height,
        outline=outline,
        support=support,
        legs=legs,
        leg_style=rng.pick("straight:3|tapered") if drawers != "none" else design.leg_style,
        stretchers="none" if plain else rng.pick("none|H") if support == "trestle" else design.stretchers,
        wheels=support == "legs" and legs == 4 and height > 0.4 and rng.happens(0.04),
        thick_top=rng.happens(0.15) and not (plain and height < 0.5),
        rounded_corners=boxy and drawers == "none" and rng.happens(0.14),
        edge=rng.pick(
            "none:6|apron:4|rim:1.3" if support == "legs" and design.leg_style != "splayed" else "none:9|rim"
        ),
        shelves=shelved * (2 if height > 0.7 and drawers == "none" and rng.happens(0.3) else 1),
        drawers=drawers,
    )


def draw_design(rng: Chance, style: str = "") -> Design:
    leg_style = rng.pick("straight:10|tapered:3|splayed:2.5|curved:2|turned")
    design = Design(
        seed=rng.getrandbits(48),
        style=style or rng.pick(STYLES),
        height=0,
        leg_style=leg_style,
        leg_thickness=rng.pick("thin:3|medium:5|thick:1.7"),
        round_legs=leg_style in ("curved", "turned") or rng.happens(0.4),
        stretchers=rng.pick("none:12|ring:2.5|H:2|cross:0.8"),
    )
    design = draw_seat(rng, design) if design.style in SEATS else draw_table(rng, design)
    return replace(design, finishes=draw_finishes(rng, design))
