"""Corrections of the player's cards, and of the count of his pool."""

import re
from collections.abc import Collection, Sequence

from mackenzie_engine.cards import Card, Kind, describes
from mackenzie_engine.dice import Colour
from mackenzie_engine.notation import COLOUR_WORDS, fold
from mackenzie_table.conversation.replies import CardChange, ChangeYours
from mackenzie_table.game.entries import Count, Yours
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import Game


def place_of(given: Card, cards: Sequence[Card | Kind], but: Collection[int] = ()) -> int:
    """The place of the latest card that is meant. One that is just as it was given comes first."""
    known = {place: card for place, card in enumerate(cards) if not isinstance(card, Kind) and place not in but}
    meant = [(card == given, place) for place, card in known.items() if describes(given, card)]
    if not meant:
        raise NotNowError(Reason.NO_SUCH_CARD, card=given)
    return max(meant)[1]


def changing(game: Game, change: ChangeYours) -> Yours:
    yours, pile, card = game.yours or (), game.standing.pile, change.card
    if change.how is CardChange.ADD:
        return Yours((*yours, card))
    if change.how is CardChange.TAKE:
        place = place_of(card, pile)
        return Yours((*yours, pile[place]), pile[:place] + pile[place + 1 :])
    place = place_of(card, yours)
    leaving, rest = yours[place], yours[:place] + yours[place + 1 :]
    return Yours(rest, (*pile, leaving) if change.how is CardChange.GIVE and not isinstance(leaving, Kind) else None)


def read_count(text: str) -> Count:
    """Counts with their colours, in either order: `3 red, 0 blue` or `red 3 blue 0`."""
    words = re.findall(r"-?\d+|[^\W\d]+", fold(text))
    counts = [int(word) for word in words if word.isdecimal() and len(word) < 3]
    colours: list[Colour] = [COLOUR_WORDS[word] for word in words if word in COLOUR_WORDS]
    numbers = sum(word[-1].isdecimal() for word in words)
    if not counts or not len(counts) == numbers == len(colours) == len(set(colours)):
        raise NotNowError(Reason.POOL_FORM)
    return Count(dict(zip(colours, counts, strict=True)))
