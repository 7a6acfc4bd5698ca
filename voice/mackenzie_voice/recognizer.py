"""Turns a stream of sound into phrases. It has no thread and no clock: time is the sound that it has been given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mackenzie_voice import thresholds
from mackenzie_voice.matching import Matcher, PhraseMatch, Phrases
from mackenzie_voice.microphones import AudioChunk
from mackenzie_voice.sounds import RATE, Samples
from mackenzie_voice.vad import BLOCK, BLOCK_TIME, SpeechFinder


@dataclass(frozen=True)
class Expectation:
    """What to listen for."""

    phrases: Phrases
    amid_talk: Phrases | None = None
    """Those that count even right after other talk."""
    may_go_on: Callable[[str], bool] = lambda meaning: False
    """Whether a phrase with this meaning often has more to come."""
    starts_another: Callable[[str, str], bool] = lambda old, new: False
    """Whether the new meaning makes a longer list of the old one."""
    question: int = 0
    """Comes back with what was said."""
    is_asking: bool = False


@dataclass(frozen=True)
class Utterance:
    match: PhraseMatch
    expectation: Expectation
    samples: Samples
    replaces: bool = False
    """It is the phrase before, which has gone on after a pause."""


class Recognizer:
    def __init__(self, matcher: Matcher, wanted: Callable[[], Expectation | None]) -> None:
        self.quiet_for = np.inf
        """Seconds of listening since the last phrase that meant something."""
        self._matcher, self._wanted = matcher, wanted
        self._finder = SpeechFinder()
        self._left_over = np.zeros(0, np.float32)
        self._since_drowned = np.inf
        self._last: Utterance | None = None
        self._last_age = 0.0
        self._begin_phrase()

    @property
    def is_user_speaking(self) -> bool:
        """Somebody is in the middle of what may be a phrase, or has only paused."""
        pauses = self._last is not None and self._last_age < thresholds.HE_WAITS and self._goes_on(self._last)
        speaks = self._finder.has_speech and not self._talk and self._finder.seconds < thresholds.LONGEST_HOLD
        return pauses or speaks

    def feed(self, piece: AudioChunk, is_late: bool = False) -> Iterator[Utterance]:
        """Each phrase must have had its effect before the next is asked for. `is_late` saves the early looks."""
        samples = np.concatenate([self._left_over, piece.samples])
        whole = len(samples) - len(samples) % BLOCK
        self._left_over = samples[whole:]
        for block in samples[:whole].reshape(-1, BLOCK):
            if said := self._hear_block(block, piece.during_playback, is_late):
                yield said

    def finish(self) -> Iterator[Utterance]:
        return self.feed(AudioChunk(np.zeros(round((thresholds.LONG_PAUSE + 0.5) * RATE), np.float32)))

    def _begin_phrase(self) -> None:
        self._finder.forget()
        self._wanted_at_start: Expectation | None = None
        self._guess: Utterance | None = None
        self._looked_at = 0
        """Blocks of speech, at the last look."""
        self._talk = 0
        """Samples at the phrase's start that were found to be other talk."""
        self._is_cut = False

    def _hear_block(self, block: Samples, during_playback: bool, is_late: bool) -> Utterance | None:
        finder, was_speaking = self._finder, self._finder.has_speech
        self._since_drowned = 0 if during_playback else self._since_drowned + BLOCK_TIME
        if during_playback:  # What comes after his reply is a new phrase.
            self._last = None
        is_deaf = self._since_drowned < thresholds.ECHO
        self._is_cut |= is_deaf and was_speaking and finder.pause < thresholds.FIRST_LOOK
        finder.feed(np.zeros_like(block) if is_deaf else block)
        if not finder.has_speech:
            self.quiet_for += BLOCK_TIME * (not is_deaf)
            self._last_age += BLOCK_TIME
            return None
        if not was_speaking:
            self._wanted_at_start = self._wanted()
            self._is_cut = self._since_drowned < thresholds.ECHO + thresholds.CUT_START
        is_due = finder.pause >= (thresholds.PAUSE if is_late else thresholds.FIRST_LOOK)
        if is_due and self._looked_at != finder.spoken_blocks:
            self._look()
        waits_long = self._guess is not None and self._goes_on(self._guess)
        if finder.pause >= (thresholds.LONG_PAUSE if waits_long else thresholds.PAUSE):
            return self._end_phrase()
        if finder.seconds > thresholds.LONGEST_PHRASE:
            finder.forget_start()
            self._talk = len(finder.phrase)
        return None

    def _goes_on(self, said: Utterance) -> bool:
        meaning = said.match.meaning
        return said.match.unfinished if meaning is None else said.expectation.may_go_on(meaning)

    def _end_phrase(self) -> Utterance | None:
        said = self._guess
        if said and self._is_cut:
            said = replace(said, match=replace(said.match, sure=False))
        if said and said.match.meaning:
            self.quiet_for = 0
        self._last, self._last_age = said, self._finder.pause
        self._begin_phrase()
        return said

    def _look(self) -> None:
        """Matching begins early in a pause, so that the answer is ready when the pause has proved to be the end."""
        self._looked_at, samples = self._finder.spoken_blocks, self._finder.phrase
        # An answer belongs to the question that was open when it began, or else to one that has come up since.
        asked = self._wanted_at_start
        wanted = asked if asked and asked.is_asking else self._wanted()
        self._guess = None
        if wanted and self._talk <= thresholds.SHORT_TALK * RATE:
            self._guess = self._with_last(samples, wanted)
        if self._guess is None and 0 < self._talk < len(samples) and wanted and wanted.amid_talk:
            self._guess = self._matched(samples[self._talk :], replace(wanted, phrases=wanted.amid_talk))
        if self._guess is None:
            self._talk = len(samples)

    def _with_last(self, samples: Samples, wanted: Expectation) -> Utterance | None:
        """The sound by itself, or as the rest of the phrase before. What is likelier is tried first."""
        alone = partial(self._matched, samples, wanted)
        last = self._last if self._last_age < thresholds.LONGEST_PAUSE else None
        if last is None or len(last.samples) > thresholds.LONGEST_PHRASE * RATE:
            return alone()
        joined = partial(self._joined, last, samples)
        first, second = (joined, alone) if self._goes_on(last) and not last.match.sure else (alone, joined)
        one = first()
        if one and one.match.meaning and (one.match.sure or last.match.unfinished):
            return one
        tries = filter(None, (one, second()))
        return max(tries, key=lambda said: (said.match.sure, said.match.meaning is not None), default=None)

    def _joined(self, last: Utterance, samples: Samples) -> Utterance | None:
        said = self._matched(np.concatenate([last.samples, samples]), last.expectation)
        old, new = last.match.meaning, said.match.meaning if said else None
        if said is None or old is None or new is None:
            return said
        is_late = self._last_age > thresholds.LIST_PAUSE and last.expectation.starts_another(old, new)
        return None if new == old or is_late else replace(said, replaces=True)

    def _matched(self, samples: Samples, wanted: Expectation) -> Utterance | None:
        match = self._matcher.match(samples, wanted.phrases)
        return Utterance(match, wanted, samples) if match.meaning or match.unfinished else None
