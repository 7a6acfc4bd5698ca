"""Which runs of words can be said, and what each one means. Rules are written in a small part of JSGF:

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

_PART = re.compile(r"//.*|\{[^}]*\}|<[^>]+>|[\w']+|\S")


@dataclass(frozen=True, eq=False)
class _Choice:
    ways: list[tuple["_Item", ...]]


_Item = str | _Choice
"""A word, a `{tag}`, a `<rule>`, or a choice between runs of items."""
_Rest = tuple[_Item, ...]


def plain(text: str) -> str:
    """Lower case, without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in "'’")


class Grammar:
    def __init__(self, text: str) -> None:
        self._rules: dict[str, _Choice] = {}
        self._ahead: dict[_Rest, list[tuple[str, _Rest, str]]] = {}
        parts = _parts(text)
        for name in parts:
            if next(parts) != "=":
                raise ValueError(f"{name} is not the start of a rule")
            self._rules[name] = _choice(parts, ";")

    def start(self, expression: str) -> "GrammarState":
        """`expression` is written like the right side of a rule."""
        return GrammarState(self, frozenset({((_choice(_parts(f"{expression};"), ";"),), "")}))

    def ahead(self, rest: _Rest) -> list[tuple[str, _Rest, str]]:
        """Each word that can come next, what is left after it, and the tags before it. The end is the empty word."""
        if rest not in self._ahead:
            self._ahead[rest] = list(dict.fromkeys(self._expand(rest)))
        return self._ahead[rest]

    def _expand(self, rest: _Rest) -> Iterator[tuple[str, _Rest, str]]:
        first = self._rules[rest[0]] if rest and isinstance(rest[0], str) and rest[0][0] == "<" else rest and rest[0]
        if not first:
            yield "", (), ""
        elif isinstance(first, _Choice):
            for way in first.ways:
                yield from self._expand(way + rest[1:])
        elif first[0] == "{":
            yield from ((word, left, first[1:-1] + tags) for word, left, tags in self.ahead(rest[1:]))
        else:
            yield first, rest[1:], ""


@dataclass(frozen=True)
class GrammarState:
    """Where some words have led: for each way of reading them, what may follow and the meaning so far."""

    grammar: Grammar
    readings: frozenset[tuple[_Rest, str]]

    @cached_property
    def _next(self) -> dict[str, set[tuple[_Rest, str]]]:
        following = defaultdict(set)
        for rest, meaning in self.readings:
            for word, left, tags in self.grammar.ahead(rest):
                following[word].add((left, meaning + tags))
        return dict(following)

    @cached_property
    def words(self) -> frozenset[str]:
        """Those that can come next."""
        return frozenset(self._next) - {""}

    @property
    def meanings(self) -> dict[str, int]:
        """Of a phrase that ends here, each with its rarity."""
        ended = sorted((tags for _, tags in self._next.get("", ())), key=lambda tags: (-tags.count("~"), tags))
        return {tags.replace("~", ""): tags.count("~") for tags in ended}

    @property
    def rarity(self) -> int:
        """Of the commonest reading."""
        return min((tags.count("~") for _, tags in self.readings), default=0)

    def after(self, *words: str) -> "GrammarState":
        place = self
        for word in words:
            place = GrammarState(self.grammar, frozenset(place._next.get(word, ())))
        return place


def _parts(text: str) -> Iterator[str]:
    return (part for part in _PART.findall(text) if not part.startswith("//"))


def _choice(parts: Iterable[str], end: str) -> _Choice:
    ways: list[list[_Item]] = [[]]
    for part in parts:
        way = ways[-1]
        if part == end:
            return _Choice([*map(tuple, ways), *([()] if end == "]" else [])])
        if part == "|":
            ways.append([])
        elif part in ("(", "["):
            way.append(_choice(parts, ")" if part == "(" else "]"))
        elif part in ("*", "+"):
            repeated, more = way.pop(), _Choice([()])
            more.ways.append((repeated, more))
            way += [more] if part == "*" else [repeated, more]
        elif part == "~":
            way.append("{~}")
        elif part[0] in "{<" or part[0].isalnum():
            way.append(part if part[0] in "{<" else plain(part))
        else:
            raise ValueError(f"{part} has no place in a rule")
    raise ValueError(f"a rule lacks its {end}")
