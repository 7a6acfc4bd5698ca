"""Every limit by which cards are judged, each with what it trades.

Lengths on a card are pixels of its face, which is 160 wide. Differences are shares of the card's contrast.
"""

# Outlines. Strengths are slopes, and lengths are pixels, in a picture that is at most 960 wide.

EDGE_STRENGTHS = 45, 80, 130, 200, 300
"""Each is searched in turn. Weak ones find pale cards, and strong ones see through the grain of wood."""
FAINT_EDGE = 18
"""Enough to fit a side to. Lower finds a card by its shadow, and fits noise."""
CLEAR_EDGE = 40
"""Enough to prove a line. Lower takes cloth for lines."""
TINT_GAIN = 4
"""How much more a change of tint counts between pale things. Higher finds white on paler wood, and colour noise."""
STRAIGHT = 1.6
"""How far an edge may stray from its side. Higher takes bent cards, and other things."""
LINE_SEEN = 0.55
"""The share of a line that must show. Lower bears more dice on the edge, and invents lines."""
FOUR_SIDED = 0.85
"""The share of its four corners that a shape must fill. Lower bears more dents, and takes round things."""
LONGEST_SEEN = 2.4
"""Length by width of a taught card. Higher bears more slant, and costs comparisons."""

# Places, as shares of an outline.

SAME_PLACE = 0.06
"""Of its length. Higher takes a nudged card for an old one; lower takes a shaking camera for a new card."""
SEARCH_ROOM = 0.35
"""Kept around a card that is cut from its picture, by its size. Less leaves too little to find its outline again."""
OVERLAP = 0.5
"""Outlines that share more are one card. Higher finds stacked cards, and one card twice."""
WHOLE_CARD = 0.8
"""A card without its border still has this much of its area."""
MOST_OF_A_CARD = 0.45
"""A stored part that is smaller is a box, and names nothing. Higher also gives up a court card's frame."""

# Unknown cards, as against dice, trays and boxes in the print.

LEAST_WIDTH = 75
"""Pixels across a card. With fewer, one digit looks like another."""
CARD_SHAPE = 1.15, 1.95
"""Length by width. A wider range bears more slant, and takes a die or a pair of dice."""
TAPER = 1.45
"""The ratio of opposite sides. Higher bears a closer camera, and takes shapes in artwork."""
CORNER_GAP = 0.035
"""How far a corner may be rounded off, by the width. Higher takes dice; lower loses playing cards."""
LEAST_PRINT = 0.004
"""The share of pixels on an edge. Higher loses aces; lower takes an empty tray."""
PLAIN_TINT, PLAIN_SHARE = 0.1, 0.7
"""Something is plain if this share has one tint. Laxer loses cards with quiet artwork; stricter takes trays."""
PALE = 0.65
"""Paper, by the palest thing around. Lower takes grey trays for aces, and glints for ink."""
LARGE = 0.33
"""The share of a picture from which a thing is rather a tray or a mat. Lower loses close-ups of plain cards."""
SIZE_RANGE = 2.5
"""The ratio of two cards' areas. Higher bears more slant, and takes clutter."""
SAME_SIZE = 0.12
"""Between neighbours in a row. Higher takes a card's picture and its text box for two cards."""
BOX_SPAN = 0.55
"""The share of a card that a printed box runs across. Lower takes a card in a small tray for a box."""
SKEW = 0.08
"""How far a box may be from parallel or centred. Higher takes a card on a mat for a box."""
BORDER = 0.12
"""How far outside a box its card's edge is looked for. Higher takes a mat's frames for that edge."""
TEXT_BOX = 0.6
"""The share of paper from which a stored face may be a text box. Lower only guesses cards between a mat's lines."""
SQUARE = 0.2
"""How far dice in a heap may be from squares. Higher takes cards with grids for heaps."""

# Finding taught cards.

FEATURE_CONTRAST = 0.015
"""Lower finds features in soft artwork, and in noise."""
FEATURE_LIKENESS = 0.88
"""Lower lets blurred features vote, and strangers."""
VOTE_SPREAD = 0.3
"""How far votes for one card may differ, by its width. Higher bears more slant, and joins neighbours."""
FEWEST_VOTES = 4
"""Lower finds cards with little print, and costs comparisons."""
LEAST_STRAY_PRINT = 60
"""Pixels of edge outside all cards that start the slow search by print. Higher misses a faint card."""
SHORTLIST, WORTH_COMPARING, NEAR_BEST = 6, 0.3, 0.85
"""How many cards are compared, and how like their thumbnails must be: at all, and by the best. Time against misses."""
FEWEST_LANDMARKS, LANDMARK_ERROR = 8, 32
"""How many points must be found again, within how many grey levels. Laxer aligns covered cards, and strangers."""

# Comparing.

RIM = 7
"""The edge of a face, where a sleeve or the table shows. Wider misses symbols at the edge."""
EQUALLY_SHARP = 1.1
"""Lower blurs the sharper picture more, which hides small differences; higher takes blur for one."""
SAME = 0.3
"""The largest difference on a symbol. Higher takes a 3 for an 8; lower loses small and noisy cards."""
LEAD = 0.05
"""By how much the best card must beat another that agrees. Lower names more, on less evidence."""
FAINT = 0.2
"""The least difference that makes a blot. Lower finds grey dice on grey artwork, and uneven light."""
FAINT_PRINT = 0.06, 0.13
"""The least sharp difference, in a clean picture and in a noisy one. Lower finds faint symbols, and foil."""
STANDS_OUT = 2.6
"""An edge, by what is usual on the card. Lower takes artwork and noise for symbols."""
RELATED, SAME_PATTERN = 0.5, 0.85
"""The correlation of the print, for a card of the kind and for the card itself. Lower bears blur, and strangers."""
WELL_KNOWN = 0.9
"""The same, for a card to be passed over in teaching. Lower leaves one with like artwork without its own picture."""
WASHED_OUT = 0.25
"""The contrast that glare must leave. Lower trusts print that can hardly be seen."""
SPECK = 12
"""So few pixels are noise. Higher misses a changed stroke."""

# Symbols, and things that lie on a card. Widths include a margin of blur.

SYMBOL_EDGE = 0.1, 0.35
"""A symbol's edge, on quiet artwork and on busy artwork. Lower gives more guesses in place of names."""
BOLD_EDGE = 0.45
"""A bare digit's edge. Lower takes fine print for symbols."""
NARROWEST_SYMBOL, NARROWEST_PATCH = 13, 17
"""A bold symbol, and a faint one. Lower takes holograms for symbols; higher misses one tepee more."""
LARGE_SYMBOL = 23
"""A card with none so wide is known by its artwork and text. Lower takes details of a picture for symbols."""
SHORTEST_LINE = 111
"""A longer edge is a frame. Lower loses rows of boxes."""
EDGED, SOLID = 0.9, 0.75
"""How much of a faint symbol's rim is sharp, and how much of its hull it fills. Lower takes glints for symbols."""
NARROWEST_OCCLUDER, WIDEST_SYMBOL = 32, 48
"""Between these, colour and area tell a thing from a symbol. Lower takes a look-alike's symbol for a die."""
INKED, LARGER = 0.12, 1.65
"""A symbol's least share of paper, and its most area by the square on the card's widest. Laxer loses white dice."""
DETAIL_LEFT = 0.35
"""With less, a symbol is missing and not covered. Higher denies a guess under a plain thing."""
COVER_MARGIN = 4
"""Around a thing, for its shadow. Wider hides more."""

# What is hidden.

MOST_HIDDEN, MOST_COVERED = 0.45, 0.22
"""Of a face: hidden in any way, for a guess; and covered, for a name. Higher takes other artwork for a cover."""
A_THING = 0.2
"""Of a face: what a die or a glint covers. Higher takes a look-alike's other route for something that lies on it."""
HARMLESS_COVER = 0.02
"""Of a face that is to be stored. Higher stores fingers."""
MOSTLY = 0.65
"""With so much of its place hidden, a symbol could lie there unseen. Lower gives more guesses."""
SAME_LAYOUT = 0.42
"""The correlation of two cards' symbols. Lower gives more guesses; higher learns the layout from fewer cards."""
ENOUGH_LAYOUTS, SYMBOL_PITCH = 8, 26
"""With fewer cards of a layout, a symbol is feared in each corner and this near to any other. Higher guesses more."""

# Changes between two pictures.

SHAKE = 6
"""Pixels by which the camera may have moved. Higher takes a moved card for a moved camera."""
CHANGED = 0.1
"""As a ratio of brightness. Lower sees a pale card on a pale table, and shadows."""
CHANGED_SHARE = 0.4
"""Of a place where a card was laid. Lower takes a few dice for one."""
SIDE_SEEN = 0.7
"""The share of each side that must be an edge for a card to be learned. Lower stores a die that lies beside it."""
NEW_OUTLINE = 0.35
"""The share of its edges that were not there before. Lower takes a mat's frames; higher loses cards in a row."""
