"""Every limit of listening, with what it trades. `python -m benchmarks.hearing --tuning` shows their effect."""

# Finding speech. Times are in seconds.
SPEECH_STARTS, SPEECH_GOES_ON = 0.4, 0.2
"""The detector's probability. Lower finds softer speech, and wakes Whisper for more noises."""
SHORTEST_SPEECH = 0.06
BEFORE_SPEECH, AFTER_SPEECH = 0.3, 0.3
"""Sound that is kept around the speech, since the detector misses soft consonants."""
LONGEST_PHRASE = 20.0

# Pauses
FIRST_LOOK = 0.35
"""Matching starts this far into a pause. Sooner answers sooner, and wastes work on more commas."""
PAUSE, LONG_PAUSE = 0.75, 1.1
"""A phrase has ended after the first, or after the second if it often has more to come. The answer waits this long."""
HE_WAITS = 2.0
"""He keeps quiet for this long after such a phrase, because he is deaf while he speaks."""
LONGEST_HOLD = 10.0
"""He interrupts anyone who talks for longer."""
LONGEST_PAUSE = 5.0
"""Up to here, a phrase can go on although it has been played."""
LIST_PAUSE = 1.4
"""The same for the next item of a list, which could as well be a new phrase."""
SHORT_TALK = 2.5
"""A start that matches nothing, but is no longer than this, may have been misheard for lack of what follows."""

# His own voice
ECHO = 0.15
"""Deafness lasts this much longer than his speech. Longer cuts off more quick answers."""
CUT_START = 0.15
"""Speech that is there this soon afterwards may have lost its start, and is never sure."""

# Matching. `search.py` and `matching.py` explain the measures.
MOST_STRAIN, MOST_ODDNESS = 8.0, 3.9
"""Beyond these, a sound is no phrase. Higher asks about more mumbled answers, and about more talk in the room."""
SURE_STRAIN = 3.5
SURE_ODDNESS, SURE_SHARE = {"en": 2.9, "de": 2.2}, {"en": 0.8, "de": 0.96}
"""Stricter asks more often, and is wrong less often. Whisper knows less German, and copies more from the prompt."""
RARE = 1.5
"""What each mark of rarity in the grammar takes from a likelihood."""
WORD_BONUS = 0.5
"""What each word adds to it, since Whisper leaves out more words than it invents."""
CLEAR_SHARE, HOPELESS_ODDNESS = 0.95, 5.0
"""Beyond these, the time for a second hearing is saved."""
RIVALS, FARTHEST_RIVAL = 5, 6.0
"""How many texts are followed at once, and how far behind the best. More take longer."""
SPARE_TIME, SLOWEST_LETTER = 1.7, 0.2
"""A phrase takes at most the first, and the second for each letter."""
