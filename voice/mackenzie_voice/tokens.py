"""Whisper's tokens, which are pieces of words, and which of them can spell given words."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from mackenzie_voice.grammar import plain

END = 50257
_START, _TRANSCRIBE, _EARLIER_TEXT, _NO_TIMES = 50258, 50359, 50361, 50363
_LANGUAGES = {"en": 50259, "de": 50261}
_MARKS = set(".,;:!?-–…/")


@dataclass(frozen=True)
class TokenSpelling:
    """How a token goes on with the text."""

    ends_word: bool
    letters: str


class Tokens:
    def __init__(self, vocabulary: Path) -> None:
        self._numbers: dict[bytes, int] = {}
        self._spelling: dict[str, list[int]] = defaultdict(list)
        """By their plain letters, with the space in front. A punctuation mark counts as a space."""
        as_bytes = _byte_letters()
        for written, number in json.loads(vocabulary.read_bytes()).items():
            if number < END:
                content = written.translate(as_bytes).encode("latin-1")
                self._numbers[content] = number
                text = content.decode(errors="replace")
                is_mark = text.strip(" ") and set(text.strip(" ")) <= _MARKS
                self._spelling[" " if is_mark else plain(text)].append(number)
        self.going_on = lru_cache(1024)(self._going_on)

    def _going_on(self, words: frozenset[str], begun: str, ends_word: bool) -> list[tuple[TokenSpelling, list[int]]]:
        """The tokens that lead on from `begun` towards one of the `words`, after a space or without one."""
        rests = [word.removeprefix(begun) for word in words if word.startswith(begun)]
        starts = {rest[:length] for rest in rests for length in range(1, len(rest) + 1)}
        spellings = {letters: " " * ends_word + letters for letters in sorted(starts | {""} if ends_word else starts)}
        return [
            (TokenSpelling(ends_word, letters), self._spelling[spelled])
            for letters, spelled in spellings.items()
            if spelled in self._spelling
        ]

    def lead(self, prompt: str, language: str) -> list[int]:
        """What comes before the text."""
        earlier = [_EARLIER_TEXT, *self._encoded(f" {prompt}")] if prompt else []
        return [*earlier, _START, _LANGUAGES[language], _TRANSCRIBE, _NO_TIMES]

    def _encoded(self, text: str) -> list[int]:
        """Byte-pair encoding: of all neighbours, the two with the lowest number are joined first."""
        numbers = []
        for word in text.replace(",", "\0,").replace(".", "\0.").replace(" ", "\0 ").split("\0"):
            parts = [bytes([byte]) for byte in word.encode()]
            while pairs := [
                (self._numbers[a + b], at) for at, (a, b) in enumerate(pairwise(parts)) if a + b in self._numbers
            ]:
                at = min(pairs)[1]
                parts[at : at + 2] = [parts[at] + parts[at + 1]]
            numbers += [self._numbers[part] for part in parts]
        return numbers


def _byte_letters() -> dict[int, int]:
    """The vocabulary writes each byte that does not print as a letter from 256 on."""
    unprintable = [*range(33), *range(127, 161), 173]
    return {256 + place: byte for place, byte in enumerate(unprintable)}
