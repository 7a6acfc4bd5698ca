"""Reads dice, cards and totals as people type them, in English or German. `str` writes them."""

import re

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import Dice, Die
from mackenzie_engine.errors import (
    AmbiguousCardError,
    NotACardError,
    NotADieError,
    NotATotalError,
    TooLargeError,
    WrongKindError,
)
from mackenzie_engine.score import Totals
from mackenzie_engine.typed_rows import possible_rows
from mackenzie_engine.vocabulary import (
    COLOUR_WORDS,
    FACE_WORDS,
    MAX_CARDS,
    MAX_NUMBER,
    MAX_ROUTE,
    SPECIES_WORDS,
    Role,
    Tokens,
    at,
    fold,
    tokens_of,
)

__all__ = [
    "COLOUR_WORDS",
    "FACE_WORDS",
    "MAX_CARDS",
    "MAX_NUMBER",
    "MAX_ROUTE",
    "SPECIES_WORDS",
    "fold",
    "read_card",
    "read_cards",
    "read_dice",
    "read_die",
    "read_totals",
]

_MAX_TEXT = 5000
_MAX_ROW_TEXT = 100 * MAX_CARDS


def read_dice(text: str) -> Dice:
    words = re.findall(r"[^\s,;:.]+", fold(text))
    words = [word for word in words if word not in ("and", "und")]
    dice = []
    for start in range(0, len(words), 2):
        pair = words[start : start + 2]
        colour, face = pair[:: 1 if pair[0] in COLOUR_WORDS else -1] if len(pair) == 2 else ("", "")
        if colour not in COLOUR_WORDS or face not in FACE_WORDS:
            raise NotADieError(" ".join(pair))
        dice.append(Die(COLOUR_WORDS[colour], FACE_WORDS[face]))
    return tuple(dice)


def read_die(text: str) -> Die:
    dice = read_dice(text)
    if len(dice) != 1:
        raise NotADieError(text)
    return dice[0]


def read_card(text: str, kind: Kind | None = None) -> Card:
    row = _read_row(text, kind, one_card=True)
    if len(row) != 1:
        raise NotACardError(text.strip())
    return row[0]


def read_cards(text: str, kind: Kind | None = None) -> tuple[Card, ...]:
    return _read_row(text, kind, one_card=False)


def _read_row(text: str, kind: Kind | None, one_card: bool) -> tuple[Card, ...]:
    """The text's only meaning. Between two meanings it does not guess."""
    if len(text) > _MAX_ROW_TEXT:
        raise TooLargeError(text)
    for part in re.split("[,;]", text):
        if len(part) > _MAX_TEXT:
            raise TooLargeError(part)
        if any(token.role is Role.UNKNOWN for token in tokens_of(part)):
            raise NotACardError(part.strip())
    rows = possible_rows(text.strip(), one_card)
    fitting = [row for row in rows if all(kind in (None, card.kind) for card in row)]
    if not fitting:
        raise WrongKindError(next(card for card in rows[0] if card.kind is not kind))
    if len(fitting) > 1:
        # Of many meanings, the likeliest rival is the one with the most cards, and the most of them complete.
        rival = max(fitting[1:], key=lambda row: (len(row), sum(card.complete for card in row)))
        raise AmbiguousCardError(text.strip(), (_written(fitting[0]), _written(rival)))
    return fitting[0]


def _written(row: tuple[Card, ...]) -> str:
    return ", ".join(map(str, row))


def read_totals(text: str) -> Totals:
    """`23 fish bird bird t4`, or `23 points, fish, 2 birds and 4 tepees`."""
    if len(text) > _MAX_TEXT:
        raise TooLargeError(text)
    tokens = [token for token in tokens_of(text) if token.role not in (Role.COMMA, Role.AND)]
    tokens, tepees = _without_tepees(tokens)
    first = at(tokens, 0)
    has_label = at(tokens, 1).role is Role.POINTS
    # A lone `no` or `a bird` gives no points.
    if first.role is not Role.NUMBER or (first.is_word and not has_label):
        raise NotATotalError(text.strip())
    species = []
    for place in range(2 if has_label else 1, len(tokens)):
        if tokens[place].role is Role.SPECIES:
            is_counted = place > 1 and tokens[place - 1].role is Role.NUMBER
            count = tokens[place - 1].number if is_counted else 1
            species += [SPECIES_WORDS[tokens[place].text]] * count
        elif (tokens[place].role, at(tokens, place + 1).role) != (Role.NUMBER, Role.SPECIES):
            raise NotATotalError(text.strip())
        if len(species) > MAX_CARDS:
            raise TooLargeError(text.strip())
    return Totals(first.number, tuple(species), tepees)


def _without_tepees(tokens: Tokens) -> tuple[Tokens, int]:
    """Takes `t4` or `4 tepees` out of a total."""
    for place, token in enumerate(tokens):
        if token.role is not Role.TEPEES:
            continue
        before = at(tokens, place - 1)
        after = at(tokens, place + 1)
        follows_number = token.is_word and before.role is Role.NUMBER
        # In `23 tepees 4 birds` the 23 is needed for the points, in `23 2 tepees 4 birds` the 2 is free.
        next_thing = at(tokens, place + 2).role
        after_is_taken = next_thing is Role.POINTS or (next_thing is Role.SPECIES and place > 1)
        if after.role is Role.NUMBER and not (follows_number and after_is_taken):
            return tokens[:place] + tokens[place + 2 :], after.number
        if follows_number:
            return tokens[: place - 1] + tokens[place + 1 :], before.number
    return tokens, 0
