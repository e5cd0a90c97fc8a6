"""What people ask of furniture that the corpus never shows, and rarer names for what it does."""

# Between [ and ] are the words that the model cannot use. {0} is a thing, and {1} is another.
BEFORE = "[{0}]:4|[{0} shaped]:4|[{0}-shaped]:2|[{0} themed]:2|[{0} print]|[{0}] style|[{0}-like]|[{0} inspired]"
AFTER = (
    "[shaped like a {0}]:7|in the [shape of a {0}]:4|that [looks like a {0}]:3|[resembling a {0}]|"
    "in the [form of a {0}]|[like a {0}]|with a [{0}]:4|with a [{0}] on it:2|with a [{0}] on top|"
    "with a [{0} painted] on it|with a [picture of a {0}]|with [{0}s]:2|made of [{0}]:2|made out of [{0}s]|"
    "[covered in {0}s]|[decorated with {0}s]|with a [{0}] and a [{1}]|[carved like a {0}]|that [turns into a {0}]|"
    "[held up by a {0}]|with a built in [{0}]|[inspired by a {0}]|[crossed with a {0}]|[riding a {0}]|"
    "with a [{0} pattern]"
)
# Adjectives
STRANGE = (
    "flying|levitating|melting|burning|exploding|invisible|haunted|magic|enchanted|talking|dancing|walking|singing|"
    "angry|sad|happy|evil|furry|hairy|feathered|spiky|slimy|edible|inflatable|broken|shattered|upside down|twisted|"
    "spiral|fractal|holographic|radioactive|frozen|underwater|robotic|steampunk|cyberpunk|pixelated|origami|winged|"
    "heart shaped|star shaped|polka dot|camouflage|rainbow|glow in the dark|bleeding|knitted|crumpled|overgrown|"
    "motorized|heated|solar powered"
)
SUBSTANCES = (
    "ice|snow|fire|water|lava|smoke|clouds|jelly|cheese|candy|bread|noodles|bones|skulls|antlers|feathers|fur|hair|"
    "moss|vines|leaves|flowers|seashells|diamonds|balloons|bubbles|lego|cardboard|newspaper|old tires|bottles|chains|"
    "ropes|swords|coins|slime|spikes|cobwebs|glitter|graffiti"
)
APPENDAGES = (
    "wings|a tail|horns|tentacles|teeth|eyes|a face|ears|claws|scales|fins|a beard|a mustache|spikes|flames|"
    "jet engines|propellers|a sail|a motor|pedals|a roof rack|speakers|a screen|a cup holder|a seat belt|"
    "a secret compartment|a fountain|my name on it|a massage function|lasers|antennas"
)
FEATS = (
    "can fly|is on fire|floats in the air|talks|walks|plays music|smells of roses|glows in the dark|is melting|"
    "breathes fire|tells the time|is alive|changes color|sings|is falling apart|hovers"
)

# Names that the corpus seldom or never uses
MORE_NAMES = {
    "chair": (
        "seat:3|seating|high chair|egg chair|butterfly chair|swing chair|hanging chair|bean bag chair|kneeling chair|"
        "drafting chair|drafting stool|saddle stool|salon chair|barber chair|director chair|windsor chair|club chair|"
        "swivel glider|glider and ottoman|chair and ottoman|porch swing|chaise lounges|recliners|reclining sofa|"
        "reclining loveseat|sofa and loveseat|sofa set|sofa sleeper|pull out couch|click clack|settle|bergere|tuffet|"
        "throne|shower bench|shoe bench|piano bench|window seat|seating group|guest chair|stacking chair|floor chair|"
        "wheeled chair|cuddler|chiar|char|chari|sofa cum bed"
    ),
    "table": (
        "table and chairs|table with chairs|desk and chair|desk with hutch|kitchen table set|patio dining set|"
        "nesting tables|lift top coffee table|ping pong table|poker table|foosball table|chess table|sewing table|"
        "drawing table|massage table|changing table|potting table|tv tray table|snack table|overbed table|bureau desk|"
        "roll top desk|sit stand desk|floating desk|lap desk|cubicle desk|counter|bar counter|worktable|tea poy|"
        "teapoy|centre piece table|stand:2|pedestal|podium|lectern|tabel|tabe|tble|deck table|gateleg table"
    ),
    "bed": (
        "cot|cradle|bassinet|toddler bed|trundle bed|murphy bed|captain bed|storage bed|adjustable bed|"
        "adjustable bed base|rollaway bed|folding bed|hospital bed|waterbed|wingback bed|low profile bed|bedroom set|"
        "bed with headboard|bed and mattress|twin over full bunk|california king bed|pallet bed|berth|place to sleep"
    ),
    "cabinet": (
        "chiffonier|chifforobe|semainier|apothecary cabinet|jewelry armoire|gun cabinet|tool chest|tool cabinet|"
        "corner cabinet|pie safe|dry bar|home bar|bar cart|kitchen trolley|lateral file|lockers|media center|"
        "entertainment centre|fireplace tv stand|tv table|single vanity|double vanity|double sink vanity|vanity base|"
        "over the toilet cabinet|closet system|drawers|dresser with mirror|combo dresser|changing table dresser|"
        "deck box|console cabinet|bedstand"
    ),
    "shelves": (
        "book stand|book tower|barrister bookcase|tree bookshelf|wine rack|plant shelf|wire shelving|wire rack|"
        "metal rack|utility rack|magazine rack|cd rack|media shelf|toy shelf|over the toilet shelf|closet shelves|"
        "wall rack|ledge|pigeonholes|whatnot|shoe tower|hexagon shelves|pipe shelves|wall unit|display rack|cubby"
    ),
    "lamp": (
        "tiffany lamp|lava lamp|salt lamp|touch lamp|oil lamp|hurricane lamp|clip lamp|magnifying lamp|novelty lamp|"
        "lamp set|table lamps|floor lamps|bedside light|standing light|task light|table lantern|luminaire|"
        "lamp with shade|lamp and shade|torchere"
    ),
    "vase": (
        "vase set|vases|ginger jar|decorative jar|decorative bottle|flagon|pitcher|krater|ikebana vase|"
        "hanging planter|wall planter|self watering planter|raised garden bed|raised planter|barrel planter|"
        "rail planter|plant pots|planters|terracotta pot|clay pot|bonsai pot|orchid pot|nursery pot|plant holder|"
        "vase of flowers|vase with flowers"
    ),
}
# What a description may call a seat or a table, whose parts then tell which it is
VAGUE = "thing|object|piece|piece of furniture:3|furniture:2|item|structure|one|model|unit|design|:5"
