"""Finds which of the allowed phrases an utterance is, if any, and how sure that is.

A prompt of sample phrases lets Whisper hear rare words, but also makes it hear them where they are not. So the
best text is scored again with no prompt. A close case is decoded twice, with another prompt and no noise reduction.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from mackenzie_models.whisper import Decoding, EncoderInput, Whisper
from mackenzie_voice import thresholds
from mackenzie_voice.grammar import GrammarState
from mackenzie_voice.install import VOCABULARY, WEIGHTS
from mackenzie_voice.search import Hypothesis, beam_search, logit_gap_after
from mackenzie_voice.sounds import RATE, Samples
from mackenzie_voice.spectrum import window_of
from mackenzie_voice.tokens import Tokenizer

_TOKENS_A_SECOND, _SPARE_TOKENS = 9, 6
_LETTERS_A_DIGIT = 5


@dataclass(frozen=True)
class Meaning:
    value: Hashable
    """Whatever the caller makes of a phrase. Phrases with equal values count as one."""
    trusted: bool = True
    """False for a phrase that Whisper is known to mishear with high confidence."""


@dataclass(frozen=True)
class Phrases:
    start: GrammarState
    language: str
    prompts: tuple[str, str]
    """Sample phrases for the first and the second pass. Both should use the same words, in other combinations."""
    read: Callable[[str], Meaning | None] = Meaning
    """Turns a phrase's tags into its meaning, or rejects the phrase with None."""


@dataclass(frozen=True)
class PhraseMatch:
    meaning: Any = None
    """The value of the `Meaning` that won, or None."""
    sure: bool = False
    unfinished: bool = False
    """True if the utterance is only the beginning of a phrase."""
    words: str = ""
    logit_gap: float = np.inf
    posterior: float = 0
    """This meaning's share of the probability of all meanings that were found."""
    token_cost: float = np.inf
    """The negative log probability after the prompt plus the logit gap with no prompt, per token."""


@dataclass
class _Candidate:
    """A meaning, the best hypothesis that has it, and the combined score of all that have it."""

    meaning: Meaning | None
    best: Hypothesis
    decoding: Decoding
    score: float = -np.inf


_Candidates = dict[Hashable, _Candidate]
"""The result of one pass, by meaning. All unfinished phrases share the key None."""


class Matcher:
    def __init__(
        self, folder: Path, whisper: Whisper | None = None, window: Callable[[Samples, bool], EncoderInput] = window_of
    ) -> None:
        self._whisper = whisper or Whisper(folder / WEIGHTS)
        self._tokenizer = Tokenizer(folder / VOCABULARY)
        self._window = window

    def match(self, samples: Samples, phrases: Phrases) -> PhraseMatch:
        first = self._decode(samples, phrases, phrases.prompts[0], denoise=True)
        match = self._choose([first], phrases.language)
        is_clear = (match.sure or match.unfinished) and match.posterior >= thresholds.CLEAR_POSTERIOR
        if is_clear or match.token_cost > thresholds.HOPELESS_TOKEN_COST:
            return match
        second = self._decode(samples, phrases, phrases.prompts[1], denoise=False)
        return self._choose([first, second], phrases.language)

    def _decode(self, samples: Samples, phrases: Phrases, prompt: str, denoise: bool) -> _Candidates:
        decoding, seconds = Decoding(self._whisper, self._window(samples, denoise)), len(samples) / RATE
        initial = self._tokenizer.initial_tokens(prompt, phrases.language)
        max_tokens = int(_SPARE_TOKENS + _TOKENS_A_SECOND * seconds)
        candidates: _Candidates = {}
        for hypothesis in beam_search(decoding, initial, phrases.start, self._tokenizer, max_tokens):
            if _is_long_enough(hypothesis.text, seconds):
                for meaning, rarity in _meanings(hypothesis.state, phrases).items():
                    key = meaning.value if meaning else None
                    candidate = candidates.setdefault(key, _Candidate(meaning, hypothesis, decoding))
                    candidate.score = np.logaddexp(candidate.score, hypothesis.score(rarity))
        return candidates

    def _choose(self, passes: list[_Candidates], language: str) -> PhraseMatch:
        if not any(passes):
            return PhraseMatch()
        key, posterior = _likeliest_meaning(passes)
        winner = max((found[key] for found in passes if key in found), key=lambda candidate: candidate.score)
        best = winner.best
        unprompted_gap = logit_gap_after(winner.decoding, self._tokenizer.initial_tokens("", language), best.tokens)
        cost = float(unprompted_gap - best.log_prob) / len(best.tokens)
        words = " ".join(best.text.split())
        match = PhraseMatch(words=words, logit_gap=best.logit_gap, posterior=posterior, token_cost=cost)
        if cost > thresholds.MAX_TOKEN_COST:
            return match
        if winner.meaning is None:
            return replace(match, unfinished=True)
        fits = best.logit_gap <= thresholds.SURE_LOGIT_GAP and cost <= thresholds.SURE_TOKEN_COST[language]
        leads = posterior >= thresholds.SURE_POSTERIOR[language]
        return replace(match, meaning=key, sure=winner.meaning.trusted and fits and leads)


def _meanings(state: GrammarState, phrases: Phrases) -> dict[Meaning | None, int]:
    """Each meaning with its rarity, which is one higher for an untrusted meaning and for an unfinished phrase."""
    read = ((phrases.read(tags), rarity) for tags, rarity in state.meanings.items())
    return {meaning: rarity + (not meaning.trusted) for meaning, rarity in read if meaning} or {None: state.rarity + 1}


def _is_long_enough(text: str, seconds: float) -> bool:
    """Whether the text can fill that much audio. Whisper may pick one word from a sentence, and skip the rest."""
    letters = sum(_LETTERS_A_DIGIT if letter.isdecimal() else letter.isalpha() for letter in text)
    return seconds <= thresholds.SPARE_TIME + letters * thresholds.SLOWEST_LETTER


def _likeliest_meaning(passes: list[_Candidates]) -> tuple[Hashable, float]:
    """The meaning with the best mean score, and its posterior. Where a pass lacks one, it scores at the beam's edge."""
    keys = list(dict.fromkeys(key for found in passes for key in found))
    scores = []
    for found in filter(None, passes):
        floor = max(candidate.score for candidate in found.values()) - thresholds.BEAM_MARGIN
        scores.append([found[key].score if key in found else floor for key in keys])
    means = np.mean(scores, axis=0)
    return keys[means.argmax()], float(np.exp(means.max() - np.logaddexp.reduce(means)))
