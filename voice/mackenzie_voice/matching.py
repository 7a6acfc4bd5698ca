"""Finds what an utterance means among the things on offer, if anything, and how sure that is.

A transcript that keeps to the grammar has its meaning from there. The caller reads any other. All compete alike.

A prompt of sample phrases lets Whisper hear rare words, but also makes it hear them where they are not. So the
best text is scored again with no prompt. A close case is decoded twice, with another prompt and no noise reduction.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from mackenzie_models.whisper import Decoding, EncoderInput, Whisper
from mackenzie_voice import thresholds
from mackenzie_voice.grammar import GrammarState
from mackenzie_voice.install import VOCABULARY, WEIGHTS
from mackenzie_voice.search import Hypothesis, Search, chance_of_no_speech, log_prob_after, logit_gap_after
from mackenzie_voice.sounds import RATE, Samples
from mackenzie_voice.spectrum import window_of
from mackenzie_voice.tokens import END, Tokenizer
from mackenzie_voice.vocabulary import Vocabulary

_TOKENS_A_SECOND, _SPARE_TOKENS = 9, 6
_LETTERS_A_DIGIT = 5


@dataclass(frozen=True)
class Meaning:
    value: Hashable
    """Whatever the caller makes of a phrase. Phrases with equal values count as one."""
    trusted: bool = True
    """False for a phrase that Whisper is known to mishear with high confidence, or whose sense is doubtful."""
    grave: bool = False
    """True for a phrase that does much harm if it was not said. It is always decoded twice."""


@dataclass(frozen=True)
class Interpretation:
    """What the caller makes of a transcript in the speaker's own words."""

    meaning: Meaning | None = None
    named: bool = False
    """It calls the listener by name."""
    nearly_fits: bool = False
    """It is much like an answer."""


@dataclass(frozen=True)
class Phrases:
    start: GrammarState | None
    language: str
    prompts: tuple[str, str]
    """Sample phrases for the first and the second pass. Both should use the same words, in other combinations."""
    read: Callable[[str], Meaning | None]
    """Turns a phrase's tags into its meaning, or rejects the phrase with None."""
    vocabulary: Vocabulary | None
    read_freely: Callable[[str], Interpretation]
    calls: tuple[str, ...]
    """How Whisper writes the listener's name at the start of a sentence."""
    call_prompt: str


@dataclass(frozen=True)
class PhraseMatch:
    meaning: Any = None
    """The value of the `Meaning` that won, or None."""
    sure: bool = False
    needs_second_pass: bool = False
    """Its meaning is grave, or its words are unexpected."""
    unfinished: bool = False
    """True if the utterance is only the beginning of a phrase."""
    named: bool = False
    nearly_fits: bool = False
    """This and `named` are only set if there is no meaning."""
    words: str = ""
    logit_gap: float = np.inf
    posterior: float = 0
    """This meaning's share of the probability of all meanings that were found."""
    token_cost: float = np.inf
    """The negative log probability after the prompt plus the logit gap with no prompt, per token.

    It is raised where Whisper doubts that anybody speaks.
    """

    @property
    def is_miss(self) -> bool:
        """Whether it was meant for the listener, who could not make it out."""
        return self.named or self.nearly_fits


@dataclass
class _Candidate:
    """A meaning, the best hypothesis that has it, and the combined score of all that have it."""

    meaning: Meaning | None
    best: Hypothesis
    score: float = -np.inf


@dataclass
class _Pass:
    decoding: Decoding
    transcripts: list[Hypothesis]
    token_cost: Callable[[Hypothesis], float]
    candidates: dict[Hashable, _Candidate] = field(default_factory=dict)
    """By meaning. All unfinished phrases share the key None."""


class Matcher:
    def __init__(
        self, folder: Path, whisper: Whisper | None = None, window: Callable[[Samples, bool], EncoderInput] = window_of
    ) -> None:
        self._whisper = whisper or Whisper(folder / WEIGHTS)
        self._tokenizer = Tokenizer(folder / VOCABULARY)
        self._window = window

    def match(self, samples: Samples, phrases: Phrases) -> PhraseMatch:
        passes = [self._decode(samples, phrases, second=False)]
        match = _choose(passes, phrases.language)
        is_clear = (match.sure or match.unfinished) and match.posterior >= thresholds.CLEAR_POSTERIOR
        is_hopeless = match.token_cost > thresholds.HOPELESS_TOKEN_COST and not _reading(passes, phrases).named
        if match.needs_second_pass or not (is_clear or is_hopeless):
            passes.append(self._decode(samples, phrases, second=True))
            match = _choose(passes, phrases.language)
        if match.meaning:
            return match
        reading, first = _reading(passes, phrases), passes[0]
        if first.transcripts and not reading.named:  # The search may have lost itself after a clear name.
            reading = replace(reading, named=self._name_score(first.decoding, phrases) >= thresholds.CLEAR_NAME_SCORE)
        return replace(match, named=reading.named, nearly_fits=reading.nearly_fits)

    def hears_name(self, samples: Samples, phrases: Phrases) -> bool:
        """Whether the audio begins with the listener's name. It may be cut off, and have other speech beneath it."""
        decoding = Decoding(self._whisper, self._window(samples, True))
        return self._name_score(decoding, phrases) >= thresholds.LEAST_NAME_SCORE

    def _name_score(self, decoding: Decoding, phrases: Phrases) -> float:
        """With a prompt, Whisper writes the name for any murmur. Without one, it misspells it. So both count."""
        calls, score = [self._tokenizer.encode(f" {call}") for call in phrases.calls], 0.0
        for prompt in "", phrases.call_prompt:
            initial = self._tokenizer.initial_tokens(prompt, phrases.language)
            score += float(np.logaddexp.reduce([log_prob_after(decoding, initial, call) for call in calls]))
        return score

    def _transcribe(self, samples: Samples, phrases: Phrases, second: bool) -> _Pass:
        decoding = Decoding(self._whisper, self._window(samples, not second))
        prompted = self._tokenizer.initial_tokens(phrases.prompts[second], phrases.language)
        bare = self._tokenizer.initial_tokens("", phrases.language)
        max_tokens = int(_SPARE_TOKENS + _TOKENS_A_SECOND * len(samples) / RATE)
        no_speech = chance_of_no_speech(decoding)
        doubt = thresholds.NO_SPEECH_COST * max(no_speech - thresholds.CLEAR_SPEECH, 0)

        @cache
        def token_cost(each: Hypothesis) -> float:
            return (logit_gap_after(decoding, bare, each.tokens) - each.log_prob) / len(each.tokens) + doubt

        if no_speech > thresholds.NO_SPEECH:
            return _Pass(decoding, [], token_cost)
        search = Search(self._tokenizer, phrases.start, phrases.vocabulary)
        return _Pass(decoding, search.run(decoding, prompted, max_tokens), token_cost)

    def _decode(self, samples: Samples, phrases: Phrases, second: bool) -> _Pass:
        found = self._transcribe(samples, phrases, second)
        whole = [each for each in found.transcripts if _is_whole(each, len(samples) / RATE)]
        scored = ((score, meaning, each) for each in whole for meaning, score in _meanings(each, whole[0], phrases))
        for score, meaning, hypothesis in sorted(scored, key=lambda each: -each[0]):
            candidate = found.candidates.setdefault(meaning and meaning.value, _Candidate(meaning, hypothesis))
            candidate.score = np.logaddexp(candidate.score, score)
        return found


def _meanings(hypothesis: Hypothesis, best: Hypothesis, phrases: Phrases) -> Iterator[tuple[Meaning | None, float]]:
    """Each meaning with its score. An untrusted one counts as rarer, and so does None, for an unfinished phrase."""
    state = hypothesis.state
    read = [(phrases.read(tags), rarity) for tags, rarity in state.meanings.items()] if state else []
    yield from ((meaning, hypothesis.score(rarity + (not meaning.trusted))) for meaning, rarity in read if meaning)
    if any(meaning for meaning, _ in read):
        return
    is_worth_reading = phrases.vocabulary and hypothesis.beam_score >= best.beam_score - thresholds.FREE_BEAM.margin
    if is_worth_reading and (meaning := phrases.read_freely(hypothesis.text).meaning):
        yield meaning, hypothesis.score(thresholds.FREE_RARITY + (not meaning.trusted)) - hypothesis.strangeness
    elif state:
        yield None, hypothesis.score(state.rarity + 1)


def _is_whole(hypothesis: Hypothesis, seconds: float) -> bool:
    """Whether the text can fill that much audio. Whisper may pick one word from a sentence, and skip the rest."""
    letters = sum(_LETTERS_A_DIGIT if letter.isdecimal() else letter.isalpha() for letter in hypothesis.text)
    return hypothesis.tokens[-1] == END and seconds <= thresholds.SPARE_TIME + letters * thresholds.SLOWEST_LETTER


def _choose(passes: list[_Pass], language: str) -> PhraseMatch:
    if not any(each.candidates for each in passes):
        return PhraseMatch()
    key, posterior = _likeliest_meaning([each.candidates for each in passes if each.candidates])
    finders = [each for each in passes if key in each.candidates]
    finder = max(finders, key=lambda each: each.candidates[key].score)
    meaning, best = finder.candidates[key].meaning, finder.candidates[key].best
    cost, words = float(finder.token_cost(best)), " ".join(best.text.split())
    match = PhraseMatch(words=words, logit_gap=best.logit_gap, posterior=posterior, token_cost=cost)
    is_a_guess = posterior < thresholds.LEAST_POSTERIOR
    if cost > (thresholds.GUESS_TOKEN_COST if is_a_guess else thresholds.MAX_TOKEN_COST):
        return match
    if meaning is None:
        return replace(match, unfinished=True)
    fits = best.logit_gap <= thresholds.SURE_LOGIT_GAP and cost <= thresholds.SURE_TOKEN_COST[language]
    leads = posterior >= thresholds.SURE_POSTERIOR[language]
    if meaning.grave:
        gaps = [each.candidates[key].best.logit_gap if key in each.candidates else np.inf for each in passes]
        leads &= max(gaps) <= thresholds.SURE_LOGIT_GAP and posterior >= thresholds.CLEAR_POSTERIOR
    again = meaning.grave or best.strangeness > thresholds.CLEAR_STRANGENESS
    return replace(match, meaning=key, sure=meaning.trusted and fits and leads, needs_second_pass=again)


def _likeliest_meaning(passes: list[dict[Hashable, _Candidate]]) -> tuple[Hashable, float]:
    """The meaning with the best mean score, and its posterior. Where a pass lacks one, it scores at the beam's edge."""
    keys = list(dict.fromkeys(key for found in passes for key in found))
    scores = []
    for found in passes:
        floor = max(candidate.score for candidate in found.values()) - thresholds.BEAM.margin
        scores.append([found[key].score if key in found else floor for key in keys])
    means = np.mean(scores, axis=0)
    return keys[means.argmax()], float(np.exp(means.max() - np.logaddexp.reduce(means)))


def _reading(passes: list[_Pass], phrases: Phrases) -> Interpretation:
    """The reading of the likeliest transcript, unless that is only a copy from the prompt."""
    for each in passes:
        for best in each.transcripts[:1]:
            reading = phrases.read_freely(best.text)
            if (reading.named or reading.nearly_fits) and each.token_cost(best) <= thresholds.MISS_TOKEN_COST:
                return reading
    return Interpretation()
