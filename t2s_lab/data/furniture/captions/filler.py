"""What people add to a caption without saying anything of the shape, and how they mistype it."""

import string
from typing import NamedTuple

from t2s_lab.data.furniture.chance import Chance

ADJECTIVES = (
    "simple:5|modern:4|nice:2|comfortable:2|beautiful|stylish|basic:2|plain:2|standard:2|classic|elegant|"
    "contemporary:2|"
    "traditional|old fashioned|old|vintage|sturdy|strong|normal|regular|ordinary|typical|fancy|unique|attractive|"
    "good looking|sleek|minimalist|rustic|small:2|large|big|wide|lightweight|durable|shiny|glossy|polished|smooth|"
    "decorative|outdoor|patio|indoor|cheap|expensive|cool|funky|futuristic|retro|odd|well made|designer|new|solid|"
    "flat|single|painted|finished|very simple|cute|lovely|industrial|compact|portable|art deco|asian style|common"
)
FEATURES = (
    "a nice finish|a smooth finish|a simple design:2|a modern look:2|sharp edges|clean lines|a glossy coating|"
    "a good design|some carving|a pattern on it|a design on it|a textured surface|an unusual shape|a grainy texture|"
    "good support|some detail|a stylish appearance|stripes|a floral print|lines on it|plenty of space|a matte finish|"
    "small holes|a few screws|decorative trim|a checked pattern|good quality|a logo|a lot of character|bolts|"
    "a diamond pattern|a slight curve|straight edges|markings|a circle design|little squares on it|an old look"
)
PLACES = (
    "the home|a house|the living room|a garden|a hotel|a restaurant|schools|any room|the porch|a shop|a library|"
    "an apartment|the bedroom|a lobby|halls|the balcony|a clinic|a studio"
)
REMARKS = (
    "it is used for {use}:3|good for {use}:2|can be used for {use}:2|perfect for {use}|useful for {use}|made for {use}|"
    "used in {place}:2|suitable for {place}|would look good in {place}|commonly found in {place}|like one in {place}|"
    "it looks {adjective}:3|it is very {adjective}|looks {adjective}|{adjective} design|{adjective} in style|"
    "the physical appearance is {adjective}|appears to be {adjective}|{adjective} and {other}|it is easy to move|"
    "easy to clean|i like it|nothing special|it does not look very comfortable|not too big|it has no decoration|"
    "it can hold a lot of weight|probably from the 70s|there is nothing on it|the edges are smooth|"
    "the design is {adjective}|"
    "all parts are joined together|it stands on the floor|hard to describe|it is not very {adjective}|"
    "the corners are sharp|it seems to be handmade|one side has a pattern|we can use it daily"
)


class Voice(NamedTuple):
    """How the writers of a corpus write."""

    details: str = "0.3:2|0.6:3|1:4|1.7:1.5"  # how much a caption says, where 1 is usual
    adjectives: str = ADJECTIVES
    remarks: str = REMARKS
    exact: bool = False  # if not, a part may be given the material of another that has its colour


def remark(rng: Chance, uses: str, voice: Voice) -> str:
    blanks = {"use": uses, "place": PLACES, "adjective": voice.adjectives, "other": voice.adjectives}
    return rng.pick(voice.remarks).format(**{name: rng.pick(odds) for name, odds in blanks.items()})


def mistype(rng: Chance, word: str) -> str:
    """Drop, double, swap or replace one letter after the first."""
    if len(word) < 5 or not word.isalpha():
        return word
    at = rng.randrange(1, len(word) - 1)
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    other = rng.choice("aeiou" if letter in "aeiou" else string.ascii_lowercase)
    return head + rng.choice([tail, 2 * letter + tail, tail[0] + letter + tail[1:], other + tail])
