"""Cuts a stream of audio into utterances and matches them. It has no clock: time is the length of audio so far."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from mackenzie_voice import thresholds
from mackenzie_voice.interrupting import Interruptions
from mackenzie_voice.matching import Matcher, PhraseMatch, Phrases
from mackenzie_voice.microphones import AudioChunk
from mackenzie_voice.sounds import RATE, Samples
from mackenzie_voice.vad import BLOCK, BLOCK_TIME, SpeechCollector


@dataclass(frozen=True)
class Expectation:
    """What to listen for."""

    phrases: Phrases
    by_name: Phrases | None = None
    """The phrases that count even when they directly follow unrelated talk, or interrupt the program."""
    may_go_on: Callable[[Any], bool] = lambda meaning: False
    """Whether a phrase with this meaning is often continued after a pause."""
    starts_another: Callable[[Any, Any], bool] = lambda old, new: False
    """Whether the new meaning is the old one with one more item in its list."""
    question: int = 0
    """The caller's number for the open question, by which it can tell a late answer."""
    is_asking: bool = False
    may_interrupt: bool = True
    """False while the program may be saying its own name."""


@dataclass(frozen=True)
class Utterance:
    match: PhraseMatch
    expectation: Expectation
    samples: Samples
    replaces: bool = False
    """True if this is the previous utterance together with its continuation."""

    @property
    def may_go_on(self) -> bool:
        meaning = self.match.meaning
        return self.match.unfinished if meaning is None else self.expectation.may_go_on(meaning)


class Recognizer:
    """Calls `fall_silent` as soon as it hears the program's name during playback, before that utterance has ended."""

    def __init__(
        self,
        matcher: Matcher,
        expectation: Callable[[], Expectation | None],
        fall_silent: Callable[[], None] = lambda: None,
    ) -> None:
        self.quiet_for = np.inf
        """Seconds of listening since the last utterance that was yielded."""
        self._matcher, self._current_expectation, self._fall_silent = matcher, expectation, fall_silent
        self._interruptions = Interruptions(self._begins_with_name, self._is_command)
        self._speech = SpeechCollector()
        self._partial_block = np.zeros(0, np.float32)
        self._since_playback = np.inf
        self._previous: Utterance | None = None
        self._since_previous = 0.0
        self._begin_utterance()

    @property
    def is_user_speaking(self) -> bool:
        """Whether somebody is saying what may be a phrase, or has only paused in one."""
        if self._previous and self._previous.may_go_on and self._since_previous < thresholds.PLAYBACK_DELAY:
            return True
        speech = self._speech
        return speech.has_speech and not self._unrelated_samples and speech.seconds < thresholds.LONGEST_PLAYBACK_DELAY

    def feed(self, chunk: AudioChunk, is_late: bool = False) -> Iterator[Utterance]:
        """Yields the utterances that end in this chunk, and have a meaning or are a miss. Act on each before the next.

        A caller that has fallen behind sets `is_late`, which saves the work of matching early.
        """
        samples = np.concatenate([self._partial_block, chunk.samples])
        blocks, self._partial_block = np.split(samples, [len(samples) - len(samples) % BLOCK])
        for block in blocks.reshape(-1, BLOCK):
            if utterance := self._feed_block(block, chunk.during_playback, is_late):
                self.quiet_for = 0
                yield utterance

    def finish(self) -> Iterator[Utterance]:
        """Ends the last utterance of a stream, by feeding silence."""
        return self.feed(AudioChunk(np.zeros(round((thresholds.MISS_DELAY + 0.5) * RATE), np.float32)))

    def _begin_utterance(self) -> None:
        self._speech.clear()
        self._expectation_at_start: Expectation | None = None
        self._candidate: Utterance | None = None
        self._matched_blocks = 0
        self._unrelated_samples = 0
        """The length of the utterance's start that has matched nothing."""
        self._is_cut_by_playback = self._is_interrupting = False

    def _feed_block(self, block: Samples, during_playback: bool, is_late: bool) -> Utterance | None:
        speech = self._speech
        self._since_playback = 0 if during_playback else self._since_playback + BLOCK_TIME
        if during_playback:  # What follows the program's reply continues nothing.
            self._previous = None
        is_muted = self._since_playback < thresholds.ECHO
        self._collect(block, is_muted)
        if not speech.has_speech:
            self.quiet_for += 0 if is_muted else BLOCK_TIME
            self._since_previous += BLOCK_TIME
            return self._miss_that_is_due()
        # Matching begins early in a pause, so that the result is ready when the pause proves to be the end.
        is_due = speech.pause >= (thresholds.PAUSE if is_late else thresholds.EARLY_MATCH)
        if is_due and self._matched_blocks != speech.speech_blocks:
            self._update_candidate()
        waits_long = self._candidate and self._candidate.may_go_on
        if speech.pause >= (thresholds.LONG_PAUSE if waits_long else thresholds.PAUSE):
            return self._end_utterance()
        if speech.seconds > thresholds.LONGEST_UTTERANCE:
            speech.keep_last(thresholds.LONGEST_UTTERANCE / 2)
            self._unrelated_samples = len(speech.samples)
        return None

    def _collect(self, block: Samples, is_muted: bool) -> None:
        """Adds the block to the utterance. During playback that is done only once the name has been called."""
        speech, had_speech = self._speech, self._speech.has_speech
        call = self._interruptions.feed(block, is_muted and not self._is_interrupting)
        if call:
            self._fall_silent()
            self._begin_utterance()
            self._is_interrupting, self._expectation_at_start = True, self._current_expectation()
            for each in call:
                speech.feed(each)
        elif self._is_interrupting:
            speech.feed(block, may_be_speech=not is_muted or self._interruptions.is_loud)
            self._is_interrupting = speech.has_speech
        else:
            self._is_cut_by_playback |= is_muted and had_speech and speech.pause < thresholds.EARLY_MATCH
            speech.feed(np.zeros_like(block) if is_muted else block)
            if speech.has_speech and not had_speech:
                self._expectation_at_start = self._current_expectation()
                self._is_cut_by_playback = self._since_playback < thresholds.ECHO + thresholds.CUT_START

    @property
    def _interrupting_phrases(self) -> Phrases | None:
        wanted = self._current_expectation()
        return wanted.by_name if wanted and wanted.may_interrupt else None

    def _begins_with_name(self, samples: Samples) -> bool:
        phrases = self._interrupting_phrases
        return phrases is not None and self._matcher.hears_name(samples, phrases)

    def _is_command(self, samples: Samples) -> bool:
        phrases = self._interrupting_phrases
        return phrases is not None and self._matcher.match(samples, phrases).meaning is not None

    def _end_utterance(self) -> Utterance | None:
        utterance = self._candidate
        if utterance and self._is_cut_by_playback:
            utterance = replace(utterance, match=replace(utterance.match, sure=False))
        self.quiet_for += self._speech.seconds
        self._previous, self._since_previous = utterance, self._speech.pause
        self._begin_utterance()
        if utterance:
            self._interruptions.forget()
        return utterance if utterance and utterance.match.meaning else None

    def _miss_that_is_due(self) -> Utterance | None:
        """A miss is yielded once, when the speaker has not gone on. Only an unfinished phrase still can."""
        missed = self._previous
        if missed is None or not missed.match.is_miss or self._since_previous < thresholds.MISS_DELAY:
            return None
        self._previous = replace(missed, match=PhraseMatch(unfinished=True)) if missed.match.unfinished else None
        return missed

    def _update_candidate(self) -> None:
        self._matched_blocks = self._speech.speech_blocks
        samples, unrelated = self._speech.samples, self._unrelated_samples
        # An answer belongs to the question that was open when it began, or else to one that has come up since.
        at_start = self._expectation_at_start
        expectation = at_start if at_start and at_start.is_asking else self._current_expectation()
        self._candidate = None
        if expectation and self._is_interrupting:
            missed = Utterance(PhraseMatch(named=True), expectation, samples)
            found = self._match_by_name(samples, expectation)
            self._candidate = found if found and (found.match.meaning or found.match.named) else missed
        elif expectation:
            if unrelated <= thresholds.SHORT_TALK * RATE:
                self._candidate = self._match_alone_or_continued(samples, expectation)
            if 0 < unrelated < len(samples) and not (self._candidate and self._candidate.match.meaning):
                self._candidate = _best(self._candidate, self._match_by_name(samples[unrelated:], expectation))
        if self._candidate is None:
            self._unrelated_samples = len(samples)

    def _match_by_name(self, samples: Samples, expectation: Expectation) -> Utterance | None:
        by_name = expectation.by_name and replace(expectation, phrases=expectation.by_name, is_asking=False)
        return self._match(samples, by_name) if by_name else None

    def _match_alone_or_continued(self, samples: Samples, expectation: Expectation) -> Utterance | None:
        """Matches the audio by itself, or as the rest of the previous utterance. The likelier is tried first."""
        alone = partial(self._match, samples, expectation)
        previous = self._previous if self._since_previous < thresholds.LONGEST_PAUSE else None
        if previous is None or len(previous.samples) > thresholds.LONGEST_UTTERANCE * RATE:
            return alone()
        continued = partial(self._match_continued, previous, samples)
        try_first, try_next = (
            (continued, alone) if previous.may_go_on and not previous.match.sure else (alone, continued)
        )
        first = try_first()
        if first and first.match.meaning and (first.match.sure or previous.match.unfinished):
            return first
        return _best(first, try_next())

    def _match_continued(self, previous: Utterance, samples: Samples) -> Utterance | None:
        joined = self._match(np.concatenate([previous.samples, samples]), previous.expectation)
        old, new = previous.match.meaning, joined.match.meaning if joined else None
        if joined is None or old is None:
            return joined
        if new is None:  # What has been understood is not missed because other talk follows it.
            return replace(joined, match=PhraseMatch(unfinished=True)) if joined.match.unfinished else None
        is_late_item = self._since_previous > thresholds.LIST_PAUSE and previous.expectation.starts_another(old, new)
        return None if new == old or is_late_item else replace(joined, replaces=True)

    def _match(self, samples: Samples, expectation: Expectation) -> Utterance | None:
        match = self._matcher.match(samples, expectation.phrases)
        match = replace(match, nearly_fits=match.nearly_fits and expectation.is_asking)
        return Utterance(match, expectation, samples) if match.meaning or match.unfinished or match.is_miss else None


def _best(*found: Utterance | None) -> Utterance | None:
    """A sure one before one that only has a meaning, and the first among equals."""
    return max(filter(None, found), key=lambda each: (each.match.sure, each.match.meaning is not None), default=None)
