"""The words of one language, from `en.toml` or `de.toml`, and the terms that they stand for."""

import re
import tomllib
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from mackenzie_table.hearing import numbers
from mackenzie_table.hearing.intents import Words
from mackenzie_voice.grammar import plain
from mackenzie_voice.vocabulary import Vocabulary

NAME = "name"
_LONGEST_WORDING = 3


@dataclass(frozen=True)
class Term:
    kind: str
    """A key of the table `words`, a number in digits, or `NAME`. It is empty for any other word."""
    words: tuple[str, ...]
    ends_clause: bool = False


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", plain(text)))


class Lexicon:
    def __init__(self, language: str) -> None:
        content = tomllib.loads((files("mackenzie_table.hearing") / f"{language}.toml").read_text(encoding="utf-8"))
        self.examples = {phrase: re.split(r"[|\n]", text.strip()) for phrase, text in content["examples"].items()}
        """Things that people say, by the set phrase that they stand for."""
        wordings = {**content["words"], NAME: content["name"]}
        self._kinds = {words_of(words): str(number) for number, words in numbers.plain_wordings(language)}
        self._kinds |= {words_of(each): kind for kind, text in wordings.items() for each in text.split(",")}
        said = [words_of(each) for examples in self.examples.values() for each in examples]
        self.common, self.plurals = frozenset(words_of(content["common"])), frozenset(words_of(content["plurals"]))
        self._fillers = dict.fromkeys(map(words_of, content["fillers"].split(",")))
        self.alike = {word: line[0] for line in map(words_of, content["alike"].splitlines()) for word in line}
        self.vocabulary = Vocabulary(
            [*said, *self._kinds, *self._fillers, *(("mackenzie", *each[:1]) for each in [*said, *self._fillers])],
            (words[0] for words in self._kinds if len(words) == 1),
            [*self.common, *self.alike],
        )

    def without_fillers(self, words: Words) -> list[str]:
        return [word for wording in _cut(words, self._fillers) if wording not in self._fillers for word in wording]

    def terms(self, text: str) -> Iterator[Term]:
        """The terms of a transcript, in which two spaces stand for punctuation."""
        found = re.findall(r"(\w+)(\W*)", plain(text))
        at = 0
        for wording in _cut([word for word, _ in found], self._kinds):
            at += len(wording)
            yield Term(self._kinds.get(wording, ""), wording, ends_clause=len(found[at - 1][1]) > 1)


def _cut(words: Words, known: Container[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """Cuts a sentence into the longest known wordings, and single words between them."""
    at = 0
    while at < len(words):
        wordings = (tuple(words[at : at + length]) for length in range(_LONGEST_WORDING, 0, -1))
        wording = next((each for each in wordings if each in known), (words[at],))
        at += len(wording)
        yield wording


@cache
def lexicon_of(language: str) -> Lexicon:
    return Lexicon(language)
