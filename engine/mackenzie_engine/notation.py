"""Reads dice, cards and totals as people type them, in English or German. `str` writes them."""

import re
from itertools import zip_longest

from mackenzie_engine import errors
from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import Dice, Die
from mackenzie_engine.score import Totals
from mackenzie_engine.typed_rows import possible_rows
from mackenzie_engine.vocabulary import COLOUR_WORDS as COLOUR_WORDS
from mackenzie_engine.vocabulary import FACE_WORDS as FACE_WORDS
from mackenzie_engine.vocabulary import MAX_CARDS as MAX_CARDS
from mackenzie_engine.vocabulary import MAX_NUMBER as MAX_NUMBER
from mackenzie_engine.vocabulary import MAX_ROUTE as MAX_ROUTE
from mackenzie_engine.vocabulary import SPECIES_WORDS, Role, Tokens, at, tokens_of
from mackenzie_engine.vocabulary import fold as fold

_MAX_TEXT = 5000
_MAX_ROW_TEXT = 100 * MAX_CARDS


def read_dice(text: str) -> Dice:
    words = [word for word in re.findall(r"[^\s,;:.]+", fold(text)) if word not in ("and", "und")]
    dice = []
    for first, second in zip_longest(words[::2], words[1::2], fillvalue=""):
        colour, face = (first, second) if first in COLOUR_WORDS else (second, first)
        if colour not in COLOUR_WORDS or face not in FACE_WORDS:
            raise errors.NotADieError(f"{first} {second}".strip())
        dice.append(Die(COLOUR_WORDS[colour], FACE_WORDS[face]))
    return tuple(dice)


def read_die(text: str) -> Die:
    dice = read_dice(text)
    if len(dice) != 1:
        raise errors.NotADieError(text)
    return dice[0]


def read_card(text: str, kind: Kind | None = None) -> Card:
    row = _read_row(text, kind, one_card=True)
    if len(row) != 1:
        raise errors.NotACardError(text.strip())
    return row[0]


def read_cards(text: str, kind: Kind | None = None) -> tuple[Card, ...]:
    return _read_row(text, kind, one_card=False)


def _read_row(text: str, kind: Kind | None, one_card: bool) -> tuple[Card, ...]:
    """Parses one or more cards. Text that can be parsed in two ways raises an AmbiguousCardError."""
    if len(text) > _MAX_ROW_TEXT:
        raise errors.TooLargeError(text)
    for part in re.split("[,;]", text):
        if len(part) > _MAX_TEXT:
            raise errors.TooLargeError(part)
        if any(token.role is Role.UNKNOWN for token in tokens_of(part)):
            raise errors.NotACardError(part.strip())
    rows = possible_rows(text.strip(), one_card)
    fitting = [row for row in rows if all(kind in (None, card.kind) for card in row)]
    if not fitting:
        raise errors.WrongKindError(next(card for card in rows[0] if card.kind is not kind))
    if len(fitting) > 1:
        # The error names two parses. The likeliest second one has the most cards, and the most complete ones.
        rival = max(fitting[1:], key=lambda row: (len(row), sum(card.complete for card in row)))
        raise errors.AmbiguousCardError(text.strip(), (", ".join(map(str, fitting[0])), ", ".join(map(str, rival))))
    return fitting[0]


def read_totals(text: str) -> Totals:
    """`23 fish bird bird t4`, or `23 points, fish, 2 birds and 4 tepees`."""
    if len(text) > _MAX_TEXT:
        raise errors.TooLargeError(text)
    tokens = [token for token in tokens_of(text) if token.role not in (Role.COMMA, Role.AND)]
    tokens, tepees = _without_tepees(tokens)
    first = at(tokens, 0)
    has_label = at(tokens, 1).role is Role.POINTS
    # A lone `no` or `a bird` gives no points.
    if first.role is not Role.NUMBER or (first.is_word and not has_label):
        raise errors.NotATotalError(text.strip())
    species = []
    for index in range(2 if has_label else 1, len(tokens)):
        if tokens[index].role is Role.SPECIES:
            is_counted = index > 1 and tokens[index - 1].role is Role.NUMBER
            count = tokens[index - 1].number if is_counted else 1
            species += [SPECIES_WORDS[tokens[index].text]] * count
        elif (tokens[index].role, at(tokens, index + 1).role) != (Role.NUMBER, Role.SPECIES):
            raise errors.NotATotalError(text.strip())
        if len(species) > MAX_CARDS:
            raise errors.TooLargeError(text.strip())
    return Totals(first.number, tuple(species), tepees)


def _without_tepees(tokens: Tokens) -> tuple[Tokens, int]:
    """Takes `t4` or `4 tepees` out of a total."""
    for index, token in enumerate(tokens):
        if token.role is not Role.TEPEES:
            continue
        before = at(tokens, index - 1)
        after = at(tokens, index + 1)
        follows_number = token.is_word and before.role is Role.NUMBER
        # In `23 tepees 4 birds` the 23 is needed for the points, in `23 2 tepees 4 birds` the 2 is free.
        role_after_next = at(tokens, index + 2).role
        after_is_taken = role_after_next is Role.POINTS or (role_after_next is Role.SPECIES and index > 1)
        if after.role is Role.NUMBER and not (follows_number and after_is_taken):
            return tokens[:index] + tokens[index + 2 :], after.number
        if follows_number:
            return tokens[: index - 1] + tokens[index + 1 :], before.number
    return tokens, 0
