"""What a caption claims about a chair or table, for judging shapes. No model ever sees these.

Claims are read with strict patterns, so a caption yields few claims but seldom a wrong one.
"""

import re
from typing import NamedTuple

COLORS = {
    "brown": r"brown(?:ish)?|chocolate",
    "grey": r"gr[ae]y(?:ish)?|ash|silver",
    "black": r"black",
    "white": r"whit(?:e|ish)",
    "red": r"red|maroon|crimson",
    "blue": r"blue|navy",
    "green": r"green",
    "yellow": r"yellow",
    "orange": r"orange",
    "purple": r"purple|violet",
    "pink": r"pink",
}
ANY_COLOR = "|".join(COLORS.values())
ARMS = r"(?:arm ?-?rests?|arms|hand ?-?rests?|(?:arm|hand) supports?)"
COUNTS = {"three": 3, "3": 3, "four": 4, "4": 4, "six": 6, "6": 6, "single": 1}  # the counts that people often give


class Claim(NamedTuple):
    group: str
    value: str
    part: str = ""
    least: float = 0.08  # for a colour: the share of the surface that must have it


def read_claims(caption: str) -> list[Claim]:
    text = caption.lower().replace("with out", "without")

    def says(pattern: str) -> bool:
        return re.search(rf"\b(?:{pattern})\b", text) is not None

    chair, table = says("chair|armchair|sofa|couch"), says("table")
    if chair == table or says("stool|bench|desk|backless|no back"):
        return []
    claims = [Claim("kind", "chair" if chair else "table")]

    named = [name for name, pattern in COLORS.items() if says(pattern)]
    if not says(rf"(?:{ANY_COLOR})[ -](?:{ANY_COLOR})|reddish|bluish|greenish|yellowish"):
        sole = len(named) == 1 and not says(r"wood\w*|metal\w*|steel|glass|legs?|top|seat|cushions?|frame|base")
        claims += [Claim("colour", name, least=0.4 if sole else 0.08) for name in named]
        for name in named if len(named) > 1 else []:
            lead = rf"(?:{COLORS[name]})(?: colou?r(?:ed)?)?(?: (?:metal|steel|wood|wooden|plastic|leather|fabric))?"
            for part in ("legs", "seat" if chair else "top"):
                if says(f"{lead} {part}") and not says(f"(?:{ANY_COLOR}) (?:and|&) {lead} {part}"):
                    claims.append(Claim("part colour", name, part, least=0.5))
    if not named and says("wood|wooden") and not says("colou?r(?:ed)?|painted|dark|glass"):
        claims.append(Claim("wood", "brown", least=0.2))

    counts = re.findall(rf"\b({'|'.join(COUNTS)})[ -](?:(?!with|and|drawer)\w+ )?leg(?:s|ged)?\b", text)
    uncountable = r"wheels?|casters?|swivel|office|base|pedestal|stand|roll\w*|revolving|each|fold\w*|cross\w*"
    if len(set(counts)) == 1 and not says(uncountable):
        claims.append(Claim("legs", str(COUNTS[counts[0]])))

    if chair:
        if says(rf"armless|(?:no|without|not have|doesn't have|lacks)(?: any)? (?:{ARMS}|arm)"):
            claims.append(Claim("arms", "no"))
        elif says(f"{ARMS}|armchair|arm chair") and not says("no|not|without|one arm"):
            claims.append(Claim("arms", "yes"))
        return claims

    outlines = {"round": "round|circular", "oval": "oval", "square": "square", "rectangular": "rectangular|rectangle"}
    stated = [name for name, pattern in outlines.items() if says(pattern)]
    if len(stated) == 1 and not says("half|semi|l|corners?|edges?|arc"):
        filler = r"(?:(?!with|and|legs?|base|on|of)[\w-]+,? ){0,3}"
        if says(rf"(?:{outlines[stated[0]]}),? {filler}(?:table|top)"):
            claims.append(Claim("outline", stated[0]))
    if says("shelf") and not says("no|without|above|side|keyboard"):
        claims.append(Claim("shelf", "yes"))
    if says(r"(?:tall|high|bar)(?: (?!top|quality)\w+){0,2} table") and not says(
        "coffee|long|low|short|wide|pool|dining|console"
    ):
        claims.append(Claim("height", "tall"))
    elif says(r"low(?: \w+){0,2} table|coffee table") and not says("tall|high|long legs"):
        claims.append(Claim("height", "low"))
    return claims
