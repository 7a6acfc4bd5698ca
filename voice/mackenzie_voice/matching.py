"""Which of the allowed phrases a sound is, if any, and how sure that is.

A prompt of sample phrases lets Whisper hear rare words, but also makes it hear them where they are not. So the
winner must also pass with no prompt at all. A close case is heard twice, with other prompts and other cleaning.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mackenzie_models.whisper import Transcript, Whisper
from mackenzie_voice import thresholds
from mackenzie_voice.grammar import GrammarState
from mackenzie_voice.install import VOCABULARY, WEIGHTS
from mackenzie_voice.search import Text, search, strain_after
from mackenzie_voice.sounds import RATE, Samples
from mackenzie_voice.spectrum import Window, window_of
from mackenzie_voice.tokens import Tokens

_TOKENS_A_SECOND, _SPARE_TOKENS = 9, 6
_LETTERS_A_DIGIT = 5


@dataclass(frozen=True)
class Meaning:
    text: str
    trusted: bool = True
    """False for what is known to be misheard without any sign of doubt."""


@dataclass(frozen=True)
class Phrases:
    start: GrammarState
    language: str
    prompts: tuple[str, str]
    """Each is some sample phrases. They should have the same words, in other company."""
    read: Callable[[str], Meaning | None] = Meaning
    """Makes a meaning of a phrase's tags, or turns the phrase down."""


@dataclass(frozen=True)
class PhraseMatch:
    meaning: str | None = None
    sure: bool = False
    unfinished: bool = False
    """It is only the beginning of a phrase."""
    words: str = ""
    logit_gap: float = np.inf
    posterior: float = 0
    """Of the likelihood of all phrases that fit."""
    token_cost: float = np.inf
    """For each token: how unlikely it is after the prompt, and its strain without one."""


@dataclass
class _Rival:
    meaning: Meaning | None
    text: Text
    """The likeliest with that meaning."""
    transcript: Transcript
    likelihood: float = -np.inf
    """Of them all."""


_Rivals = dict[str | None, _Rival]
"""One for each meaning, and one for all texts that have none."""


class Matcher:
    def __init__(
        self, folder: Path, whisper: Whisper | None = None, window: Callable[[Samples, bool], Window] = window_of
    ) -> None:
        self._whisper = whisper or Whisper(folder / WEIGHTS)
        self._tokens = Tokens(folder / VOCABULARY)
        self._window = window

    def match(self, samples: Samples, phrases: Phrases) -> PhraseMatch:
        first = self._hear(samples, phrases, phrases.prompts[0], cleaned=True)
        match = self._judged([first], phrases)
        is_clear = (match.sure or match.unfinished) and match.posterior >= thresholds.CLEAR_SHARE
        if is_clear or match.token_cost > thresholds.HOPELESS_ODDNESS:
            return match
        return self._judged([first, self._hear(samples, phrases, phrases.prompts[1], cleaned=False)], phrases)

    def _hear(self, samples: Samples, phrases: Phrases, prompt: str, cleaned: bool) -> _Rivals:
        window, seconds = self._window(samples, cleaned), len(samples) / RATE
        transcript = Transcript(self._whisper, window.spectrum, window.places, window.counts)
        lead, most_tokens = self._tokens.lead(prompt, phrases.language), _SPARE_TOKENS + _TOKENS_A_SECOND * seconds
        rivals: _Rivals = {}
        for text in search(transcript, lead, phrases.start, self._tokens, int(most_tokens)):
            for meaning, rarity in _meanings(text, phrases) if _may_take(text, seconds) else ():
                rival = rivals.setdefault(meaning.text if meaning else None, _Rival(meaning, text, transcript))
                rival.likelihood = np.logaddexp(rival.likelihood, text.weighed(rarity))
        return rivals

    def _judged(self, hearings: list[_Rivals], phrases: Phrases) -> PhraseMatch:
        shares = _shares(hearings)
        if not shares:
            return PhraseMatch()
        name = max(shares, key=shares.__getitem__)
        best = max((rivals[name] for rivals in hearings if name in rivals), key=lambda rival: rival.likelihood)
        unprompted = strain_after(best.transcript, self._tokens.lead("", phrases.language), best.text)
        oddness = float(unprompted - best.text.likelihood) / len(best.text.tokens)
        match = PhraseMatch(
            words=" ".join(best.text.words.split()),
            logit_gap=best.text.strain,
            posterior=shares[name],
            token_cost=oddness,
        )
        if oddness > thresholds.MOST_ODDNESS:
            return match
        if best.meaning is None:
            return replace(match, unfinished=True)
        fits = match.logit_gap <= thresholds.SURE_STRAIN and oddness <= thresholds.SURE_ODDNESS[phrases.language]
        leads = match.posterior >= thresholds.SURE_SHARE[phrases.language]
        return replace(match, meaning=name, sure=best.meaning.trusted and fits and leads)


def _meanings(text: Text, phrases: Phrases) -> list[tuple[Meaning | None, int]]:
    """Each with its rarity. It is rare, too, to break off, or to say what is never trusted."""
    read = ((phrases.read(tags), rarity) for tags, rarity in text.place.meanings.items())
    meanings = {meaning: rarity + (not meaning.trusted) for meaning, rarity in read if meaning}
    return [*meanings.items()] or [(None, text.place.rarity + 1)]


def _may_take(text: Text, seconds: float) -> bool:
    """Whisper may pass over most of a sentence, and pick one word from it."""
    letters = sum(_LETTERS_A_DIGIT if letter.isdecimal() else letter.isalpha() for letter in text.words)
    return seconds <= thresholds.SPARE_TIME + letters * thresholds.SLOWEST_LETTER


def _shares(hearings: list[_Rivals]) -> dict[str | None, float]:
    """By the mean likelihood. Where a hearing lacks a meaning, that is as far behind as a rival can be."""
    names = list(dict.fromkeys(name for rivals in hearings for name in rivals))
    if not names:
        return {}
    rows = []
    for rivals in filter(None, hearings):
        floor = max(rival.likelihood for rival in rivals.values()) - thresholds.FARTHEST_RIVAL
        rows.append([rivals[name].likelihood if name in rivals else floor for name in names])
    means = np.mean(rows, axis=0)
    return dict(zip(names, np.exp(means - np.logaddexp.reduce(means)).tolist(), strict=True))
