"""What can truthfully be said of a design's geometry, as name and value: {"kind": "table", "legs": "4", ...}."""

from t2s_lab.data.furniture.design import Design
from t2s_lab.data.furniture.tables import aspect, drawer_count

COUNTED = {"legs": 0, "rockers": 4, "pedestal": 1, "panels": 2, "sled": 2, "trestle": 2}  # 0: as many as designed


def yes_or_no(condition: object) -> str:
    return "yes" if condition else "no"


def support_attributes(design: Design) -> dict[str, str]:
    attributes = {"support": design.support, "wheels": yes_or_no(design.wheels)}
    hidden = design.drawers not in ("none", "row") or design.outline == "L-shaped"
    if design.support in COUNTED and not hidden and not (design.style == "desk" and design.support == "panels"):
        attributes["legs"] = str(COUNTED[design.support] or design.legs)
    if design.support in ("legs", "pedestal", "sled", "trestle") and design.legs <= 6:  # crowded legs are all thinnish
        attributes["leg thickness"] = design.leg_thickness
    if design.support == "legs":
        attributes |= {"leg style": design.leg_style, "stretchers": design.stretchers}
    if design.support in ("legs", "pedestal"):
        attributes["leg section"] = "round" if design.round_legs else "square"
    return attributes


def seat_attributes(design: Design) -> dict[str, str]:
    attributes = {"back": design.back, "arms": yes_or_no(design.arms != "none"), "cushion": yes_or_no(design.cushion)}
    attributes["height"] = "low" if design.height < 0.37 else "tall" if design.height > 0.6 else "medium"
    if design.arms != "none":
        attributes["arm style"] = design.arms
    if design.back != "none":
        curved = design.curved_back or design.outline == "round" or design.back == "barrel"
        attributes |= {"back height": design.back_height, "curved back": yes_or_no(curved)}
        attributes |= {"reclined": yes_or_no(design.reclined), "headrest": yes_or_no(design.headrest)}
    return attributes


def table_attributes(design: Design) -> dict[str, str]:
    attributes = {"height": "low" if design.height < 0.5 else "tall" if design.height > 0.87 else "medium"}
    attributes |= {"shelf": yes_or_no(design.shelves), "drawers": yes_or_no(design.drawers != "none")}
    attributes |= {"top": "thick" if design.thick_top else "thin", "edge": design.edge}
    attributes |= {"long": yes_or_no(aspect(design) > 1.9), "rounded corners": yes_or_no(design.rounded_corners)}
    if design.shelves:
        attributes["shelf count"] = str(design.shelves)
    if design.drawers != "none":
        attributes |= {"drawer count": str(drawer_count(design)), "drawer place": design.drawers}
    return attributes


def geometry_attributes(design: Design) -> dict[str, str]:
    own = seat_attributes(design) if design.kind == "chair" else table_attributes(design)
    if design.support in ("legs", "feet"):
        own["leg length"] = (
            "short" if design.upholstered else {"low": "short", "tall": "long"}.get(own["height"], "medium")
        )
    return {"kind": design.kind, "style": design.style, "outline": design.outline} | support_attributes(design) | own
