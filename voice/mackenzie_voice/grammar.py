"""A grammar of the phrases that can be said, and of what each means. Rules are written in a subset of JSGF:

    <greeting> = (hello | good day) [<name>] {hi} <aside>*;   // A comment.

`[…]` may be left out, `*` repeats any number of times and `+` at least once. A phrase's meaning is the text of the
`{tags}` that it passes, joined. Each `~` that it passes marks it as a rarer thing to say.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

_LEXEME = re.compile(r"//.*|\{[^}]*\}|<[^>]+>|[\w']+|\S")


@dataclass(frozen=True, eq=False)
class _Group:
    alternatives: list[tuple["_Item", ...]]


_Item = str | _Group
"""A word, a `{tag}`, a `<rule>`, or a group of alternatives."""
_Rest = tuple[_Item, ...]
"""The items that a phrase has yet to match."""


def plain(text: str) -> str:
    """Lower case, without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in "'’")


class Grammar:
    def __init__(self, text: str) -> None:
        self._rules: dict[str, _Group] = {}
        self._next_words: dict[_Rest, list[tuple[str, _Rest, str]]] = {}
        lexemes = _lexemes(text)
        for name in lexemes:
            if next(lexemes) != "=":
                raise ValueError(f"{name} is not the start of a rule")
            self._rules[name] = _parse_group(lexemes, ";")

    def start(self, expression: str) -> "GrammarState":
        """The state before the first word of `expression`, which is written like the right side of a rule."""
        return GrammarState(self, frozenset({((_parse_group(_lexemes(f"{expression};"), ";"),), "")}))

    def next_words(self, rest: _Rest) -> list[tuple[str, _Rest, str]]:
        """Each word that can come next, what is left after it, and the tags before it. The end is the empty word."""
        if rest not in self._next_words:
            self._next_words[rest] = list(dict.fromkeys(self._expand(rest)))
        return self._next_words[rest]

    def _expand(self, rest: _Rest) -> Iterator[tuple[str, _Rest, str]]:
        first = rest[0] if rest else ""
        if not first:
            yield "", (), ""
        elif isinstance(first, _Group):
            for items in first.alternatives:
                yield from self._expand(items + rest[1:])
        elif first[0] == "<":
            yield from self._expand((self._rules[first], *rest[1:]))
        elif first[0] == "{":
            yield from ((word, left, first[1:-1] + tags) for word, left, tags in self.next_words(rest[1:]))
        else:
            yield first, rest[1:], ""


@dataclass(frozen=True)
class GrammarState:
    """The state after some words. Each way to parse them is what remains to be matched, and the tags so far."""

    grammar: Grammar
    parses: frozenset[tuple[_Rest, str]]

    @cached_property
    def _next(self) -> dict[str, set[tuple[_Rest, str]]]:
        following = defaultdict(set)
        for rest, meaning in self.parses:
            for word, left, tags in self.grammar.next_words(rest):
                following[word].add((left, meaning + tags))
        return dict(following)

    @cached_property
    def words(self) -> frozenset[str]:
        """The words that can come next."""
        return frozenset(self._next) - {""}

    @property
    def meanings(self) -> dict[str, int]:
        """The meanings that the phrase has if it ends here, each with its rarity."""
        ended = sorted((tags for _, tags in self._next.get("", ())), key=lambda tags: (-tags.count("~"), tags))
        return {tags.replace("~", ""): tags.count("~") for tags in ended}

    @property
    def rarity(self) -> int:
        """The number of `~` marks in the parse that has the fewest."""
        return min((tags.count("~") for _, tags in self.parses), default=0)

    def after(self, *words: str) -> "GrammarState":
        state = self
        for word in words:
            state = GrammarState(self.grammar, frozenset(state._next.get(word, ())))
        return state


def _lexemes(text: str) -> Iterator[str]:
    return (lexeme for lexeme in _LEXEME.findall(text) if not lexeme.startswith("//"))


def _parse_group(lexemes: Iterable[str], end: str) -> _Group:
    alternatives: list[list[_Item]] = [[]]
    for lexeme in lexemes:
        items = alternatives[-1]
        if lexeme == end:
            return _Group([*map(tuple, alternatives), *([()] if end == "]" else [])])
        if lexeme == "|":
            alternatives.append([])
        elif lexeme in ("(", "["):
            items.append(_parse_group(lexemes, ")" if lexeme == "(" else "]"))
        elif lexeme in ("*", "+"):
            repeated, more = items.pop(), _Group([()])
            more.alternatives.append((repeated, more))
            items += [more] if lexeme == "*" else [repeated, more]
        elif lexeme == "~":
            items.append("{~}")
        elif lexeme[0] in "{<" or lexeme[0].isalnum():
            items.append(lexeme if lexeme[0] in "{<" else plain(lexeme))
        else:
            raise ValueError(f"{lexeme} has no place in a rule")
    raise ValueError(f"a rule lacks its {end}")
