"""The thresholds of speech recognition, with what each trades. Times are in seconds.

`python -m benchmarks.hearing --tuning` shows their effect.
"""

from typing import NamedTuple


class Beam(NamedTuple):
    size: int
    margin: float
    """How far a score may lie below the best."""


# Voice activity detection
SPEECH_STARTS, SPEECH_GOES_ON = 0.4, 0.2
"""The detector's probability of speech. Lower finds softer speech, and runs Whisper on more noises."""
DETECTOR_LIFE = 4.0
"""The detector is reset in the first pause after this time. Its state drifts in noise, until it misses most speech.
Sooner takes more noises for speech."""
SHORTEST_SPEECH = 0.06
SPEECH_PADDING = 0.3
"""Audio that is kept before and after speech, since the detector misses soft consonants."""
LONGEST_UTTERANCE = 20.0

# Finding the end of an utterance
EARLY_MATCH = 0.35
"""Matching starts this far into a pause. Sooner answers sooner, and wastes work on pauses within a sentence."""
PAUSE, LONG_PAUSE = 0.75, 1.1
"""The silence that ends an utterance. The long one applies to a phrase that often has more to come."""
PLAYBACK_DELAY = 2.0
"""After such a phrase the program keeps quiet for this long, because it hears only its name while it speaks."""
LONGEST_PLAYBACK_DELAY = 10.0
"""The program interrupts anyone who talks for longer."""
LONGEST_PAUSE = 5.0
"""Speech within this time can still extend the previous utterance, although that has been acted on."""
LIST_PAUSE = 1.4
"""The same limit for the next item of a list. It is shorter, since the item could as well be a new phrase."""
MISS_DELAY = 1.3
"""What was not understood is reported after this pause. Sooner breaks in on more people who hesitate."""
SHORT_TALK = 2.5
"""Speech that matched nothing is tried again with what follows it, if it is no longer than this."""

# The program's own voice
ECHO = 0.15
"""Audio is ignored for this long after playback. Longer cuts off more quick answers."""
CUT_START = 0.15
"""Speech that begins this soon after that may have lost its start, and is never sure."""
LOUDER_THAN_PLAYBACK, SHORTEST_CALL = 3.0, 0.38
"""A call lies so many decibels above the usual level of playback, for so long. Less lets its own voice through."""
NAME_TIME, NAME_TRIES = 0.8, 2
"""The name is listened for after this much of a call, and again after as much more."""
LEAST_NAME_SCORE = -16.0
"""The name's log probability with a prompt, plus that without. Lower lets other talk stop the program."""
CLEAR_NAME_SCORE = -13.0
"""The same while it is silent. With this score it has been called, whatever the transcript says."""
CALL_PAUSE, LONGEST_CALL = 0.6, 8.0

# Matching. `Hypothesis` in search.py and `PhraseMatch` in matching.py define the measures.
NO_SPEECH = 0.6
"""Whisper's own probability that a sound is no speech. Beyond it nothing is searched, which spares most clatter."""
CLEAR_SPEECH, NO_SPEECH_COST = 0.3, 12.0
"""What that probability has above the first raises the token cost by this factor. Lower hears "yes" in a murmur."""
MAX_LOGIT_GAP, MAX_TOKEN_COST = 8.0, 3.9
"""Beyond these, an utterance matches nothing. Higher asks about more mumbled answers, and more talk in the room."""
LEAST_POSTERIOR, GUESS_TOKEN_COST = 0.5, 2.6
"""A meaning below the first is a mere guess, and has the second as its limit."""
SURE_LOGIT_GAP = 3.5
SURE_TOKEN_COST, SURE_POSTERIOR = {"en": 2.9, "de": 2.2}, {"en": 0.8, "de": 0.96}
"""Stricter asks more often, and is wrong less often. Whisper knows less German, and copies more from the prompt."""
RARITY_PENALTY = 1.5
"""What each `~` in the grammar takes from a beam score."""
WORD_BONUS = 0.5
"""What each word adds to a beam score, since Whisper leaves out more words than it invents."""
CLEAR_POSTERIOR, HOPELESS_TOKEN_COST = 0.95, 5.0
"""A match that is this clear, or this poor, is not decoded a second time."""
MISS_TOKEN_COST = 2.9
"""A transcript with no meaning is believed up to this. Higher says "Sorry?" to more noises."""
BEAM, FREE_BEAM = Beam(5, 6.0), Beam(3, 4.0)
"""For hypotheses that keep to the grammar, and for those that have left it. Larger ones take longer."""
SPARE_TIME, SLOWEST_LETTER = 1.7, 0.2
"""An utterance may last for the spare time, and this much more for each letter of its text."""

# Words outside the grammar
FREE_RARITY = 1.5
"""Leaving the grammar counts like so many `~`."""
FREE_TOKENS = 16
"""How many of Whisper's likeliest next tokens are tried."""
STRANGE_WORD, STRANGE_PAIR = 3.0, 0.5
"""What an unexpected word takes from a score, and an expected one in an unexpected place. Higher mends more
misheard words, and bends more talk into a phrase."""
CLEAR_STRANGENESS = 0.5
"""A transcript that has lost more may hold a misheard word, and is decoded a second time."""
MAX_STRANGENESS = 14.0
"""A transcript that has lost more is given up as other talk. Higher spends more time on talk."""
