"""The words that are expected outside the grammar. Whisper may write any other, but is nudged towards these."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from mackenzie_voice import thresholds

_LOOP = 4
"""So many words that come twice show that Whisper goes round in a loop."""


class Vocabulary:
    """Learns words and their pairs from `sentences`. A key word is expected anywhere. All words are `plain`."""

    def __init__(self, sentences: Iterable[Sequence[str]], key_words: Iterable[str], others: Iterable[str]) -> None:
        self._pairs = {pair for sentence in sentences for pair in pairwise(["", *sentence])}
        self._key_words = frozenset(key_words)
        self._words = {*self._key_words, *others, *(word for _, word in self._pairs)}
        self._beginnings = {word[:length] for word in self._words for length in range(len(word) + 1)}

    def strangeness(self, text: str) -> float:
        """What the text loses of its score. Its last word may go on, unless a space follows it."""
        *before, partial = text.split(" ")
        words = [word for word in before if word]
        runs = [tuple(words[at : at + _LOOP]) for at in range(len(words) - _LOOP + 1)]
        strange = len(runs) - len(set(runs)) + (partial not in self._beginnings)
        return thresholds.STRANGE_WORD * strange + sum(self._penalty(*pair) for pair in pairwise(["", *words]))

    def _penalty(self, before: str, word: str) -> float:
        if word in self._key_words or (before, word) in self._pairs:
            return 0
        return thresholds.STRANGE_PAIR if word in self._words else thresholds.STRANGE_WORD
