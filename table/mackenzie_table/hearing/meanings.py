"""Turns the tags of a phrase into the reply that it means."""

import re
from itertools import pairwise

from mackenzie_engine.cards import Card
from mackenzie_engine.dice import Colour, Dice, Die, Face, in_order
from mackenzie_engine.errors import RuleError
from mackenzie_engine.notation import read_card, read_totals
from mackenzie_engine.score import Totals
from mackenzie_table.conversation.replies import (
    CardChange,
    ChangeYours,
    Chosen,
    Details,
    EndGame,
    GivenDice,
    GivenFace,
    Missing,
    Phrase,
    Pointed,
    Reply,
    Request,
    Unfinished,
)
from mackenzie_table.conversation.typed import SINGLE_WORDS
from mackenzie_table.conversation.your_side import read_count
from mackenzie_table.game.entries import Answer, Correct, End, His, NameCard, Undo
from mackenzie_voice.matching import Meaning

_SINGLE_TAGS: dict[str, Reply] = {
    **SINGLE_WORDS,
    **{face: GivenFace(face) for face in Face},
    "start": Request.START,
    "stop": Request.HUSH,
    "end": EndGame(),
    "none": Answer(()),
}
_WITH_TOTALS: dict[str, type[End | His | Missing]] = {"end": End, "his": His, "missing": Missing}
_GRAVE = Undo, EndGame, End
_STRETCH = re.compile(r"(\d)([RM])")
_MOST_STRETCHES = 3
"""More than these in one route are likelier to be a row without its points."""
_LONGEST_ROW = 4


def meaning_of(tags: str) -> Meaning | None:
    """None for what fits the grammar and still makes no sense, such as two red dice."""
    try:
        phrase = _phrase_of(tags.removeprefix("?").strip())
    except (RuleError, ValueError):
        return None
    is_trusted = not tags.startswith("?") and _is_well_counted(tags)
    return Meaning(phrase, is_trusted, grave=isinstance(phrase.reply, _GRAVE)) if phrase.entry else None


def _phrase_of(tags: str) -> Phrase:
    word, _, rest = tags.partition(" ")
    if word in _WITH_TOTALS and rest:
        totals = _totals(rest)
        return Phrase(f"{word} {totals}".removesuffix(" t0"), _WITH_TOTALS[word](totals))
    if word == "point":
        return Phrase(" ".join(tags.split()), Pointed(tuple(rest.split())))
    if word == "correct":
        dice = _dice(rest)
        return Phrase(f"correct {_listed(dice)}", Correct(dice))
    if word == "yours":
        how, _, written = rest.partition(" ")
        (card,) = _row(written)
        return Phrase(f"yours {how} {card}", ChangeYours(CardChange(how), card))
    if word == "unfinished":
        return Phrase(f"unfinished {_listed(_row(rest))}", Unfinished(_row(rest)))
    if word == "pool":
        return Phrase(f"set pool {' '.join(rest.split())}", read_count(rest))
    if word in (*Colour, *Face) and rest:
        dice = _dice(tags)
        return Phrase(_listed(dice), GivenDice(dice))
    if word.startswith("#"):
        (card,), slot = _row(rest), int(word[1:]) - 1
        return Phrase(f"{word} {card}", NameCard(slot, card))
    if _STRETCH.search(tags) or "friendly" in tags or "wary" in tags:
        row = _row(tags)
        return Phrase(_listed(row), Answer(row))
    if re.fullmatch("t[0-9]", tags):
        return Phrase(tags, Details(Totals(tepees=int(tags[1]))))
    if re.search("points|fish|bird|mammal|plant|t[0-9] .", tags):
        card = read_card(f"R {tags}")
        return Phrase(str(card).removeprefix("R "), Details(Totals.of([card])))
    return Phrase(word, _SINGLE_TAGS.get(word, Chosen(word)))


def _listed(things: tuple[object, ...]) -> str:
    return ", ".join(map(str, things))


def _totals(tags: str) -> Totals:
    if len(re.findall(r"\bt\d", tags)) > 1:
        raise ValueError("tepees are given once")
    points = re.search(r"(\d+) points", tags)
    return read_totals(f"{points[0]} {tags.replace(points[0], '')}") if points else Totals()


def _dice(tags: str) -> Dice:
    dice: list[Die] = []
    for words in map(str.split, filter(str.strip, tags.split(","))):
        (face,) = (Face(word) for word in words if word in tuple(Face))
        dice += [Die(Colour(word), face) for word in words if word != face]
    if len({die.colour for die in dice}) < len(dice):
        raise ValueError("he rolls each colour once")
    return in_order(dice)


def _is_well_counted(tags: str) -> bool:
    """Whisper miscounts a repeated word and has no doubt about it, so "river, river" is never trusted."""
    routes = [_STRETCH.findall(route) for route in re.split("[/;]", tags)]
    repeats = any(one[1] == other[1] for route in routes for one, other in pairwise(route))
    return not repeats and max(map(len, routes)) <= _MOST_STRETCHES


def _row(tags: str) -> tuple[Card, ...]:
    # Nobody counts one stretch in two parts, so "two rivers, three rivers" is two cards.
    tags = re.sub(r"([2-9])([RM])(?=\d\2)|1([RM])(?=[2-9]\3)", r"\g<0>;", tags)
    written = _STRETCH.sub(lambda stretch: stretch[2] * int(stretch[1]), tags)
    cards = tuple(read_card(card) for card in written.split(";"))
    if len(cards) > _LONGEST_ROW:
        raise ValueError("no row is so long")
    return cards
