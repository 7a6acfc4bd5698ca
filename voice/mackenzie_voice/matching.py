"""Which of the allowed phrases a sound is, if any, and how sure that is.

A prompt of sample phrases lets Whisper hear rare words, but also makes it hear them where they are not. So close
rivals are weighed again after a second prompt, and the winner must also pass with no prompt at all.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mackenzie_models.whisper import Transcript, Whisper
from mackenzie_voice import thresholds
from mackenzie_voice.grammar import Place
from mackenzie_voice.install import VOCABULARY, WEIGHTS
from mackenzie_voice.search import Text, reread, search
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
    start: Place
    language: str
    prompts: tuple[str, str]
    """Each is some sample phrases. They should have the same words, in other company."""
    read: Callable[[str], Meaning | None] = Meaning
    """Makes a meaning of a phrase's tags, or turns the phrase down."""


@dataclass(frozen=True)
class Match:
    meaning: str | None = None
    sure: bool = False
    unfinished: bool = False
    """It is only the beginning of a phrase."""
    words: str = ""
    strain: float = np.inf
    share: float = 0
    """Of the likelihood of all phrases that fit."""
    oddness: float = np.inf
    """For each token: how unlikely it is after the prompt, and its strain without one."""


@dataclass
class _Rival:
    meaning: Meaning | None
    text: Text
    """The likeliest with that meaning."""
    likelihood: float = -np.inf
    """Of them all."""


class Matcher:
    def __init__(
        self, folder: Path, whisper: Whisper | None = None, window: Callable[[Samples], Window] = window_of
    ) -> None:
        self._whisper = whisper or Whisper(folder / WEIGHTS)
        self._tokens = Tokens(folder / VOCABULARY)
        self._window = window

    def match(self, samples: Samples, phrases: Phrases) -> Match:
        window, seconds = self._window(samples), len(samples) / RATE
        transcript = Transcript(self._whisper, window.spectrum, window.places, window.counts)
        first, second, unprompted = (self._tokens.lead(each, phrases.language) for each in (*phrases.prompts, ""))
        texts = search(transcript, first, phrases.start, self._tokens, _SPARE_TOKENS + int(_TOKENS_A_SECOND * seconds))
        rivals = _rivals([text for text in texts if _may_take(text, seconds)], phrases)
        if not rivals:
            return Match()
        likelihoods = np.array([rival.likelihood for rival in rivals])
        if _shares(likelihoods).max() < thresholds.CLEAR_SHARE:
            for place, text in enumerate(reread(transcript, second, [rival.text for rival in rivals])):
                likelihoods[place] += thresholds.SECOND_PROMPT * (text.likelihood - rivals[place].text.likelihood)
        best, share = rivals[likelihoods.argmax()], _shares(likelihoods).max()
        (alone,) = reread(transcript, unprompted, [best.text])
        return _judged(best, share, (alone.strain - best.likelihood) / len(alone.tokens))


def _may_take(text: Text, seconds: float) -> bool:
    """Whisper may pass over most of a sentence, and pick one word from it."""
    letters = sum(_LETTERS_A_DIGIT if letter.isdecimal() else letter.isalpha() for letter in text.words)
    return seconds <= thresholds.SPARE_TIME + letters * thresholds.SLOWEST_LETTER


def _rivals(texts: list[Text], phrases: Phrases) -> list[_Rival]:
    """One for each meaning, and one for all that have none."""
    rivals: dict[str | None, _Rival] = {}
    for text in texts:
        meanings: list[Meaning | None] = [*filter(None, map(phrases.read, sorted(text.place.meanings)))]
        for meaning in meanings or [None]:
            rival = rivals.setdefault(meaning.text if meaning else None, _Rival(meaning, text))
            rival.likelihood = np.logaddexp(rival.likelihood, text.likelihood - np.log(len(meanings) or 1))
    return sorted(rivals.values(), key=lambda rival: -rival.likelihood)[: thresholds.RIVALS]


def _shares(likelihoods: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(likelihoods - np.logaddexp.reduce(likelihoods)))


def _judged(best: _Rival, share: float, oddness: float) -> Match:
    strain = best.text.strain
    match = Match(words=" ".join(best.text.words.split()), strain=strain, share=float(share), oddness=float(oddness))
    if oddness > thresholds.MOST_ODDNESS:
        return match
    if best.meaning is None:
        return replace(match, unfinished=True)
    is_clear = (
        strain <= thresholds.SURE_STRAIN and share >= thresholds.SURE_SHARE and oddness <= thresholds.SURE_ODDNESS
    )
    return replace(match, meaning=best.meaning.text, sure=bool(best.meaning.trusted and is_clear))
