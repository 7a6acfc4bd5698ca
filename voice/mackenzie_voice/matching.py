"""Which of the allowed phrases a sound is, if any, and how sure that is.

Whisper writes the text token by token, but only tokens that keep to the grammar are followed. Two things give doubt:
the *strain*, which is how much less likely those tokens were than Whisper's own choice, and rivals with other meanings.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mackenzie_models.whisper import Floats, Transcript, Whisper
from mackenzie_voice import thresholds, tokens
from mackenzie_voice.grammar import Place
from mackenzie_voice.install import VOCABULARY, WEIGHTS
from mackenzie_voice.sounds import RATE, Samples
from mackenzie_voice.spectrum import Window, window_of

_TOKENS_A_SECOND, _SPARE_TOKENS = 9, 6


@dataclass(frozen=True)
class Meaning:
    text: str
    trusted: bool = True
    """False for what is known to be misheard without any sign of doubt."""


_NO_MEANING: list[Meaning | None] = [None]


@dataclass(frozen=True)
class Phrases:
    start: Place
    language: str
    prompt: str
    """Shows Whisper the rare words, and how to spell them."""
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


@dataclass(frozen=True)
class _Text:
    place: Place
    begun: str = ""
    """The letters of a word that is still being spelled."""
    words: str = ""
    likelihood: float = 0
    """A logarithm, like the strain."""
    strain: float = 0
    tokens: tuple[int, ...] = ()
    follows: int = 0
    """The transcript's number for the token before."""

    @property
    def after_word(self) -> Place:
        return self.place.after(self.begun) if self.begun else self.place


class Matcher:
    def __init__(
        self, folder: Path, whisper: Whisper | None = None, window: Callable[[Samples], Window] = window_of
    ) -> None:
        self._whisper = whisper or Whisper(folder / WEIGHTS)
        self._tokens = tokens.Tokens(folder / VOCABULARY)
        self._window = window

    def match(self, samples: Samples, phrases: Phrases) -> Match:
        window = self._window(samples)
        transcript = Transcript(self._whisper, window.spectrum, window.places, window.counts)
        lead = [tokens.EARLIER_TEXT, *self._tokens.of_text(f" {phrases.prompt}")] if phrases.prompt else []
        lead += [tokens.START, tokens.LANGUAGES[phrases.language], tokens.TRANSCRIBE, tokens.NO_TIMES]
        logits = transcript.add(lead, [None, *range(len(lead) - 1)], [len(lead) - 1])
        texts, ended = [_Text(phrases.start)], list[_Text]()
        for _ in range(_SPARE_TOKENS + _TOKENS_A_SECOND * len(samples) // RATE):
            first = len(transcript) - len(texts)
            longer = [each for row, text in enumerate(texts) for each in self._longer(text, first + row, logits[row])]
            ended += [text for text in longer if text.tokens[-1] == tokens.END]
            texts = _best([text for text in longer if text.tokens[-1] != tokens.END], ended)
            if not texts:
                break
            logits = transcript.add(
                [text.tokens[-1] for text in texts], [text.follows for text in texts], range(len(texts))
            )
        return _judged(ended, phrases)

    def _longer(self, text: _Text, number: int, logits: Floats) -> Iterator[_Text]:
        strains = logits[: tokens.END + 1].max() - logits[: tokens.END + 1]
        likeliest = -float(np.log(np.exp(-strains).sum()))
        ways = self._tokens.going_on(text.place.words, text.begun, False)
        after_word = text.after_word
        if after_word.readings:
            ways = [*ways, *self._tokens.going_on(after_word.words, "", True), (tokens.Piece(True, ""), [tokens.END])]
        for piece, numbers in ways:
            token = min(numbers, key=strains.item)
            strain = text.strain + strains.item(token)
            if strain < thresholds.MOST_STRAIN:
                # Spellings that differ only in capitals or punctuation count together.
                likelihood = text.likelihood + likeliest + float(np.logaddexp.reduce(-strains[numbers]))
                place, begun = (after_word, "") if piece.ends_word else (text.place, text.begun)
                words = text.words + " " * piece.ends_word + piece.letters
                yield _Text(place, begun + piece.letters, words, likelihood, strain, (*text.tokens, token), number)


def _best(texts: list[_Text], ended: list[_Text]) -> list[_Text]:
    """Texts that have come to the same place, such as `2` and `two`, go on as one."""
    texts = sorted(texts, key=lambda text: -text.likelihood)
    floor = max((text.likelihood for text in texts + ended), default=0) - thresholds.FARTHEST_RIVAL
    best: dict[object, _Text] = {}
    for text in texts:
        if text.likelihood < floor:
            break
        is_whole = not any(word.startswith(text.begun) and word != text.begun for word in text.place.words)
        key = text.after_word if is_whole or not text.begun else (text.place, text.begun)
        if key in best:
            best[key] = replace(best[key], likelihood=np.logaddexp(best[key].likelihood, text.likelihood))
        elif len(best) < thresholds.RIVALS:
            best[key] = text
    return list(best.values())


def _judged(ended: list[_Text], phrases: Phrases) -> Match:
    ended = sorted((text for text in ended if text.words.strip()), key=lambda text: -text.likelihood)
    if not ended:
        return Match()
    weights: dict[str | None, float] = defaultdict(float)
    likeliest: dict[str | None, tuple[_Text, bool]] = {}
    for text in ended:
        meanings = [meaning for tags in sorted(text.place.meanings) if (meaning := phrases.read(tags))]
        for meaning in meanings or _NO_MEANING:
            name = meaning.text if meaning else None
            weights[name] += np.exp(text.likelihood - ended[0].likelihood) / max(len(meanings), 1)
            likeliest.setdefault(name, (text, meaning is not None and meaning.trusted))
    name = max(weights, key=weights.__getitem__)
    (text, trusted), share = likeliest[name], float(weights[name] / sum(weights.values()))
    sure = trusted and text.strain <= thresholds.SURE_STRAIN and share >= thresholds.SURE_SHARE
    return Match(name, sure, name is None, " ".join(text.words.split()), text.strain, share)
