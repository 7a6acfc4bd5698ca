"""Whisper's vocabulary of tokens, which are pieces of words, and which of them can spell given words."""

import json
import re
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from mackenzie_voice.grammar import plain

END, START, NO_SPEECH = 50257, 50258, 50362
_TRANSCRIBE, _PREVIOUS_TEXT, _NO_TIMESTAMPS = 50359, 50361, 50363
_LANGUAGES = {"en": 50259, "de": 50261}
_PUNCTUATION = re.compile(r" *[.,;:!?\-–…/]+ *")
_BYTE_OF_LETTER = dict(enumerate([*range(33), *range(127, 161), 173], start=256))
"""The vocabulary file writes each unprintable byte as a letter from code point 256 on."""


class Tokenizer:
    def __init__(self, vocabulary: Path) -> None:
        self._token_of: dict[bytes, int] = {}
        self._tokens_by_spelling: dict[str, list[int]] = defaultdict(list)
        """A spelling is plain letters, after a space if they begin a word. Punctuation counts as a space."""
        self._spellings = [""] * END
        for written, token in json.loads(vocabulary.read_bytes()).items():
            if token < END:
                content = written.translate(_BYTE_OF_LETTER).encode("latin-1")
                self._token_of[content] = token
                text = content.decode(errors="replace")
                self._spellings[token] = " " if _PUNCTUATION.fullmatch(text) else plain(text)
                self._tokens_by_spelling[self._spellings[token]].append(token)
        self.continuations = lru_cache(1024)(self._continuations)

    def spelling(self, token: int) -> str:
        return self._spellings[token]

    def _continuations(self, words: frozenset[str], prefix: str) -> dict[str, list[int]]:
        """The tokens that extend `prefix` towards one of the `words`, by their spelling."""
        rests = [word.removeprefix(prefix) for word in words if word.startswith(prefix)]
        spellings = sorted({rest[:length] for rest in rests for length in range(1, len(rest) + 1)})
        return {each: self._tokens_by_spelling[each] for each in spellings if each in self._tokens_by_spelling}

    def word_starts(self, words: frozenset[str]) -> dict[str, list[int]]:
        """The tokens that end a word with a space or punctuation, and may begin one of the `words`."""
        return self.continuations(frozenset({" ", *(f" {word}" for word in words)}), "")

    def initial_tokens(self, prompt: str, language: str) -> list[int]:
        """What the decoder is given before the transcript: the prompt, if any, and the task."""
        previous = [_PREVIOUS_TEXT, *self.encode(f" {prompt}")] if prompt else []
        return [*previous, START, _LANGUAGES[language], _TRANSCRIBE, _NO_TIMESTAMPS]

    def encode(self, text: str) -> list[int]:
        """Byte-pair encoding: the two neighbours that make the lowest token are merged first."""
        tokens = []
        for word in re.split("(?=[,. ])", text):
            parts = [bytes([byte]) for byte in word.encode()]
            while merges := [
                (self._token_of[a + b], at) for at, (a, b) in enumerate(pairwise(parts)) if a + b in self._token_of
            ]:
                at = min(merges)[1]
                parts[at : at + 2] = [parts[at] + parts[at + 1]]
            tokens += [self._token_of[part] for part in parts]
        return tokens
