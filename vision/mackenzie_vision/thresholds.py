"""The main limits that a die, a frame or a throw is held against, with what it trades. Cards have theirs in `cards/`.

Lengths are in die edges, times in seconds, and levels of brightness run from 0 to 255.
"""

# Is it a die? The finder proposes, and the pose network gives the chances `solid` and `whole`.
PROPOSED = -1.2
"""The finder's logit. Lower finds fainter dice, and costs time on things that are none."""
MAYBE_SOLID = 0.05
"""A taught symbol rescues a detection from here on. Lower lets in more of the symbols that are printed on cards."""
LIKELY_SOLID = 0.45
"""With a taught symbol, it can be sure. Lower risks playing a printed die."""
PLAINLY_SOLID = 0.93
"""It is a die whatever it shows. Lower asks about more knuckles and tokens, higher drops dice with an unknown face."""
CERTAINLY_SOLID = 0.985
"""It sets the size of a die in a picture without any taught symbol. Lower finds dice in the artwork of cards."""
WHOLE = 0.5
"""Nothing hides its top."""
SAME_PLACE = 0.6
"""Two detections that are nearer than this are one die. Dice that touch are 1 apart."""
SMALLEST_DIE = 28.0
"""In pixels. With fewer, symbols run together."""
SAME_SIZE = 1.3
"""The factor that a die may be off the size that was searched for. Beyond it, the search is made again."""
DIM = 110
"""A picture with nothing brighter is brightened for the finder."""

# Which face? Likeness runs up to 1.
FAMILIAR = 0.7
"""It is like a taught symbol. Lower takes an untaught one for it, higher asks more often."""
LEAD = 0.08
"""Over the next face. Lower confuses look-alikes, higher asks more often."""
TWIN = 0.8
"""It is just like a taught symbol: enough to outvote a label, rescue a detection, or believe a mirrored picture."""
CONTENDER = 0.3
"""Faces that are further behind get no second opinion, which is the slow one."""
INKED = 0.1
"""The log contrast below which a top has no symbol at all."""

# Does it lie flat, and in view?
COCKED = 0.33
"""How far it may lean unlike the taught dice, about 20°. Lower asks about flat dice whose sides are in shadow."""
COCKED_BY_SCATTER = 3.2
"""Where the taught dice themselves lean unevenly, the limit is this many times their usual oddness."""
IN_VIEW = 0.45
"""From its centre to the picture's border."""

# Which colour?
SURE_COLOUR = 0.95
"""The chance from which a colour is played. Lower misreads, higher asks more often."""
POSSIBLE_COLOUR = 0.03
"""Against the likeliest colour. Lower takes more of the player's own throws for unsure ones of his."""
EXPECTED_THROW = 0.7
"""The share of throws that have the expected colours. Higher reads his throw in stranger light, but may take a
stray white die for his grey one."""
NEW_LIGHT = (0.35, 0.14, 0.06)
"""How much brighter, warmer or greener, as a log, a light is worth remembering. Lower stores more of them."""
SAME_LIGHT = (0.5, 0.16, 0.08)
"""Taught dice share a light if their table differs by less. Higher blends lights, lower leaves few dice to each."""

# Has the picture changed?
CHANGE = 0.07
"""Of a pixel against its surroundings. Lower wakes the finder for nothing, higher misses a die of the table's tone."""
CHANGE_OVER_NOISE = 5.0
TREMOR = 0.55
"""Of the contrast around a pixel. A card's thin border changes by so much when the camera trembles by a pixel."""
BLINDING = 0.5
"""The change that a die makes. Noise that needs more leeway is named at once, since no throw would be noticed."""
CHANGED_PIXELS = 3
"""Of the small copy, in which a die covers about a hundred."""
RELIT = 0.06
"""The log change of a channel's mean that makes the table worth a new look."""
RESTLESS = 0.7
"""A place that has moved for this share of the last seconds, such as a screen's reflection, no longer counts."""

# Is a frame new, or the last one again? A codec polishes a repeated frame, but leaves its mean alone.
LIVE_DRIFT = 0.04
"""Of the mean level. Lower takes a frozen picture for resting dice, higher makes a very clean camera wait."""
LIVE_NOISE = 0.25
"""The same, for the mean change of a pixel."""

# Does a die rest?
SAME_LOOK = 0.85
"""The correlation with how it looked when it stopped. Lower misses a slow spin, higher never rests in noise."""
SAME_SYMBOL = 0.75
"""The same for its middle alone. Lower blends a face that it showed while tumbling into the one that it rests on."""
DRIFT = 0.5
"""How far it may shift meanwhile. Lower fails on a shaking mount, higher reads dice that are being carried."""
SEARCH_GAP = 0.15
"""Between two runs of the finder. Shorter costs battery, and longer than `REST` delays a roll."""
IDLE_GAP = 0.11
"""Between two frames of an idle table. Longer saves battery, and is late for dice that are set down."""
DOZE = 0.5
"""The same, for as long as a glimpse of each frame shows no change. Longer is late for a faint one."""
REST = 0.19
"""Shorter reads a die that is about to tip over, longer loses dice that are scooped up at once."""
REST_UNPROVEN = 0.6
"""When the frames may all be repeats. It is the longest stall that is ridden out."""
REST_IN_DOUBT = 0.45
"""Before an unsure die is worth a question."""
PATIENCE = 1.5
"""For more frames to settle a doubt. Longer rides out a hunting focus, and delays the question."""
LONGEST_SPIN = 4.0
"""What moves for longer holds up no roll."""
WARM_UP = 3.0
"""A camera may be too dark or blurred for so long to show the dice that lie there from the start."""
FAINTLY_THERE = 0.6
"""The correlation with the first frame from which a die lay there already."""
BLOB = (0.4, 3.5)
"""The least and most extent of a patch of change that could be dice with their shadows."""
SHADOW = 1.5
"""A thing that is nearer to a die may be its shadow."""

# Is it the die that lay there?
UNMOVED = 0.25
"""Nearer than this, a die that cannot be read, or whose colour is read anew, is the one from before."""
TURNED = 1.1
"""Between two values of `Pose.rotation`, about 17°. Lower plays a nudged die again, higher misses one thrown there."""
BUMP = 0.06
"""How much a bumped camera may turn or zoom, if only two dice show it."""
SAME_TABLE = 0.055
"""The log change of a pixel that has stayed as it was."""
BARE = 0.18
"""A place is bare if it is this close to the table around it. Higher forgets a hidden die, and plays it again."""

# What is wrong with the picture?
BLACK = 24
"""A frame with nothing brighter is passed over."""
DARK = 70
"""The brightest part of the dice. For a bare table, a little over half of it."""
BLURRED = 0.135
"""The steepest slopes on a die, as a share of its contrast."""
SMEARED = 0.105
"""The same, where dice begin to go unfound. Higher makes every roll of a soft camera wait for a sharper frame."""
NOISY = 0.12
"""The grain, as a share of the picture's level."""
REMINDER = 120.0
"""Before noise or a shaking camera is named again."""
BURNT_OUT = 246
GLARE_SHARE = 0.02
"""Of the picture, burnt out."""
STEEP = 0.62
"""The dice's lean, about 38°. Beyond it a side can pass for the top."""

# Has the camera moved?
CAMERA_CHECK = 0.45
"""Between two checks of a view that does not rest. Shorter costs battery, longer is late for the next throw."""
SAME_PATTERN = 0.55
"""The correlation from which two pictures show the same bit of table. Lower finds it in noise."""
LEAST_SUPPORT, WIDE_SUPPORT = 0.12, 0.2
"""Shares of the picture with the same pattern: from which it shows the same table, and from which it is the table
that has moved and not a thing on it."""
TEXTURE = 0.004
"""The usual log contrast of a table whose pattern is sure to be seen again. Lower relies on a codec's frozen noise."""
OTHER_COLOUR = 0.13
"""The log change of a pixel under an arm, or in another view. Lower takes a shadow for one."""
SMALLEST_ARM, LARGEST_ARM = 0.004, 0.4
"""Shares of the picture."""
AWAY = 30.0
"""An arm that stays for longer is furniture, and another view is the camera's new place."""
AREA_IN_VIEW = 0.9
"""The share of an area that must be in the picture, for what lies in it to be counted."""
ROW_IN_VIEW = 0.7, 0.1
"""The middle of a row that must be in the picture, as shares of its length and its width. Lower takes a row whose
last card is out of view for a short one."""
