"""Puts typed phrases together as cards, in every way that a person may have meant.

A comma stands both between cards (`RRM, RM`) and within one (`2 rivers, 1 mountain, 4 points`).
"""

from dataclasses import replace
from enum import Flag, auto

from mackenzie_engine.cards import Card
from mackenzie_engine.drafts import Draft, Reading
from mackenzie_engine.errors import NotACardError, TooLargeError
from mackenzie_engine.typed_phrases import TypedPhrase, phrases_of
from mackenzie_engine.vocabulary import MAX_CARDS, MAX_ROUTE, Role, tokens_of

_MAX_READINGS = 64
"""Each ambiguous phrase doubles the readings. A text with more is refused as not being a card."""


class _Belongs(Flag):
    SAME_CARD = auto()
    NEXT_CARD = auto()
    EITHER = SAME_CARD | NEXT_CARD


def possible_rows(text: str, one_card: bool) -> list[tuple[Card, ...]]:
    """Every row of cards that the text can mean, or an error. With `one_card`, an ambiguous comma ends no card."""
    phrases = list(phrases_of(tokens_of(text), one_card))
    rows: list[Reading] = [()]
    for index, phrase in enumerate(phrases):
        leads = _leads_a_card(phrases, index)
        rows = [longer for row in rows for longer in _with_phrase(row, phrase, leads, one_card)]
        if len(rows) > _MAX_READINGS:
            raise NotACardError(text)
        if any(len(row) > MAX_CARDS for row in rows):
            raise TooLargeError(text)
    rows = [row for row in rows if all(draft.card() for draft in row)]
    if not rows:
        raise NotACardError(text)
    rows = [row for row in rows if all(len(route) <= MAX_ROUTE for draft in row for route in draft.routes)]
    if not rows:
        raise TooLargeError(text)
    return list(dict.fromkeys(tuple(filter(None, (draft.card() for draft in row))) for row in rows))


def _leads_a_card(phrases: list[TypedPhrase], index: int) -> bool:
    """Whether this phrase is a detail written before its card, like the `t1` in `RM, t1 wary`."""
    if phrases[index].separator is None:
        return False
    for later in phrases[index + 1 : index + 4]:  # A card has at most three details.
        if later.separator:
            break
        if any(reading[-1].has_head for reading in later.readings):
            return True
    return False


def _with_phrase(row: Reading, phrase: TypedPhrase, leads: bool, one_card: bool) -> list[Reading]:
    """Each way to add the phrase to the row: as part of the last card, or as the start of the next."""
    rows = []
    for first, *others in phrase.readings:
        belongs = _belongs(row[-1], first, phrase.separator, leads) if row else _Belongs.NEXT_CARD
        joined = row[-1].joined(first) if _Belongs.SAME_CARD in belongs else None
        if joined and phrase.separator is Role.AND and row[-1].routes and len(first.routes) == 1:
            # After `2 rivers and 1 mountain` a comma may end the card, as it may after `2 rivers 1 mountain`.
            joined = replace(joined, last_spelling=replace(joined.last_spelling, is_mixed=True))
        if joined:
            rows.append((*row[:-1], joined, *others))
        last_is_whole = not row or row[-1].has_head
        if _Belongs.NEXT_CARD in belongs and last_is_whole:
            rows.append((*row, first, *others))
    if one_card and all(len(reading) == 1 for reading in phrase.readings):
        return [longer for longer in rows if len(longer) == len(row)] or rows
    return rows


def _belongs(last: Draft, new: Draft, separator: Role | None, leads: bool) -> _Belongs:
    if separator is Role.SEMICOLON:
        return _Belongs.NEXT_CARD
    if not last.has_head:
        # `2, RRM` is a tribe and a discovery.
        return _Belongs.NEXT_CARD if separator and last.is_bare_number else _Belongs.SAME_CARD
    if not new.has_head:
        if leads and new == Draft(tepees=new.tepees):
            return _Belongs.NEXT_CARD
        return _Belongs.EITHER if leads or last.began_with_details else _Belongs.SAME_CARD
    is_closed = last.has_details and not last.began_with_details
    if last.routes and new.routes and separator and not is_closed:
        return _between_routes(last, new, separator)
    return _Belongs.NEXT_CARD


def _between_routes(last: Draft, new: Draft, separator: Role) -> _Belongs:
    """Whether the route goes on after a comma or an `and`."""
    before = last.last_spelling
    after = new.first_spelling
    is_mixed = before.is_mixed or after.is_mixed
    # Nobody counts one stretch in two parts, like `2 rivers, 3 rivers`.
    repeats = last.routes[-1][-1:] == new.routes[0][:1] and (before.is_counted or after.is_counted)
    has_too_many_routes = len(last.routes) + len(new.routes) > 3
    both_are_mixed = before.is_mixed and after.is_mixed
    if has_too_many_routes or (is_mixed and repeats) or (both_are_mixed and separator is Role.COMMA):
        return _Belongs.NEXT_CARD
    if before.in_words and after.in_words:
        is_doubtful = both_are_mixed or repeats or (is_mixed and separator is Role.COMMA)
        return _Belongs.EITHER if is_doubtful else _Belongs.SAME_CARD
    if is_mixed or repeats:
        return _Belongs.NEXT_CARD
    has_plain_letters = any(not (each.in_words or each.is_counted) for each in (before, after))
    if separator is Role.AND:
        return _Belongs.EITHER if has_plain_letters else _Belongs.SAME_CARD
    is_plain_row = has_plain_letters and not (before.in_words or after.in_words)
    return _Belongs.NEXT_CARD if is_plain_row else _Belongs.EITHER
