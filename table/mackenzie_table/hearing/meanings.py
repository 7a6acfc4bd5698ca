"""Turns the tags of a phrase into a line-mode entry, as the product writes it."""

import re
from itertools import pairwise

from mackenzie_engine.cards import Card
from mackenzie_engine.dice import Colour, Die, Face, in_order
from mackenzie_engine.errors import RuleError
from mackenzie_engine.notation import read_card, read_totals
from mackenzie_engine.score import Totals
from mackenzie_voice.matching import Meaning

_STRETCH = re.compile(r"(\d)([RM])")
_MOST_STRETCHES = 3
"""More than these in one route are likelier to be a row without its points."""
_LONGEST_ROW = 4


def meaning_of(tags: str) -> Meaning | None:
    """None for what fits the grammar and still makes no sense, such as two red dice."""
    if tags.startswith("?"):
        meaning = meaning_of(tags[1:])
        return meaning and Meaning(meaning.text, trusted=False)
    word, _, rest = tags.strip().partition(" ")
    try:
        if word in ("end", "his", "missing") and rest:
            return Meaning(f"{word} {_totals(rest)}")
        if word == "correct":
            return Meaning(f"correct {_dice(rest)}")
        if word in (*Colour, *Face) and rest:
            return Meaning(_dice(tags))
        if word.startswith("#"):
            row = _row(rest)
            return Meaning(f"{word} {row.text}", row.trusted)
        if _STRETCH.search(tags) or "friendly" in tags or "wary" in tags:
            return _row(tags)
        if re.search("points|fish|bird|mammal|plant|t[0-9] .", tags.strip()):
            return Meaning(str(read_card(f"R {tags}")).removeprefix("R "))
    except (RuleError, ValueError):
        return None
    return Meaning(word) if word else None


def _totals(tags: str) -> str:
    if len(re.findall(r"\bt\d", tags)) > 1:
        raise ValueError("tepees are given once")
    points = re.search(r"(\d+) points", tags)
    totals: Totals = read_totals(f"{points[0]} {tags.replace(points[0], '')}") if points else Totals()
    return str(totals).removesuffix(" t0")


def _dice(tags: str) -> str:
    dice: list[Die] = []
    for words in map(str.split, filter(str.strip, tags.split(","))):
        (face,) = (Face(word) for word in words if word in tuple(Face))
        dice += [Die(Colour(word), face) for word in words if word != face]
    if len({die.colour for die in dice}) < len(dice):
        raise ValueError("he rolls each colour once")
    return ", ".join(map(str, in_order(dice)))


def _row(tags: str) -> Meaning:
    """Whisper miscounts a repeated word and has no doubt about it, so "river, river" is never trusted."""
    routes = [_STRETCH.findall(route) for route in re.split("[/;]", tags)]
    repeats = any(one[1] == other[1] for route in routes for one, other in pairwise(route))
    # Nobody counts one stretch in two parts, so "two rivers, three rivers" is two cards.
    tags = re.sub(r"([2-9])([RM])(?=\d\2)|1([RM])(?=[2-9]\3)", r"\g<0>;", tags)
    written = _STRETCH.sub(lambda stretch: stretch[2] * int(stretch[1]), tags)
    cards: list[Card] = [read_card(card) for card in written.split(";")]
    if len(cards) > _LONGEST_ROW:
        raise ValueError("no row is so long")
    return Meaning(", ".join(map(str, cards)), not repeats and max(map(len, routes)) <= _MOST_STRETCHES)
