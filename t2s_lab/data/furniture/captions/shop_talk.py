"""What shoppers add to a request without saying anything of the shape: looks, rooms, product lines and measurements."""

from t2s_lab.data.furniture.captions.filler import ADJECTIVES, REMARKS, Voice
from t2s_lab.data.furniture.chance import Chance

SIZE_WORDS = ("small:2", "large", "big", "wide", "compact", "single")  # here these are said only where they are true
LOOKS = (
    "modern:5|mid century:2|mid-century modern:2|farmhouse:2|rustic:2|industrial:2|contemporary:2|traditional|"
    "scandinavian|nordic|boho|bohemian|coastal|glam|vintage|antique|retro|minimalist|french country|shabby chic|"
    "art deco|mission|shaker|craftsman|victorian|colonial|japanese|moroccan|transitional|cottage|nautical|western|"
    "baroque|gothic|tuscan|danish|italian|chinese|luxury|elegant|classic|casual|urban|zen|country|regency|bauhaus"
)
SELLING_POINTS = (
    "outdoor:3|indoor|patio:2|kids:2|toddler|teen|girls|boys|nursery|dorm|commercial|heavy duty|handmade|distressed|"
    "weathered|reclaimed|premium|cheap|affordable|best|new|decorative|portable|stackable|waterproof|"
    "all weather|easy assembly|fully assembled|eco friendly|space saving|designer|custom|hand carved|matte|glossy|"
    "brushed|textured|floral|striped|tufted|woven|quality|deluxe|standard|freestanding|multipurpose|cozy|"
    "smart|ergonomic|unique|sturdy|pretty|living room:2|bedroom:2|bathroom|garden|home"
)
VOICE = Voice(
    adjectives="|".join([*(word for word in ADJECTIVES.split("|") if word not in SIZE_WORDS), LOOKS]),
    remarks=REMARKS.replace("|not too big", ""),
    exact=True,
)
PURPOSES = (
    "for the living room:2|for living room:2|for bedroom:2|for my bedroom|for the kitchen|for the office|for kids:2|"
    "for a child's room|for the hallway|for small spaces|for an apartment|for outside|for the patio|for my room|"
    "for a dorm|for the bathroom|for the dining room|for adults|for a teenager|for my grandmother|for a cafe|"
    "for a cabin|for a game|for a doll's house|for the porch|for the corner|for a hotel lobby|for my cat|"
    "for the garage|"
    "for my desk|for next to the sofa|to go by the bed|to go with my table|beside a chair|for behind the couch|"
    "to match my dresser|for under a window|to go near the bookshelf|for by the fireplace|to stand on a rug|"
    "next to a lamp|for books|for plants|for under the tv"
)
OFFERS = (
    "set of 2:3|set of 4|set of two|set:2|2 pack|sale|on sale|clearance|under 100|under $200|free shipping|in stock|"
    "near me|ideas|furniture|decor|collection|2 piece|pair"
)
ASKING = (
    "a:10|:6|i want a:1.5|i need a:1.5|make a:1.5|make me a|generate a|create a|design a:0.6|draw a:0.5|show me a:0.6|"
    "give me a:0.6|build a:0.5|can you make a:0.6|could i have a:0.3|i would like a:0.6|i'd like a:0.4|"
    "looking for a:0.6|"
    "i am looking for a:0.4|please make a:0.5|a 3d model of a:0.6|just a:0.4|some kind of:0.3|my:0.3|the:0.6|one:0.3"
)
# Product lines take their names from people, places and nature.
STARTS = (
    "al|am|an|ar|ash|bal|bar|bel|ber|bran|brook|cal|cam|car|cas|chad|clar|cor|dal|dar|del|dor|dun|ed|el|em|ever|fair|"
    "fen|"
    "fin|gal|gar|glen|gra|hal|har|hay|hol|is|jas|jo|ka|kel|ken|kings|lan|lau|le|lin|lo|lu|mad|mar|mel|mer|mon|nor|ol|"
    "or|"
    "pem|per|quin|ra|ren|ro|san|sel|shel|stan|ta|thorn|tre|val|ver|wal|west|whit|wil|win|yor|za"
)
MIDDLES = ":12|a|e|i|o|an|el|er|in|ing|li|ri|ma|en"
ENDS = (
    "ton|ford|ley|by|wick|field|ville|dale|worth|more|mont|son|sen|ham|bury|land|well|den|ridge|burn|a|ia|ina|ella|"
    "ette|"
    "o|io|us|is|ie|y|ey|er|an|en|elle|ara|ice|ski|man|ez|berg|ström|vik"
)
REAL_NAMES = (
    "aurora|harbor|willow|meadow|summit|river|canyon|haven|laurel|sierra|savannah|madison|brooklyn|austin|oxford|"
    "cambridge|milan|verona|oslo|kyoto|paris|hudson|dakota|phoenix|luna|nova|atlas|orion|jasper|olivia|emma|henry|"
    "charlotte|james|sophia|oliver|grace|jack|amelia|leo|alice|hampton|bay|park|lane|hill|creek|grove|manor|loft|"
    "studio|"
    "heritage|legacy|essential|signature|monarch|liberty|union|metro|echo|halo|fox|raven|sparrow|juniper|magnolia"
)
MAKERS = "home|designs|studio|living|& co|house|interiors|furnishings|brands|works"


def invented_name(rng: Chance) -> str:
    return rng.pick(REAL_NAMES) if rng.happens(0.25) else rng.pick(STARTS) + rng.pick(MIDDLES) + rng.pick(ENDS)


def product_line(rng: Chance) -> str:
    forms = "{0}:12|{0} {1}:2|{0} {2}|{0} {2} {1}"
    return rng.pick(forms).format(invented_name(rng), invented_name(rng), rng.pick(MAKERS))


def measurement(rng: Chance, metres: float) -> str:
    """A length, as a catalogue gives it."""
    inches = metres / 0.0254
    forms = "{0} inch:4|{0}\":2|{0}'':2|{0} in|{0} inches|{0}in:0.5|{0}-inch|{1}'':1.5|{1}\":0.4|{2} cm:1.5|{2}cm"
    return rng.pick(forms + ("|{3} ft|{3} foot:0.5" if metres > 0.9 else "")).format(
        round(inches), round(inches, 1), round(100 * metres), round(inches / 12)
    )
