"""What a furniture shop also sells, which is the hardest to tell from furniture."""

TEXTILES = (
    "rug|area rug|runner rug|outdoor rug|shag rug|jute rug|persian rug|carpet|carpet tiles|rug pad|doormat|door mat|"
    "welcome mat|bath mat|bath rug|kitchen mat|floor mat|yoga mat|play mat|stair treads|cowhide|sheepskin|curtains|"
    "curtain panel|blackout curtains|sheer curtains|drapes|valance|blinds|roller shade|roman shades|window shades|"
    "shutters|shower curtain|shower liner|towel|bath towels|hand towel|beach towel|dish towel|washcloth|bathrobe|"
    "pillow|throw pillow|accent pillow|lumbar pillow|body pillow|floor pillow|pillow cover|pillow insert|pillowcase|"
    "sham|cushion|outdoor cushions|blanket|throw blanket|throw|weighted blanket|quilt|quilt set|comforter|"
    "comforter set|duvet|duvet cover|coverlet|bedspread|bedding|bedding set|sheets|sheet set|fitted sheet|mattress|"
    "memory foam mattress|hybrid mattress|air mattress|mattress topper|mattress pad|mattress protector|box spring|"
    "sleeping bag|tablecloth|placemats|napkins|apron|oven mitt|tapestry|slipcover|fabric by the yard|mosquito net"
)
DECOR = (
    "mirror|wall mirror|floor mirror|full length mirror|vanity mirror|bathroom mirror|wall art|canvas art|"
    "canvas print|painting|framed print|poster|photograph|wall decal|wall sticker|wall hanging|wall sculpture|"
    "wall sign|plaque|neon sign|wallpaper|peel and stick wallpaper|mural|picture frame|photo frame|photo album|"
    "shadow box|clock|wall clock|alarm clock|grandfather clock|mantel clock|candle|scented candles|candle holder|"
    "candlesticks|candelabra|votive|tealight holder|candle lantern|diffuser|sculpture|statue|figurine|bust|bookends|"
    "decorative tray|serving tray|decorative box|jewelry box|music box|snow globe|world globe|hourglass|ornament|"
    "wreath|garland|christmas tree|tree skirt|stockings|nutcracker|nativity set|inflatable|banner|artificial plant|"
    "faux tree|fake flowers|flower arrangement|bouquet|succulents|live plant|topiary|pampas grass|basket|"
    "wicker basket|storage bin|storage box|crate|hamper|laundry basket|trash can|waste basket|recycling bin|"
    "room divider|folding screen|coat rack|coat hooks|wall hooks|hangers|key holder|umbrella stand|magazine holder|"
    "bulletin board|chalkboard|whiteboard|calendar|easel|mannequin|dream catcher|wind chimes|piggy bank|ashtray|"
    "paperweight|doorstop|cross|letters|decoration|accessories"
)
FIXTURES = (
    "chandelier|crystal chandelier|pendant light|pendant|island pendant|kitchen island lighting|ceiling light|"
    "flush mount|semi flush mount light|wall sconce|sconces|wall light|vanity light|bathroom light fixture|"
    "track lighting|recessed lighting|under cabinet lighting|string lights|fairy lights|led strip|light bulb|"
    "led bulbs|night light|flashlight|flood light|spotlight|path lights|solar lights|porch light|outdoor wall lantern|"
    "post light|street light|ceiling fan|ceiling fan with light|light switch|dimmer|switch plate|outlet cover|"
    "extension cord|doorbell|thermostat|smoke detector|faucet|kitchen faucet|bathroom faucet|tub filler|sink|"
    "kitchen sink|vessel sink|farmhouse sink|pedestal sink|undermount sink|drain|toilet|toilet seat|bidet|bathtub|"
    "clawfoot tub|shower|shower head|shower door|shower system|shower valve|shower caddy|shower rod|towel bar|"
    "towel ring|towel rack|towel warmer|robe hook|grab bar|toilet paper holder|toilet brush|soap dispenser|soap dish|"
    "toothbrush holder|tissue box|plunger|door|barn door|front door|sliding door|screen door|garage door|door knob|"
    "door handle|door lever|deadbolt|door knocker|barn door hardware|hinges|knobs|pulls|drawer pulls|drawer slides|"
    "handles|brackets|casters|screws|nails|curtain rod|finial|window|window film|tile|floor tile|subway tile|"
    "mosaic tile|backsplash|wall panels|ceiling tiles|flooring|vinyl plank flooring|hardwood flooring|laminate|"
    "molding|baseboard|corbel|countertop|paint|wood stain|grout|lumber|railing|baluster|vent cover|radiator|fireplace|"
    "electric fireplace|fireplace screen|fireplace tools|mantel|wood stove|house numbers|mailbox|safe|step ladder|"
    "ladder|tv mount|monitor arm"
)
APPLIANCES = (
    "refrigerator|fridge|mini fridge|freezer|wine cooler|ice maker|oven|stove|gas range|cooktop|range hood|microwave|"
    "dishwasher|washing machine|washer and dryer|toaster|toaster oven|air fryer|blender|stand mixer|food processor|"
    "juicer|coffee maker|espresso machine|coffee grinder|kettle|slow cooker|rice cooker|waffle maker|water dispenser|"
    "water heater|vacuum cleaner|mop|broom|iron|ironing board|drying rack|sewing machine|fan|heater|air conditioner|"
    "humidifier|air purifier|television|tv|monitor|printer|speaker|radio|record player|projector|charger|"
    "charging station|usb port|hair dryer|bathroom scale|treadmill|exercise bike|frying pan|skillet|saucepan|"
    "stock pot|cooking pot|pots and pans|dutch oven|wok|cookware set|baking sheet|cake pan|casserole dish|bakeware|"
    "mixing bowl|colander|cutting board|knife|knife set|fork|spoon|flatware|silverware|utensils|spatula|whisk|"
    "rolling pin|can opener|measuring cups|plate|dinner plates|dinnerware set|dishes|cereal bowl|salad bowl|platter|"
    "cake stand|mug|coffee mugs|teacup|tea set|coffee pot|drinking glasses|wine glasses|tumbler|water bottle|"
    "beer bottle|decanter|ice bucket|cocktail shaker|cup holder|coasters|canisters|cookie jar|spice jars|"
    "food containers|bread box|butter dish|salt and pepper shakers|napkin holder|paper towel holder|dish rack|"
    "utensil holder|lunch box|cooler|bucket"
)
# And for children and pets
OUTDOORS = (
    "grill|gas grill|barbecue|smoker|pizza oven|fire pit|chiminea|patio heater|patio umbrella|umbrella base|gazebo|"
    "pergola|awning|canopy tent|shade sail|shed|greenhouse|fence|gate|privacy screen|trellis|arbor|garden edging|"
    "stepping stones|deck tiles|artificial grass|fountain|bird bath|bird feeder|birdhouse|garden gnome|garden statue|"
    "garden flag|weathervane|sundial|hose|hose reel|sprinkler|watering can|rain barrel|composter|potting soil|seeds|"
    "lawn mower|log holder|bike rack|swimming pool|pool float|hot tub|sauna|hammock|trampoline|swing set|slide|"
    "sandbox|playhouse|play kitchen|dollhouse|rocking horse|ride on toy|stuffed animal|teepee|baby gate|baby monitor|"
    "diaper pail|dartboard|basketball hoop|pool cue|board game|dog bed|pet bed|cat bed|dog crate|dog house|dog bowl|"
    "kennel|pet gate|pet stairs|cat tree|scratching post|litter box|bird cage|aquarium|fish tank|chicken coop|"
    "rabbit hutch|tool box"
)

# What is named after a kind of furniture but is not one: "chair cushions". For each kind, its short names and these.
FOR_ANY = (
    "cover|covers|parts|replacement parts|hardware|hardware kit|accessories|protector|legs|replacement legs|feet|"
    "screws|bolts|brackets|paint|polish|cleaner|repair kit|decor|decorations|stickers|assembly instructions|keychain"
)
ACCESSORIES = {
    "chair": (
        "chair:5|sofa:2|couch:2|bench|stool|recliner|loveseat|futon|ottoman|sectional|chaise|seat",
        "cushion:3|cushions:4|pad:2|pads:3|slipcover:3|slipcovers|cover:3|mat|pillows|pillow|throw|casters|wheels|"
        "glides|leg caps|sash|arm covers|seat covers|rail molding|gas cylinder|upholstery fabric|springs",
    ),
    "table": (
        "table:6|desk:4|dining table|coffee table|pool table:0.4",
        "runner:4|cloth:3|linens|mats|mat|pad:2|skirt|centerpiece|clock|fan|organizer:2|calendar|numbers|setting|leaf|"
        "tray|blotter|grommet|saw|salt|napkins|umbrella|book|sign|mirror|felt|name plate|tennis paddle",
    ),
    "bed": (
        "bed:8|crib:2|daybed|bunk bed|king bed|twin bed|queen bed",
        "sheets:4|sheet set|skirt:3|pillows:2|pillow|linen|spread|throw|blanket|quilt|comforter|bedding:2|mattress:2|"
        "risers|slats|rails|tray|curtains|tent|bumper|mobile|topper|bug spray|ladder|wedge",
    ),
    "cabinet": (
        "cabinet:7|dresser:2|drawer:2|wardrobe|closet|cupboard|vanity",
        "pulls:4|pull:2|knobs:4|knob:2|handles:3|handle|hinges:2|locks|latch|liner|lights|lighting|doors|door|"
        "dividers|rod|hangers|tray|slides|molding|scarf|backplate|faucet|light",
    ),
    "shelves": (
        "shelf:7|bookshelf|bookcase|shelving",
        "brackets:4|bracket:2|liner:3|pins|supports|dividers|labels|paper|baskets|bins|speakers|clips|anchors|lights|"
        "ornaments|sitter",
    ),
    "lamp": (
        "lamp:8|table lamp|floor lamp|light",
        "shade:5|shades:3|bulb:2|bulbs:2|finial|harp|cord|socket|switch|dimmer|oil|wick|timer|wiring kit|post",
    ),
    "vase": (
        "vase:4|planter:3|plant pot|flower pot",
        "filler:3|fillers|liner:2|liners|saucers|hooks|hanger|soil|beads|gems|brush|insert|flowers|stakes",
    ),
}
FOR_FURNITURE = (
    "lampshade|lampshades|headboard|footboard|bedskirt|furniture pads|furniture cover|furniture legs|hairpin legs|"
    "seat cushion|car seat|booster seat|seat belt|bicycle seat"
)
